import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { decompressed, MAGIC_BYTES } from './decompress';
import { type Head, HEAD_BYTES, headOf, withoutColours } from './head';
import { MAX_RECORD_BYTES, MAX_WHOLE_FILE_BYTES, tooLarge } from './limits';
import type { Source } from './source';

/** A file's content, whatever it was compressed with or encoded in. Every method reads it from the start. */
export class Input {
  /** Set once a read has met damaged compressed data, and so ended early. */
  damage?: string;
  /** Assigned by `open`. */
  head!: Head;

  private constructor(
    readonly source: Source,
    private readonly magic: Uint8Array,
  ) {}

  static async open(source: Source): Promise<Input> {
    const input = new Input(source, await take(source.chunks(), MAGIC_BYTES));
    const start = await take(input.bytes(), HEAD_BYTES + 1);
    input.head = headOf(source.name, start.subarray(0, HEAD_BYTES), start.length <= HEAD_BYTES);
    return input;
  }

  /** For binary formats. Chunks are cut anywhere, and each is valid only until the next. */
  bytes(): AsyncIterable<Uint8Array> {
    return decompressed(this.source, this.magic, (message) => (this.damage = message));
  }

  async allBytes(): Promise<Uint8Array> {
    const bytes = await take(this.bytes(), MAX_WHOLE_FILE_BYTES + 1);
    if (bytes.length > MAX_WHOLE_FILE_BYTES) throw tooLarge('The file', MAX_WHOLE_FILE_BYTES);
    return bytes;
  }

  /** For byte scanners: text as UTF-8 with no byte order mark, in chunks like those of `bytes`. */
  utf8(): AsyncIterable<Uint8Array> {
    return getBOMEncoding(this.head.bytes) ? encoded(this.decoded()) : this.bytes();
  }

  /** The whole text, without colour codes. */
  async text(): Promise<string> {
    let text = '';
    for await (const piece of this.decoded()) {
      if (text.length + piece.length > MAX_WHOLE_FILE_BYTES) throw tooLarge('The file', MAX_WHOLE_FILE_BYTES);
      text += piece;
    }
    return withoutColours(text);
  }

  /** Visits each line, without its end or colour codes. Numbers start at 1. A last line with no end is not `ended`. */
  async forEachLine(visit: (line: string, number: number, ended: boolean) => void): Promise<void> {
    const lineEnd = this.head.text.includes('\n') || !this.head.text.includes('\r') ? '\n' : '\r';
    let number = 0;
    let rest = '';
    for await (const piece of this.decoded()) {
      const lastEnd = piece.lastIndexOf(lineEnd);
      if (lastEnd < 0) {
        if ((rest += piece).length > MAX_RECORD_BYTES) throw tooLarge(`Line ${number + 1}`, MAX_RECORD_BYTES);
        continue;
      }
      for (const line of withoutColours(rest + piece.slice(0, lastEnd)).split(lineEnd)) {
        visit(line.charCodeAt(line.length - 1) === 13 ? line.slice(0, -1) : line, ++number, true);
      }
      rest = piece.slice(lastEnd + 1);
    }
    if (rest) visit(withoutColours(rest).replace(/\r$/, ''), number + 1, false);
  }

  private async *decoded(): AsyncIterable<string> {
    const decoder = new TextDecoder(getBOMEncoding(this.head.bytes) ?? 'utf-8');
    for await (const chunk of this.bytes()) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  }
}

async function* encoded(pieces: AsyncIterable<string>): AsyncIterable<Uint8Array> {
  for await (const piece of pieces) yield Buffer.from(piece);
}

/** A copy of the first `count` bytes, or of all if there are fewer. */
export async function take(chunks: AsyncIterable<Uint8Array>, count: number): Promise<Uint8Array> {
  const copies: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    copies.push(new Uint8Array(chunk.subarray(0, count - size)));
    if ((size += chunk.length) >= count) break;
  }
  return Buffer.concat(copies);
}
