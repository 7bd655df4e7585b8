import { Byte } from '../shared/byte';

/** Reads a line as bytes. Regular expressions over strings take twice as long, and these files reach gigabytes. */
export class LineCursor {
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = new DataView(this.bytes.buffer);
  start = 0;
  at = 0;
  end = 0;
  /** Of the last `number`: the digits after its point as a whole number, and how many they are. */
  fraction = 0;
  decimals = 0;

  use({ bytes, view }: { bytes: Buffer; view: DataView }, start: number, end: number): void {
    this.bytes = bytes;
    this.view = view;
    this.at = this.start = start;
    this.end = end;
  }

  /** For the few lines that a sniffer looks at. */
  static of(line: string): LineCursor {
    const bytes = Buffer.from(line);
    const cursor = new LineCursor();
    cursor.use({ bytes, view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length) }, 0, bytes.length);
    return cursor;
  }

  /** The byte at the cursor; 0 at the end. */
  get next(): number {
    return this.at < this.end ? this.bytes[this.at] : 0;
  }

  /** Returns how many there were. */
  skipSpaces(): number {
    const { bytes, end, at: from } = this;
    let at = from;
    while (at < end && bytes[at] === Byte.Space) at++;
    this.at = at;
    return at - from;
  }

  take(byte: Byte): boolean {
    if (this.next !== byte) return false;
    this.at++;
    return true;
  }

  /** Reads a decimal number and returns its whole part; −1 when there is none. */
  number(): number {
    const from = this.at;
    const whole = this.digits();
    if (this.at === from) return -1;
    const point = this.at + 1;
    const hasPoint = this.take(Byte.Point) || this.take(Byte.Comma);
    this.fraction = hasPoint ? this.digits() : 0;
    this.decimals = hasPoint ? this.at - point : 0;
    return whole;
  }

  /** The last number's fraction in whole billionths. */
  get billionths(): number {
    return BILLIONTHS_PER_UNIT[this.decimals] * this.fraction || 0;
  }

  /** The index of the first such byte from `from`; `end` when there is none. */
  find(byte: Byte, from: number): number {
    const { bytes, end } = this;
    while (from < end && bytes[from] !== byte) from++;
    return from;
  }

  text(from = this.start, to = this.end): string {
    return this.bytes.toString('utf8', from, to);
  }

  private digits(): number {
    const { bytes, end } = this;
    let { at } = this;
    let value = 0;
    for (let digit; at < end && (digit = bytes[at] - Byte.Zero) >= 0 && digit <= 9; at++) value = value * 10 + digit;
    this.at = at;
    return value;
  }
}

/** By the number of decimals. */
const BILLIONTHS_PER_UNIT = [0, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1];
