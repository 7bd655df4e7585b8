/** A field's tag is its number times eight, plus one of these. */
export const enum WireType {
  Varint = 0,
  Fixed64 = 1,
  Bytes = 2,
  Fixed32 = 5,
}

/**
 * Steps through the fields of a protobuf message. A library's reader makes a BigInt of every time and track id, which
 * takes several times as long; this keeps their two halves.
 */
export class Wire {
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = new DataView(this.bytes.buffer);
  /** Of the current field. */
  tag = 0;
  /** The value of a varint, as unsigned halves. */
  low = 0;
  high = 0;
  /** The value's bytes are [start, at). */
  start = 0;
  at = 0;
  /** `next` met a field that is impossible or runs past the end. Stays set until `use`. */
  failed = false;

  use(bytes: Buffer, at = 0): void {
    if (bytes !== this.bytes) this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.bytes = bytes;
    this.at = at;
    this.failed = false;
  }

  /** Moves to the next field of the message that stops at `end`; false when there is none. */
  next(end: number): boolean {
    if (this.at >= end) return false;
    const { bytes } = this;
    let tag = bytes[this.at] | 0;
    if (tag < 0x80) this.at++;
    else tag = this.longVarint() | 0;
    this.tag = tag;
    const type = tag & 7;
    this.start = this.at;
    if (type === WireType.Varint || type === WireType.Bytes) {
      this.varint();
      if (type === WireType.Bytes) {
        this.start = this.at;
        this.at += this.high === 0 && this.low < 2 ** 29 ? this.low : 2 ** 29;
      }
    } else if (type === WireType.Fixed64 || type === WireType.Fixed32) this.at += type === WireType.Fixed64 ? 8 : 4;
    else this.tag = 0;
    if (this.tag >= 8 && this.at <= end) return true;
    this.failed = true;
    this.at = end;
    return false;
  }

  /** Goes into the current field, and returns its end for `next`. Reading all of its fields leads back out. */
  enter(): number {
    const end = this.at;
    this.at = this.start;
    return end;
  }

  /** Visits each number of a repeated field, whether it is one of many or a packed list. */
  forEachVarint(visit: () => void): void {
    if ((this.tag & 7) === WireType.Varint) return visit();
    const end = this.enter();
    while ((this.start = this.at) < end) {
      this.varint();
      visit();
    }
    this.at = end;
  }

  get unsigned(): number {
    return this.high * 2 ** 32 + this.low;
  }

  get signed(): number {
    return (this.high | 0) * 2 ** 32 + this.low;
  }

  get exact(): bigint {
    return (BigInt(this.high) << 32n) | BigInt(this.low);
  }

  get double(): number {
    return this.view.getFloat64(this.start, true);
  }

  get text(): string {
    return this.bytes.toString('utf8', this.start, this.at);
  }

  private varint(): void {
    const byte = this.bytes[this.at] | 0;
    if (byte < 0x80) {
      this.at++;
      this.low = byte;
      this.high = 0;
    } else this.longVarint();
  }

  /** Returns the low half. */
  private longVarint(): number {
    const { bytes } = this;
    let at = this.at;
    let byte = bytes[at++] | 0;
    let low = byte & 0x7f;
    let high = 0;
    for (let shift = 7; byte >= 0x80 && shift < 70; shift += 7) {
      byte = bytes[at++] | 0;
      if (shift < 32) low |= (byte & 0x7f) << shift;
      if (shift === 28) high = (byte & 0x7f) >> 4;
      else if (shift > 28) high |= (byte & 0x7f) << (shift - 32);
    }
    this.at = at;
    this.high = high >>> 0;
    return (this.low = low >>> 0);
  }
}
