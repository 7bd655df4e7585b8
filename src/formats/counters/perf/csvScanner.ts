// Reads big `perf stat -I -x` files from their bytes. It knows only the places and events that the line reader has
// taught it, and hands that reader every line that holds anything else, so the two cannot disagree on the layout.
import { ByteWindow } from '../../shared/byteWindow';
import { withoutColours } from '../../shared/head';
import type { Input } from '../../shared/input';
import { MAX_RECORD_BYTES, tooLarge } from '../../shared/limits';
import type { Counts, Slot } from './counts';
import type { CsvRow } from './csvRow';
import { type Piece, Pieces } from './pieces';

export interface LineReader {
  separator?: string;
  /** Says where the line's row went, if it held one. */
  read(line: string, number: number, ended: boolean): { slot: Slot; lane: number; row: CsvRow } | undefined;
}

const enum Byte {
  LineFeed = 10,
  Space = 32,
  Comma = 44,
  Dot = 46,
  Zero = 48,
}

const NOT_COUNTED = '<not counted>';
const MOST_EXACT_DIGITS = 15;
const LONGEST_STAMP = 24;

export async function scanCsv(input: Input, counts: Counts, reader: LineReader): Promise<void> {
  const window = new ByteWindow(Byte.LineFeed);
  const scanner = new Scanner(window, counts, reader);
  await window.feed(input.utf8(), (isLast) => scanner.scan(isLast));
}

class Scanner {
  private line = 0;
  /** Of the last stamp read, in ns. */
  private time = NaN;
  /** The separator's byte; −1 until a row has shown a layout that this scanner can follow. */
  private separator = -1;
  private placeFields = 0;
  private readonly places = new Pieces<number>();
  private readonly events = new Pieces<Slot>();
  /** The pieces of the line at which `scanRows` stopped, if it stopped because one was new. */
  private untaught?: { place?: Piece<number>; event: Piece<Slot>; value: number };

  constructor(
    private readonly window: ByteWindow,
    private readonly counts: Counts,
    private readonly reader: LineReader,
  ) {}

  scan(isLast: boolean): number {
    const { bytes, end } = this.window;
    const wholeEnd = end === 0 ? 0 : bytes.lastIndexOf(Byte.LineFeed, end - 1) + 1;
    for (let at = 0; at < wholeEnd;) {
      if (this.separator >= 0) at = this.scanRows(at, wholeEnd);
      if (at === wholeEnd) break;
      const lineEnd = bytes.indexOf(Byte.LineFeed, at);
      this.readLine(at, lineEnd, true);
      at = lineEnd + 1;
    }
    if (end - wholeEnd > MAX_RECORD_BYTES) throw tooLarge(`Line ${this.line + 1}`, MAX_RECORD_BYTES);
    if (isLast && wholeEnd < end) this.readLine(wholeEnd, end, false);
    return wholeEnd;
  }

  private readLine(start: number, end: number, ended: boolean): void {
    const { untaught, reader } = this;
    this.untaught = undefined;
    const text = withoutColours(this.window.bytes.toString('utf8', start, end)).replace(/\r$/, '');
    const read = reader.read(text, ++this.line, ended);
    if (read?.row.time === undefined) return;
    const { slot, lane, row } = read;
    if (
      this.separator < 0 &&
      /^[^\w .]$/.test(reader.separator ?? '') &&
      Buffer.byteLength(reader.separator ?? '') === 1
    ) {
      this.separator = (reader.separator as string).charCodeAt(0);
      this.placeFields = row.placeFields;
    }
    if (untaught && row.placeFields === this.placeFields && row.value === untaught.value && row.noise === undefined) {
      untaught.event.meaning = slot;
      if (untaught.place) untaught.place.meaning = lane;
    }
  }

  /**
   * Returns the start of the first line that it cannot read. Every line up to `end` has its line feed. The usual case
   * is written out here, as the compiler inlines only so much; whatever is rare has a method.
   */
  private scanRows(start: number, end: number): number {
    const { bytes, view } = this.window;
    const { separator, placeFields, counts, places, events } = this;
    let { line } = this;
    let stampLength = 0;
    // The bytes of the last time stamp, as three doubles that may overlap.
    let stampHead = NaN;
    let stampMiddle = NaN;
    let stampTail = NaN;
    while (start < end) {
      if (
        view.getFloat64(start, true) !== stampHead ||
        view.getFloat64(start + (stampLength >> 1) - 4, true) !== stampMiddle ||
        view.getFloat64(start + stampLength - 8, true) !== stampTail
      ) {
        stampLength = this.readStamp(start);
        if (stampLength < 0) break;
        stampHead = view.getFloat64(start, true);
        stampMiddle = view.getFloat64(start + (stampLength >> 1) - 4, true);
        stampTail = view.getFloat64(start + stampLength - 8, true);
      }
      let at = start + stampLength;

      let place: Piece<number> | undefined;
      if (placeFields > 0) {
        place = places.expected(view, at, end) ?? places.found(view, at, this.endOfFields(at, placeFields));
        if (place === undefined) break;
        at += place.length;
      }

      const first = at;
      let value = 0;
      for (; ; at += 4) {
        const word = view.getInt32(at, true) ^ 0x30303030;
        if (((word | (word + 0x06060606)) & 0xf0f0f0f0) !== 0) break;
        const pairs = (Math.imul(word, 10) + (word >>> 8)) & 0x00ff00ff;
        value = value * 10000 + ((pairs & 255) * 100 + (pairs >>> 16));
      }
      for (let digit; (digit = bytes[at] - Byte.Zero) >>> 0 < 10; at++) value = value * 10 + digit;
      if (at === first) {
        if (!startsWith(bytes, at, NOT_COUNTED)) break;
        value = NaN;
        at += NOT_COUNTED.length;
      } else if (bytes[at] !== separator || (separator === Byte.Comma && bytes[at + 1] !== Byte.Comma)) {
        const hundredths = hundredthsAt(bytes, at);
        if (hundredths >= 0) {
          value = (value * 100 + hundredths) / 100;
          at += 3;
        }
      }
      if (at - first > MOST_EXACT_DIGITS || bytes[at] !== separator) break;

      const event = events.expected(view, at, end) ?? events.found(view, at, this.endOfLabel(at));
      if (event === undefined) break;
      const slot = event.meaning;
      const lane = place === undefined ? -1 : place.meaning;
      if (slot === undefined || lane === undefined) {
        this.untaught = { place, event, value };
        break;
      }

      at = endOfDigits(view, at + event.length);
      if (bytes[at] !== separator) break;
      // "100.00", with either decimal mark.
      const isWhole = (view.getInt32(at + 1, true) & 0xfdffffff) === 0x2c303031 && view.getInt16(at + 5) === 0x3030;
      const running = isWhole ? 100 : shareAt(bytes, at + 1);
      if (running < 0) break;

      line++;
      if (this.time !== counts.time) counts.startInterval(this.time);
      if (value !== value) counts.recordUncounted(slot, lane, 'not counted', line);
      else {
        counts.record(slot, lane, value, line);
        if (!isWhole) counts.noteRunning(slot, running, line);
      }
      for (at += 5; ; at += 4) {
        const word = view.getInt32(at, true) ^ 0x0a0a0a0a;
        const lineFeeds = (word - 0x01010101) & ~word & 0x80808080;
        if (lineFeeds === 0) continue;
        start = at + ((31 - Math.clz32(lineFeeds & -lineFeeds)) >> 3) + 1;
        break;
      }
    }
    this.line = line;
    return start;
  }

  /** Sets `time`, and returns the length of the stamp with its padding and separator; −1 if there is none. */
  private readStamp(start: number): number {
    const { bytes, view } = this.window;
    let at = start;
    while (bytes[at] === Byte.Space) at++;
    const point = endOfDigits(view, at);
    if (point === at || point > at + 6 || bytes[point] !== Byte.Dot || endOfDigits(view, point + 1) !== point + 10)
      return -1;
    if (bytes[point + 10] !== this.separator || point + 11 - start > LONGEST_STAMP) return -1;
    let time = 0;
    for (; at < point + 10; at++) if (at !== point) time = time * 10 + (bytes[at] - Byte.Zero);
    this.time = time;
    return point + 11 - start;
  }

  /** The index after the separator that ends the next `count` fields; −1 if the line ends first. */
  private endOfFields(at: number, count: number): number {
    const { bytes } = this.window;
    for (; bytes[at] !== Byte.LineFeed; at++) if (bytes[at] === this.separator && --count === 0) return at + 1;
    return -1;
  }

  /** From the separator after the value: the start of the runtime, the next field that is all digits. */
  private endOfLabel(at: number): number {
    const { bytes, view } = this.window;
    while ((at = this.endOfFields(at, 1)) >= 0) {
      const end = endOfDigits(view, at);
      if (end > at && bytes[end] === this.separator) break;
    }
    return at;
  }
}

function endOfDigits(view: DataView, at: number): number {
  for (; ; at += 4) {
    const word = view.getInt32(at, true) ^ 0x30303030;
    const others = (word | (word + 0x06060606)) & 0xf0f0f0f0;
    if (others !== 0) return at + ((31 - Math.clz32(others & -others)) >> 3);
  }
}

/** The two digits after a decimal mark at `at`, when exactly two follow it; else −1. */
function hundredthsAt(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== Byte.Dot && bytes[at] !== Byte.Comma) return -1;
  const tens = bytes[at + 1] - Byte.Zero;
  const ones = bytes[at + 2] - Byte.Zero;
  return tens >>> 0 < 10 && ones >>> 0 < 10 && (bytes[at + 3] - Byte.Zero) >>> 0 >= 10 ? tens * 10 + ones : -1;
}

/** A percentage below 100 with two decimals; else −1. */
function shareAt(bytes: Uint8Array, at: number): number {
  let whole = 0;
  let point = at;
  for (let digit; point < at + 2 && (digit = bytes[point] - Byte.Zero) >>> 0 < 10; point++) whole = whole * 10 + digit;
  const hundredths = point === at ? -1 : hundredthsAt(bytes, point);
  return hundredths < 0 ? -1 : (whole * 100 + hundredths) / 100;
}

function startsWith(bytes: Uint8Array, at: number, text: string): boolean {
  for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text.charCodeAt(i)) return false;
  return true;
}
