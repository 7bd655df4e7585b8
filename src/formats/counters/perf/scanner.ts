// Reads the rows of big `perf stat -I` files from their bytes. A scanner knows only the places and events that the line
// reader has taught it, and hands that reader every line that holds anything else, so the two cannot disagree.
import { Byte } from '../../shared/byte';
import { ByteWindow } from '../../shared/byteWindow';
import { withoutColours } from '../../shared/head';
import type { Input } from '../../shared/input';
import { MAX_RECORD_BYTES, tooLarge } from '../../shared/limits';
import type { Counts, Slot } from './counts';
import { type Piece, Pieces } from './pieces';
import type { PerfRow } from './row';

export interface LineReader {
  /** Of the fields of a row, once it is known. */
  readonly separator?: string;
  /** Says where the line's row went, if it held one. */
  read(line: string, number: number, ended: boolean): { slot: Slot; lane: number; row: PerfRow } | undefined;
}

export const NOT_COUNTED = '<not counted>';
export const MOST_EXACT_DIGITS = 15;

const LONGEST_STAMP = 24;

export abstract class Scanner {
  protected readonly window = new ByteWindow(Byte.Newline);
  protected line = 0;
  /** Of the last stamp read, in ns. */
  protected time = NaN;
  /** The separator's byte; −1 until a row has shown a layout that this scanner can follow. */
  protected separator = -1;
  protected placeFields = 0;
  protected readonly places = new Pieces<number>();
  protected readonly events = new Pieces<Slot>();
  /** The pieces of the line at which `scanRows` stopped, if it stopped because one was new. */
  protected untaught?: { place?: Piece<number>; event: Piece<Slot>; value: number } = undefined;

  constructor(
    protected readonly counts: Counts,
    private readonly reader: LineReader,
  ) {}

  /** A small file, or one whose lines end in a carriage return alone, goes to the line reader whole. */
  read(input: Input): Promise<void> {
    const { complete, text } = input.head;
    if (complete || !text.includes('\n')) return input.forEachLine((...line) => this.reader.read(...line));
    return this.window.feed(input.utf8(), (isLast) => this.scan(isLast));
  }

  /** Returns the start of the first line that it cannot read. Every line up to `end` has its line feed. */
  protected abstract scanRows(start: number, end: number): number;

  protected abstract canFollow(separator: string): boolean;

  /** The end of the event's piece that starts at `at`; −1 if the line has none. */
  protected abstract endOfLabel(at: number): number;

  protected unexpectedEvent(at: number, end: number): Piece<Slot> | undefined {
    const { view } = this.window;
    return this.events.expectedBefore(view, at, end) ?? this.events.found(view, at, this.endOfLabel(at));
  }

  /** Sets `time`, and returns the length of the stamp with its padding and separator; −1 if there is none. */
  protected readStamp(start: number): number {
    const { bytes, view } = this.window;
    let at = start;
    while (bytes[at] === Byte.Space) at++;
    const point = endOfDigits(view, at);
    if (point === at || point > at + 6 || bytes[point] !== Byte.Point) return -1;
    if (endOfDigits(view, point + 1) !== point + 10 || bytes[point + 10] !== this.separator) return -1;
    let time = 0;
    for (; at < point + 10; at++) if (at !== point) time = time * 10 + (bytes[at] - Byte.Zero);
    this.time = time;
    return point + 11 - start > LONGEST_STAMP ? -1 : point + 11 - start;
  }

  /** Adds the row of the current line and stamp. NaN stands for `<not counted>`. */
  protected keep(slot: Slot, lane: number, value: number, running: number): void {
    const { counts, time, line } = this;
    if (time !== counts.time) counts.startInterval(time);
    if (Number.isNaN(value)) counts.recordUncounted(slot, lane, 'not counted', line);
    else counts.record(slot, lane, value, running, line);
  }

  private scan(isLast: boolean): number {
    const { bytes, end } = this.window;
    const wholeEnd = end === 0 ? 0 : bytes.lastIndexOf(Byte.Newline, end - 1) + 1;
    for (let at = 0; at < wholeEnd;) {
      if (this.separator >= 0) at = this.scanRows(at, wholeEnd);
      if (at === wholeEnd) break;
      const lineEnd = bytes.indexOf(Byte.Newline, at);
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
    if (this.separator < 0 && reader.separator && this.canFollow(reader.separator)) {
      this.separator = reader.separator.charCodeAt(0);
      this.placeFields = row.placeFields ?? 0;
    }
    if (untaught?.value !== row.value || (row.placeFields ?? 0) !== this.placeFields || row.noise !== undefined) return;
    untaught.event.meaning = slot;
    if (untaught.place) untaught.place.meaning = lane;
  }
}

export function endOfDigits(view: DataView, at: number): number {
  for (; ; at += 4) {
    const word = view.getInt32(at, true) ^ 0x30303030;
    const others = (word | (word + 0x06060606)) & 0xf0f0f0f0;
    if (others !== 0) return at + ((31 - Math.clz32(others & -others)) >> 3);
  }
}

export function nextLineFeed(view: DataView, at: number): number {
  for (; ; at += 4) {
    const word = view.getInt32(at, true) ^ 0x0a0a0a0a;
    const found = (word - 0x01010101) & ~word & 0x80808080;
    if (found !== 0) return at + ((31 - Math.clz32(found & -found)) >> 3);
  }
}

/** The two digits after a decimal mark at `at`, when exactly two follow it; else −1. */
export function hundredthsAt(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== Byte.Point && bytes[at] !== Byte.Comma) return -1;
  const tens = bytes[at + 1] - Byte.Zero;
  const ones = bytes[at + 2] - Byte.Zero;
  return tens >>> 0 < 10 && ones >>> 0 < 10 && (bytes[at + 3] - Byte.Zero) >>> 0 >= 10 ? tens * 10 + ones : -1;
}

/** A percentage with two decimals; else −1. */
export function shareAt(bytes: Uint8Array, at: number): number {
  let whole = 0;
  let point = at;
  for (let digit; point < at + 3 && (digit = bytes[point] - Byte.Zero) >>> 0 < 10; point++) whole = whole * 10 + digit;
  const hundredths = point === at || whole > 100 ? -1 : hundredthsAt(bytes, point);
  return hundredths < 0 ? -1 : (whole * 100 + hundredths) / 100;
}

export function startsWith(bytes: Uint8Array, at: number, text: string): boolean {
  for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text.charCodeAt(i)) return false;
  return true;
}
