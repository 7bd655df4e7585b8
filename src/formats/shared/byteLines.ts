import { Byte } from './byte';
import { ByteWindow } from './byteWindow';
import type { Input } from './input';
import { MAX_RECORD_BYTES, tooLarge } from './limits';

/** The line is `text.bytes` from `start` to `end`, without trailing white space, and is valid only during the call. */
export type ByteLineVisitor = (
  text: Pick<ByteWindow, 'bytes' | 'view'>,
  start: number,
  end: number,
  line: number,
  ended: boolean,
) => void;

/** Like `Input.forEachLine`, for files too big to make a string of every line. */
export async function forEachByteLine(input: Input, visit: ByteLineVisitor): Promise<void> {
  const { bytes: head, text } = input.head;
  if (head.includes(0x1b) || !text.includes('\n')) {
    // Colours and lone carriage returns are rare enough to be cleaned as text.
    return input.forEachLine((cleaned, line, ended) => {
      const bytes = Buffer.from(cleaned.trimEnd());
      visit({ bytes, view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length) }, 0, bytes.length, line, ended);
    });
  }

  const window = new ByteWindow(Byte.Newline);
  let line = 0;
  await window.feed(input.utf8(), (isLast) => {
    const { bytes } = window;
    let start = 0;
    while (start < window.end) {
      const lineEnd = bytes.indexOf(Byte.Newline, start);
      const ended = lineEnd < window.end;
      if (lineEnd - start > MAX_RECORD_BYTES) throw tooLarge(`Line ${line + 1}`, MAX_RECORD_BYTES);
      if (!ended && !isLast) break;
      let end = lineEnd;
      while (end > start && bytes[end - 1] <= 32) end--;
      visit(window, start, end, ++line, ended);
      start = lineEnd + 1;
    }
    return start;
  });
}
