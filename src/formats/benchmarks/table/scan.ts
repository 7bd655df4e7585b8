// The quick way through a big plain table. A row of plain numbers whose labels have been seen before goes straight to
// its series, without a string being made of it; any other line takes the general way.
import { ByteWindow } from '../../shared/byteWindow';
import type { DelimitedTable, RowSplitter } from '../../shared/delimited';
import { withoutColours } from '../../shared/head';
import type { Input } from '../../shared/input';
import { Interner } from '../../shared/interner';
import { MAX_RECORD_BYTES, tooLarge } from '../../shared/limits';
import { EXACT_DIGITS, POWERS_OF_TEN } from '../../shared/localeNumber';
import type { RunBuilder } from '../../shared/runBuilder';
import type { PlainRows, Target } from './rows';

const [LF, CR, SPACE, QUOTE, HASH, COMMA, MINUS, POINT, ZERO] = Array.from('\n\r "#,-.0', (char) => char.charCodeAt(0));
const [IGNORED, IDENTIFYING, COUNTER, MEASURE] = [0, 1, 2, 3];

export class TableScanner {
  private readonly window = new ByteWindow(LF);
  private readonly identities = new Interner(Infinity);
  private readonly targets: (Target[] | undefined)[] = [];
  private readonly kinds: Uint8Array;
  /** The decimal mark of each column, or 0 where only whole numbers are safe. */
  private readonly marks: Uint8Array;
  private readonly values: Float64Array;
  private readonly separator: number;
  private readonly splitter: RowSplitter;
  /** Of the line that `plainRow` last took apart; −1 if it could not. */
  private identity = -1;
  private line = 0;

  constructor(
    private readonly table: DelimitedTable,
    private readonly rows: PlainRows,
    private readonly out: RunBuilder,
  ) {
    const { columns, identifying, measures } = rows;
    const isIdentifying = new Set(identifying);
    this.kinds = Uint8Array.from(columns, (column) =>
      column.role === 'measure'
        ? MEASURE
        : column.role === 'counter'
          ? COUNTER
          : isIdentifying.has(column)
            ? IDENTIFYING
            : IGNORED,
    );
    this.marks = Uint8Array.from(
      measures,
      ({ index }) => ({ '.': POINT, ',': COMMA, either: POINT, unknown: 0 })[table.styleOf(index)],
    );
    this.values = new Float64Array(measures.length);
    this.separator = table.separator.charCodeAt(0);
    this.splitter = table.rowSplitter((cells, line, ended) => {
      const targets = rows.add(cells, line, ended);
      if (line === this.line && this.identity >= 0) this.targets[this.identity] = targets;
    });
  }

  async read(input: Input): Promise<void> {
    await this.window.feed(input.utf8(), (isLast) => this.scan(isLast));
    this.splitter.end();
  }

  private scan(isLast: boolean): number {
    const { bytes, end } = this.window;
    const wholeLines = end === 0 ? 0 : bytes.lastIndexOf(LF, end - 1) + 1;
    if (end - wholeLines > MAX_RECORD_BYTES) throw tooLarge('A line', MAX_RECORD_BYTES);
    for (let at = 0; at < wholeLines;) {
      this.line++;
      const next =
        this.line > this.table.headerLine && !this.splitter.isInCell() ? this.plainRow(at) : (this.identity = -1);
      const targets = next < 0 ? undefined : this.targets[this.identity];
      if (targets) this.store(targets);
      const lineEnd = next < 0 ? bytes.indexOf(LF, at) : next;
      if (!targets) this.generalRow(at, lineEnd, true);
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

  private store(targets: Target[]): void {
    const { values, line } = this;
    const { sums } = this.rows;
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value !== value) continue;
      const { rows, subject, scale } = targets[i];
      rows.add(subject, value * scale);
      sums[i] += value;
      this.out.foundAt(subject, line);
    }
  }

  /** Fills `values` and `identity` from the line at `at`. Returns where it ends, or −1 if it is not plain. */
  private plainRow(at: number): number {
    const { bytes, view } = this.window;
    const { kinds, separator } = this;
    this.identity = -1;
    if (bytes[at] === HASH) return -1;
    let identity = 0;
    let measure = 0;
    for (let column = 0; column < kinds.length; column++) {
      if (column > 0 && bytes[at++] !== separator) return -1;
      while (bytes[at] === SPACE) at++;
      const isQuoted = bytes[at] === QUOTE;
      const start = isQuoted ? ++at : at;
      if (kinds[column] === MEASURE) {
        at = this.number(at, measure++);
      } else {
        const stop = isQuoted ? QUOTE : separator;
        for (let byte = bytes[at]; byte !== stop && byte !== LF && byte !== CR;) byte = bytes[++at];
        if (kinds[column] === IDENTIFYING) identity = this.identities.id(view, start, at, identity) + 1;
        else if (kinds[column] === COUNTER && (bytes[start] - ZERO) >>> 0 > 9) return -1;
      }
      if (at < 0 || (isQuoted && bytes[at++] !== QUOTE)) return -1;
    }
    if (bytes[at] === CR) at++;
    if (bytes[at] !== LF) return -1;
    this.identity = identity;
    return at;
  }

  /** Reads a number, or nothing, into `values`. Returns where it ends, or −1. */
  private number(start: number, measure: number): number {
    const { bytes } = this.window;
    const mark = this.marks[measure];
    const first = bytes[start] === MINUS ? start + 1 : start;
    let at = first;
    let digits = 0;
    let decimals = 0;
    for (let digit; (digit = bytes[at] - ZERO) >>> 0 <= 9; at++) digits = digits * 10 + digit;
    if (at === first) {
      this.values[measure] = NaN;
      return start;
    }
    if (
      bytes[at] === mark &&
      (bytes[at + 1] - ZERO) >>> 0 <= 9 &&
      (mark !== this.separator || bytes[start - 1] === QUOTE)
    ) {
      at++;
      for (let digit; (digit = bytes[at] - ZERO) >>> 0 <= 9; at++, decimals++) digits = digits * 10 + digit;
    }
    const hasExponent = (bytes[at] | 32) === 101;
    if (hasExponent) for (at += 2; (bytes[at] - ZERO) >>> 0 <= 9;) at++;
    if (!hasExponent && at - first <= EXACT_DIGITS) {
      this.values[measure] = (first > start ? -digits : digits) / POWERS_OF_TEN[decimals];
      return at;
    }
    const text = bytes.toString('latin1', start, at);
    const value = (this.values[measure] = Number(mark === COMMA ? text.replace(',', '.') : text));
    return Number.isFinite(value) && bytes[at - 1] >= ZERO ? at : -1;
  }
}
