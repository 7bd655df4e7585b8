// The quick way through a big table. A row of plain numbers whose labels have been seen before goes straight to
// its series, without a string being made of it; any other line takes the general way.
import { Byte } from '../shared/byte';
import { ByteWindow } from '../shared/byteWindow';
import type { DelimitedTable, RowSplitter } from '../shared/delimited';
import { withoutColours } from '../shared/head';
import type { Input } from '../shared/input';
import { Interner } from '../shared/interner';
import { MAX_RECORD_BYTES, tooLarge } from '../shared/limits';
import { EXACT_DIGITS, POWERS_OF_TEN } from '../shared/localeNumber';

const IGNORED = 0;
const IDENTIFYING = 1;
const COUNTER = 2;
const NUMBER = 3;

/** Takes the rows of a table. A `Target` is where the rows that share their identifying cells go. */
export interface RowSink<Target> {
  /** Indexes of columns. A counter is not read, but a row with text there is not plain. */
  layout: { width: number; identifying: number[]; numbers: number[]; counters: number[] };
  /** The general way. Returns the row's target if later rows like it may take the quick way. */
  add(cells: string[], line: number, ended: boolean): Target | undefined;
  /** The quick way. `values` follow `layout.numbers`, with NaN for an empty cell. */
  store(target: Target, values: Float64Array, line: number): void;
}

export function scanTable<Target>(input: Input, table: DelimitedTable, sink: RowSink<Target>): Promise<void> {
  if (input.head.text.includes('\n')) return new TableScanner(table, sink).read(input);
  return table.forEachRow(input, (cells, line, ended) => sink.add(cells, line, ended));
}

class TableScanner<Target> {
  private readonly window = new ByteWindow(Byte.Newline);
  private readonly identities = new Interner(Infinity);
  private readonly targets: (Target | undefined)[] = [];
  private readonly kinds: Uint8Array;
  /** For a column of numbers, its place in `values`. */
  private readonly places: Uint32Array;
  /** The decimal mark of each of `values`, or −1 where only whole numbers are safe. */
  private readonly marks: Int8Array;
  private readonly values: Float64Array;
  private readonly separator: number;
  private readonly splitter: RowSplitter;
  /** The window as Latin-1, made when a number first needs it: slicing is quicker than decoding each. */
  private text?: string;
  /** Of the line that `plainRow` last took apart; −1 if it could not. */
  private identity = -1;
  private line = 0;

  constructor(
    private readonly table: DelimitedTable,
    private readonly sink: RowSink<Target>,
  ) {
    const { width, identifying, numbers, counters } = sink.layout;
    this.kinds = new Uint8Array(width).fill(IGNORED);
    this.places = new Uint32Array(width);
    for (const column of identifying) this.kinds[column] = IDENTIFYING;
    for (const column of counters) this.kinds[column] = COUNTER;
    for (const [place, column] of numbers.entries()) [this.kinds[column], this.places[column]] = [NUMBER, place];
    const markOfStyle = { '.': Byte.Point, ',': Byte.Comma, either: Byte.Point, unknown: -1 };
    this.marks = Int8Array.from(numbers, (column) => markOfStyle[table.styleOf(column)]);
    this.values = new Float64Array(numbers.length);
    this.separator = table.separator.charCodeAt(0);
    this.splitter = table.rowSplitter((cells, line, ended) => {
      const target = sink.add(cells, line, ended);
      if (line === this.line && this.identity >= 0) this.targets[this.identity] = target;
    });
  }

  async read(input: Input): Promise<void> {
    await this.window.feed(input.utf8(), (isLast) => this.scan(isLast));
    this.splitter.end();
  }

  private scan(isLast: boolean): number {
    const { bytes, end } = this.window;
    this.text = undefined;
    const wholeLines = end === 0 ? 0 : bytes.lastIndexOf(Byte.Newline, end - 1) + 1;
    if (end - wholeLines > MAX_RECORD_BYTES) throw tooLarge('A line', MAX_RECORD_BYTES);
    for (let at = 0; at < wholeLines;) {
      this.line++;
      const next =
        this.line > this.table.headerLine && !this.splitter.isInCell() ? this.plainRow(at) : (this.identity = -1);
      const target = next < 0 ? undefined : this.targets[this.identity];
      if (target) this.sink.store(target, this.values, this.line);
      const lineEnd = next < 0 ? bytes.indexOf(Byte.Newline, at) : next;
      if (!target) this.generalRow(at, lineEnd, true);
      at = lineEnd + 1;
    }
    if (isLast && wholeLines < end) {
      this.line++;
      this.identity = -1;
      this.generalRow(wholeLines, end, false);
    }
    return wholeLines;
  }

  private generalRow(start: number, end: number, ended: boolean): void {
    this.splitter.add(
      withoutColours(this.window.bytes.toString('utf8', start, end)).replace(/\r$/, ''),
      this.line,
      ended,
    );
  }

  /** Fills `values` and `identity` from the line at `at`. Returns where it ends, or −1 if it is not plain. */
  private plainRow(at: number): number {
    const { bytes, view } = this.window;
    const { kinds, separator } = this;
    this.identity = -1;
    if (bytes[at] === Byte.Hash) return -1;
    let identity = 0;
    for (let column = 0; column < kinds.length; column++) {
      if (column > 0 && bytes[at++] !== separator) return -1;
      while (bytes[at] === Byte.Space) at++;
      const isQuoted = bytes[at] === Byte.Quote;
      const start = isQuoted ? ++at : at;
      if (kinds[column] === NUMBER) {
        at = this.number(at, this.places[column]);
      } else {
        const stop = isQuoted ? Byte.Quote : separator;
        for (let byte = bytes[at]; byte !== stop && byte !== Byte.Newline && byte !== Byte.Return;) byte = bytes[++at];
        if (kinds[column] === IDENTIFYING) identity = this.identities.id(view, start, at, identity) + 1;
        else if (kinds[column] === COUNTER && (bytes[start] - Byte.Zero) >>> 0 > 9) return -1;
      }
      if (at < 0 || (isQuoted && bytes[at++] !== Byte.Quote)) return -1;
    }
    if (bytes[at] === Byte.Return) at++;
    if (bytes[at] !== Byte.Newline) return -1;
    this.identity = identity;
    return at;
  }

  /** Reads a number, or nothing, into `values`. Returns where it ends, or −1. */
  private number(start: number, place: number): number {
    const { bytes } = this.window;
    const mark = this.marks[place];
    const first = bytes[start] === Byte.Minus ? start + 1 : start;
    let at = first;
    let digits = 0;
    let decimals = 0;
    for (let digit; (digit = bytes[at] - Byte.Zero) >>> 0 <= 9; at++) digits = digits * 10 + digit;
    if (at === first) {
      this.values[place] = NaN;
      return start;
    }
    if (
      bytes[at] === mark &&
      (bytes[at + 1] - Byte.Zero) >>> 0 <= 9 &&
      (mark !== this.separator || bytes[start - 1] === Byte.Quote)
    ) {
      at++;
      for (let digit; (digit = bytes[at] - Byte.Zero) >>> 0 <= 9; at++, decimals++) digits = digits * 10 + digit;
    }
    const hasExponent = (bytes[at] | 32) === 101;
    if (hasExponent) for (at += 2; (bytes[at] - Byte.Zero) >>> 0 <= 9;) at++;
    if (!hasExponent && at - first <= EXACT_DIGITS) {
      this.values[place] = (first > start ? -digits : digits) / POWERS_OF_TEN[decimals];
      return at;
    }
    const text = (this.text ??= bytes.toString('latin1', 0, this.window.end)).slice(start, at);
    const value = (this.values[place] = Number(mark === Byte.Comma ? text.replace(',', '.') : text));
    return Number.isFinite(value) && bytes[at - 1] >= Byte.Zero ? at : -1;
  }
}
