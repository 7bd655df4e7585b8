/** Scanners may read this far past `end`, where they find only the sentinel. */
const SENTINEL_BYTES = 64;

/**
 * The bytes that a scanner has yet to consume, in one reused buffer. Sentinel bytes follow the data, so that inner
 * loops need no test for the end.
 */
export class ByteWindow {
  bytes: Buffer = Buffer.allocUnsafeSlow(0);
  view = new DataView(this.bytes.buffer);
  end = 0;
  /** The position in the input of `bytes[0]`. */
  offset = 0;

  constructor(private readonly sentinel: number) {}

  /**
   * Calls `scan` as data arrives, and once more with `isLast`. It returns the index of the first byte that it must see
   * again: the start of an unfinished record. The buffer may be replaced between calls.
   */
  async feed(chunks: AsyncIterable<Uint8Array>, scan: (isLast: boolean) => number | Promise<number>): Promise<void> {
    let wanted = 0;
    for await (const chunk of chunks) {
      this.append(chunk);
      if (this.end < wanted) continue;
      this.consume(await scan(false));
      // Waiting for twice the leftover keeps the rescans of a huge record linear.
      wanted = 2 * this.end;
    }
    this.append(new Uint8Array(0));
    await scan(true);
  }

  private append(chunk: Uint8Array): void {
    const end = this.end + chunk.length;
    if (end + SENTINEL_BYTES > this.bytes.length) {
      const larger = Buffer.allocUnsafeSlow(2 * end + SENTINEL_BYTES);
      this.bytes.copy(larger, 0, 0, this.end);
      this.bytes = larger;
      this.view = new DataView(larger.buffer);
    }
    this.bytes.set(chunk, this.end);
    this.bytes.fill(this.sentinel, end, end + SENTINEL_BYTES);
    this.end = end;
  }

  private consume(count: number): void {
    this.bytes.copyWithin(0, count, this.end);
    this.end -= count;
    this.offset += count;
  }
}
