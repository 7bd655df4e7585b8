// Reads big `perf stat -I -x` files from their bytes. It knows only the places and events that the line reader has
// taught it, and hands that reader every line that holds anything else, so the two cannot disagree on the layout.
import { ByteWindow } from '../../shared/byteWindow';
import { withoutColours } from '../../shared/head';
import type { Input } from '../../shared/input';
import { MAX_RECORD_BYTES, tooLarge } from '../../shared/limits';
import type { Counts, Slot } from './counts';
import type { CsvRow } from './csvRow';
import { type Piece, Pieces, sameBytes } from './pieces';

export interface LineReader {
  separator?: string;
  /** Says where the line's row went, if it held one. */
  read(line: string, number: number, ended: boolean): { slot: Slot; lane: number; row: CsvRow } | undefined;
}

const [LINE_FEED, SPACE, COMMA, DOT, ZERO, LESS_THAN] = [10, 32, 44, 46, 48, 60];
const NOT_COUNTED = new DataView(new TextEncoder().encode('<not counted>').buffer);
const MOST_EXACT_DIGITS = 15;

export async function scanCsv(input: Input, counts: Counts, reader: LineReader): Promise<void> {
  const window = new ByteWindow(LINE_FEED);
  const scanner = new Scanner(window, counts, reader);
  await window.feed(input.utf8(), (isLast) => scanner.scan(isLast));
}

class Scanner {
  private line = 0;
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
    const wholeEnd = end === 0 ? 0 : bytes.lastIndexOf(LINE_FEED, end - 1) + 1;
    for (let at = 0; at < wholeEnd;) {
      if (this.separator >= 0) at = this.scanRows(at, wholeEnd);
      if (at === wholeEnd) break;
      const lineEnd = bytes.indexOf(LINE_FEED, at);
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

  /** Returns the start of the first line that it cannot read. Every line up to `end` has its line feed. */
  private scanRows(start: number, end: number): number {
    const { bytes, view } = this.window;
    const { separator, placeFields, counts, places, events } = this;
    let { line } = this;
    let stampAt = 0;
    let stampLength = 0;
    let time = 0;
    while (start < end) {
      let at = start;
      if (stampLength === 0 || !sameBytes(view, at, view, stampAt, stampLength)) {
        while (bytes[at] === SPACE) at++;
        const point = endOfDigits(view, at);
        if (point === at || point > at + 6 || bytes[point] !== DOT) break;
        if (endOfDigits(view, point + 1) !== point + 10 || bytes[point + 10] !== separator) break;
        time = valueOf(bytes, view, at, point) * 1e9 + valueOf(bytes, view, point + 1, point + 10);
        stampAt = start;
        stampLength = point + 11 - start;
        if (stampLength > 48) break;
      }
      at = start + stampLength;

      let place: Piece<number> | undefined;
      if (placeFields > 0) {
        place = places.expected(view, at, end) ?? places.found(view, at, this.endOfFields(at, placeFields));
        if (place === undefined) break;
        at += place.length;
      }

      let value = NaN;
      if (bytes[at] === LESS_THAN) {
        if (!sameBytes(view, at, NOT_COUNTED, 0, NOT_COUNTED.byteLength)) break;
        at += NOT_COUNTED.byteLength;
      } else {
        const first = at;
        at = endOfDigits(view, at);
        if (at === first || at - first > MOST_EXACT_DIGITS) break;
        value = valueOf(bytes, view, first, at);
        const hundredths = hundredthsAt(bytes, at);
        if (hundredths >= 0) {
          if (at - first > MOST_EXACT_DIGITS - 2) break;
          value = (value * 100 + hundredths) / 100;
          at += 3;
        }
      }
      if (bytes[at] !== separator) break;

      const event = events.expected(view, at, end) ?? events.found(view, at, this.endOfLabel(at));
      if (event === undefined) break;
      at += event.length;
      const lane = place === undefined ? -1 : place.meaning;
      if (event.meaning === undefined || lane === undefined) {
        this.untaught = { place, event, value };
        break;
      }

      const runtime = at;
      at = endOfDigits(view, at);
      if (at === runtime || bytes[at++] !== separator) break;
      let running = 100;
      if ((view.getInt32(at, true) & 0xffffff) !== 0x303031) {
        const point = endOfDigits(view, at);
        const hundredths = hundredthsAt(bytes, point);
        if (point === at || point > at + 2 || hundredths < 0) break;
        running = (valueOf(bytes, view, at, point) * 100 + hundredths) / 100;
      } else if (hundredthsAt(bytes, at + 3) !== 0) break;

      line++;
      if (time !== counts.time) counts.startInterval(time);
      if (value === value) counts.record(event.meaning, lane, value, running, line);
      else counts.recordUncounted(event.meaning, lane, 'not counted', line);
      start = endOfLine(view, at + 4);
    }
    this.line = line;
    return start;
  }

  /** The index after the separator that ends the next `count` fields; −1 if the line ends first. */
  private endOfFields(at: number, count: number): number {
    const { bytes } = this.window;
    for (; bytes[at] !== LINE_FEED; at++) if (bytes[at] === this.separator && --count === 0) return at + 1;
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

/** The number that the digits from `at` to `end` spell, four at a step. */
function valueOf(bytes: Uint8Array, view: DataView, at: number, end: number): number {
  let value = 0;
  for (; at + 4 <= end; at += 4) {
    const word = view.getInt32(at, true) ^ 0x30303030;
    const pairs = (Math.imul(word, 10) + (word >>> 8)) & 0x00ff00ff;
    value = value * 10000 + ((pairs & 255) * 100 + (pairs >>> 16));
  }
  for (; at < end; at++) value = value * 10 + (bytes[at] - ZERO);
  return value;
}

/** The two digits after a decimal mark at `at`, when exactly two follow it; else −1. */
function hundredthsAt(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== DOT && bytes[at] !== COMMA) return -1;
  const tens = bytes[at + 1] - ZERO;
  const ones = bytes[at + 2] - ZERO;
  return tens >>> 0 < 10 && ones >>> 0 < 10 && (bytes[at + 3] - ZERO) >>> 0 >= 10 ? tens * 10 + ones : -1;
}

/** The index after the next line feed. */
function endOfLine(view: DataView, at: number): number {
  for (; ; at += 4) {
    const word = view.getInt32(at, true) ^ 0x0a0a0a0a;
    const found = (word - 0x01010101) & ~word & 0x80808080;
    if (found !== 0) return at + ((31 - Math.clz32(found & -found)) >> 3) + 1;
  }
}
