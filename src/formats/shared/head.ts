import { stripVTControlCharacters } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export const HEAD_BYTES = 1 << 16;

/** The start of a file, decompressed: what sniffers look at. */
export interface Head {
  /** The file's name, which is only ever a hint. */
  name: string;
  bytes: Uint8Array;
  /** Decoded, without a byte order mark or colour codes. */
  text: string;
  /** The whole lines of `text`, without their ends. */
  lines: string[];
  /** The head is the whole file. */
  complete: boolean;
}

export function headOf(name: string, bytes: Uint8Array, complete: boolean): Head {
  const text = withoutColours(legacyHookDecode(bytes));
  const lines = text.split(/\r\n?|\n/);
  if (!complete && lines.length > 1) lines.pop();
  return { name, bytes, text, lines, complete };
}

export function withoutColours(text: string): string {
  return text.includes('\u001b') ? stripVTControlCharacters(text) : text;
}
