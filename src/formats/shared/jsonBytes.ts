// Steps over JSON in a ByteWindow whose sentinel is a quote. It checks no more than it needs to find the ends of values.
// Every function may return an index at or past `window.end`, which means that the data ran out.
import { Byte } from './byte';
import type { ByteWindow } from './byteWindow';

/** The index of the quote that closes the string whose content starts at `at`. Looks at four bytes a step. */
export function closingQuote(view: DataView, at: number): number {
  for (;;) {
    const word = view.getInt32(at, true);
    const quotes = word ^ 0x22222222;
    const backslashes = word ^ 0x5c5c5c5c;
    const found =
      ((((quotes - 0x01010101) | 0) & ~quotes) | (((backslashes - 0x01010101) | 0) & ~backslashes)) & 0x80808080;
    if (found === 0) {
      at = (at + 4) | 0;
      continue;
    }
    at = (at + ((31 - Math.clz32(found & -found)) >> 3)) | 0;
    if (view.getUint8(at) === Byte.Quote) return at;
    at = (at + 2) | 0;
  }
}

export function skipSpace(bytes: Uint8Array, at: number): number {
  while (bytes[at] <= Byte.Space) at = (at + 1) | 0;
  return at;
}

/**
 * The index after the object or array that opens at `at`. It looks at four bytes a step and stops only at brackets of
 * that kind, backslashes and non-ASCII bytes. Quotes are merely counted, to know whether a bracket is inside a string.
 */
export function skipNested({ bytes, view, end }: ByteWindow, at: number): number {
  const opening = bytes[at];
  // This turns the brackets into bytes from 0x7b up, which carry into the top bit once 5 is added.
  const flip = opening === Byte.OpenBrace ? 0 : 0x20202020;
  let depth = 1;
  // The four top bits together hold the parity of the quotes so far. In a whole word, that of the other bytes is the same.
  let parity = 0;
  for (at = (at + 1) | 0; at < end;) {
    const word = view.getInt32(at, true);
    const notQuotes = ((word ^ 0x22222222) + 0x7f7f7f7f) | 0;
    const stops = (word | ((word ^ flip) + 0x05050505) | ~((word ^ 0x5c5c5c5c) + 0x7f7f7f7f)) & 0x80808080;
    if (stops === 0) {
      parity ^= notQuotes;
      at = (at + 4) | 0;
      continue;
    }
    const stop = stops & -stops;
    parity ^= ~notQuotes & (stop - 1);
    at = (at + ((39 - Math.clz32(stop)) >> 3)) | 0;
    const byte = bytes[at - 1];
    if (byte === Byte.Backslash) at = (at + 1) | 0;
    else if (((parity ^ (parity >> 8) ^ (parity >> 16) ^ (parity >> 24)) & 0x80) !== 0) continue;
    else if (byte === opening) depth = (depth + 1) | 0;
    else if (byte === opening + 2 && (depth = (depth - 1) | 0) === 0) return at;
  }
  return end + 1;
}

/** The index after the value that starts at `at`. */
export function skipValue(window: ByteWindow, at: number): number {
  const { bytes } = window;
  let byte = bytes[at];
  if (byte === Byte.Quote) return closingQuote(window.view, at + 1) + 1;
  if ((byte | 0x20) === Byte.OpenBrace) return skipNested(window, at);
  while (byte > Byte.Quote && byte !== Byte.Comma && (byte | 0x20) !== Byte.CloseBrace) byte = bytes[++at];
  return at;
}

/** Gets the content of a key, without its quotes, and a whole value. Each range is [start, end). */
export type MemberVisitor = (keyStart: number, keyEnd: number, valueStart: number, valueEnd: number) => void;

/** Visits the members of the whole object at `at`, as far as they are well formed; nothing for any other value. */
export function forEachMember(window: ByteWindow, at: number, visit: MemberVisitor): void {
  const { bytes, view, end } = window;
  if (bytes[at] !== Byte.OpenBrace) return;
  do {
    const quote = skipSpace(bytes, at + 1);
    if (quote >= end || bytes[quote] !== Byte.Quote) return;
    const keyEnd = closingQuote(view, quote + 1);
    const colon = skipSpace(bytes, keyEnd + 1);
    if (bytes[colon] !== Byte.Colon) return;
    const valueStart = skipSpace(bytes, colon + 1);
    const valueEnd = skipValue(window, valueStart);
    if (valueEnd > end) return;
    visit(quote + 1, keyEnd, valueStart, valueEnd);
    at = skipSpace(bytes, valueEnd);
  } while (bytes[at] === Byte.Comma);
}

/** The text that a JSON string's content stands for. An escape that JSON lacks, such as `\'`, stays as written. */
export function unescaped(content: string): string {
  return content.replace(/\\(u[\da-fA-F]{4}|["\\/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`) as string);
}

/** A string's text, or any other value as written, on one line. */
export function valueText({ bytes }: ByteWindow, start: number, end: number): string {
  return bytes[start] === Byte.Quote
    ? unescaped(bytes.toString('utf8', start + 1, end - 1))
    : bytes.toString('utf8', start, end).replace(/\s+/g, ' ');
}
