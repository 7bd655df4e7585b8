// Tables in CSV, TSV and their relatives, as programs write them and as spreadsheets save them again.
import Papa from 'papaparse';
import { type ColumnStyles, columnStylesOf } from './columnStyles';
import type { Head } from './head';
import type { Input } from './input';
import { decimalsIn, type NumberStyle, parseNumber } from './localeNumber';

export const SEPARATORS: readonly string[] = [',', '\t', ';', '|'];

/** As a separator, any run of blanks. Too common in text to be looked for unasked. */
export const BLANKS = ' ';

/** How far down a header is looked for, and how many lines a quoted cell may span. */
const MAX_LINES_ABOVE = 300;
const MAX_LINES_OF_CELL = 50;
const SAMPLE_ROWS = 1000;
/** Such a line is a row, not a header. */
const STARTS_WITH_NUMBER = /^\s*\d/;

/** Cells are trimmed. `ended` is false for a last line with no line end, which may be cut short. */
export type RowVisitor = (cells: string[], line: number, ended: boolean) => void;

/** A column's name without case, spaces or punctuation: "Real Time (ns)" and "real_time_ns" are both `realtimens`. */
export function columnKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}%]/gu, '');
}

/** The first table in `head` whose header `isHeader` accepts, given the `columnKey` of each cell. Cheap enough to sniff with. */
export function findTable(head: Head, isHeader: (keys: string[]) => boolean): DelimitedTable | undefined {
  const found = headerCandidates(head).find(({ keys }) => isHeader(keys));
  return found && new DelimitedTable(head, found.separator, found.line, found.cells);
}

export class DelimitedTable {
  readonly keys: string[];
  private sampleRows?: string[][];
  private foundStyles?: ColumnStyles;

  constructor(
    private readonly head: Head,
    readonly separator: string,
    /** From 1. Rows are the lines after it. */
    readonly headerLine: number,
    readonly header: string[],
  ) {
    this.keys = header.map(columnKey);
  }

  /** The index of the first of these columns that exists, however it is spelled; −1 for none. */
  column(...names: string[]): number {
    return names.map((name) => this.keys.indexOf(columnKey(name))).find((index) => index >= 0) ?? -1;
  }

  /** The first rows. */
  get sample(): string[][] {
    if (!this.sampleRows) {
      const rows: string[][] = (this.sampleRows = []);
      const splitter = this.rowSplitter((cells) => rows.push(cells));
      this.head.lines.slice(0, this.headerLine + SAMPLE_ROWS).forEach((text, i) => splitter.add(text, i + 1, true));
      splitter.end();
    }
    return this.sampleRows;
  }

  /** A cell as a number in the table's own style; NaN when it is absent, empty or text. Refuses one with two readings. */
  number(cells: readonly string[], column: number, line?: number): number {
    return column >= 0 && column < cells.length ? parseNumber(cells[column], this.styleOf(column), line) : NaN;
  }

  /** For a last line with no line end: its last number has fewer decimals than a column of fixed ones gives it. */
  endsMidNumber(cells: readonly string[]): boolean {
    const last = cells.length - 1;
    const usual = this.sample.slice(0, -1).map((row) => decimalsIn(row[last]));
    const isFixed = usual.length >= 10 && usual[0] >= 2 && usual.every((count) => count === usual[0]);
    return isFixed && cells[last] !== '' && decimalsIn(cells[last]) < usual[0];
  }

  get numberStyles(): ColumnStyles {
    return (this.foundStyles ??= columnStylesOf(this.header, this.sample, this.separator));
  }

  styleOf(column: number): NumberStyle {
    return this.numberStyles.styles[column] ?? 'unknown';
  }

  /** Streams the rows, without empty ones and repeats of the header. Log text and comments come as rows of few cells. */
  async forEachRow(input: Input, visit: RowVisitor): Promise<void> {
    const splitter = this.rowSplitter(visit);
    await input.forEachLine(splitter.add);
    splitter.end();
  }

  /** For a reader that finds the lines itself. */
  rowSplitter(visit: RowVisitor): RowSplitter {
    const { header, headerLine } = this;
    return rowSplitter(this.separator, headerLine, (cells, line, ended) => {
      if (cells[0] !== header[0] || header.some((name, i) => name !== (cells[i] ?? ''))) visit(cells, line, ended);
    });
  }
}

/** The trimmed cells of one line. */
export function splitRow(text: string, separator: string): string[] {
  return text.includes('"') ? splitQuoted(text, separator).cells : splitPlain(text, separator);
}

export interface RowSplitter {
  add(text: string, line: number, ended: boolean): void;
  /** A quoted cell is still open. */
  isInCell(): boolean;
  end(): void;
}

/** Joins the lines of a quoted cell. A quote that never closes spoils only its own line. */
function rowSplitter(separator: string, linesToSkip: number, visit: RowVisitor): RowSplitter {
  let held: Parameters<RowSplitter['add']>[] = [];
  const emit: RowVisitor = (cells, line, ended) => {
    if (cells[0] !== '' || cells.some(Boolean)) visit(cells, line, ended);
  };
  const release = (): void => {
    const lines = held;
    held = [];
    for (const [text, line, ended] of lines) emit(splitRow(text, separator), line, ended);
  };
  const add: RowSplitter['add'] = (text, line, ended) => {
    if (line <= linesToSkip) return;
    const quoted = text.includes('"');
    if (held.length === 0 && !quoted) return emit(splitPlain(text, separator), line, ended);
    held.push([text, line, ended]);
    if (quoted) {
      const { cells, fault } = splitQuoted(held.length > 1 ? held.map(([each]) => each).join('\n') : text, separator);
      if (fault === 'InvalidQuotes') return release();
      if (!fault) {
        const firstLine = held[0][1];
        held = [];
        return emit(cells, firstLine, ended);
      }
    }
    if (held.length >= MAX_LINES_OF_CELL) release();
  };
  return { add, isInCell: () => held.length > 0, end: release };
}

/** Several times as fast as `split` and `trim`, which matters on millions of rows. */
function splitPlain(text: string, separator: string): string[] {
  if (separator === BLANKS) return text.trim().split(/\s+/);
  const cells: string[] = [];
  for (let start = 0; start <= text.length;) {
    let end = text.indexOf(separator, start);
    if (end < 0) end = text.length;
    const cell = text.slice(start, end);
    const padded = end > start && (mayBeSpace(text.charCodeAt(start)) || mayBeSpace(text.charCodeAt(end - 1)));
    cells.push(padded ? cell.trim() : cell);
    start = end + separator.length;
  }
  return cells;
}

function mayBeSpace(code: number): boolean {
  return code <= 32 || code >= 160;
}

/** The usual line with quotes, without the cost of a call to the library. Undefined for doubled or stray quotes. */
function splitSimplyQuoted(text: string, separator: string): string[] | undefined {
  const cells: string[] = [];
  for (let start = 0; start <= text.length;) {
    const isQuoted = text.charCodeAt(start) === 34;
    let end = isQuoted ? text.indexOf('"', start + 1) + 1 : text.indexOf(separator, start);
    if (end < 0) end = text.length;
    if (isQuoted ? end === 0 || (end < text.length && text[end] !== separator) : text.charCodeAt(start) === 32)
      return undefined;
    cells.push((isQuoted ? text.slice(start + 1, end - 1) : text.slice(start, end)).trim());
    start = end + 1;
  }
  return cells;
}

const parsers = new Map<string, Papa.Parser>();

function splitQuoted(text: string, separator: string): { cells: string[]; fault?: string } {
  if (separator === BLANKS)
    return splitQuoted(
      text.trim().replace(/("[^"]*")|\s+/g, (_, quoted) => quoted ?? '\t'),
      '\t',
    );
  const cells = splitSimplyQuoted(text, separator);
  if (cells) return { cells };
  let parser = parsers.get(separator);
  if (!parser) parsers.set(separator, (parser = new Papa.Parser({ delimiter: separator, newline: '\r\n' })));
  // The library takes a quote for text once a space stands before it.
  const tight = text.includes(' "') ? text.replace(/("[^"]*")|(?<=^|[,;\t|]) +(?=")/g, '$1') : text;
  const { data, errors } = parser.parse(tight.endsWith(' ') ? tight.trimEnd() : tight, 0, false) as Papa.ParseResult<
    string[]
  >;
  return { cells: (data[0] ?? ['']).map((cell) => cell.trim()), fault: errors[0]?.code };
}

interface HeaderCandidate {
  line: number;
  separator: string;
  cells: string[];
  keys: string[];
}

/** Every sniffer of a table asks about the same lines. */
const candidatesOfHead = new WeakMap<Head, HeaderCandidate[]>();

function headerCandidates(head: Head): HeaderCandidate[] {
  let candidates = candidatesOfHead.get(head);
  if (!candidates) {
    const isJson = /^\s*(\{\s*"|\[\s*[{["])/.test(head.text);
    candidates = head.lines.slice(0, isJson ? 0 : MAX_LINES_ABOVE).flatMap((text, i) =>
      SEPARATORS.filter((separator) => text.includes(separator) && !STARTS_WITH_NUMBER.test(text)).map((separator) => {
        const cells = splitRow(text, separator);
        return { line: i + 1, separator, cells, keys: cells.map(columnKey) };
      }),
    );
    candidatesOfHead.set(head, candidates);
  }
  return candidates;
}
