// perf stat -x SEPARATOR, which is also what the Graviton runbook appends to its stats.csv.
import { eventMeaning } from '../../../model/counters/eventMeanings';
import { UserError } from '../../../protocol';
import { SEPARATORS, splitRow } from '../../shared/delimited';
import type { FileFormat } from '../../shared/format';
import type { RunBuilder } from '../../shared/runBuilder';
import { METRIC_ONLY, unreadableRow } from './caveats';
import { Counts } from './counts';
import { type CsvRow, parseCsvRow } from './csvRow';
import { CsvScanner } from './csvScanner';
import { STARTED_ON } from './row';
import type { LineReader } from './scanner';

/** What stands between a runtime and its share, whatever string the user chose. */
const SEPARATOR_BEFORE_SHARE = /\d([^\w\n.]{1,8})\d{1,3}[.,]\d\d(?:\1|$)/;
const STAMP = /^ *\d+\.\d{9}/;
/** perf's rows have an empty field, a time in ms, or a placeholder. */
const WORTH_PARSING =
  /\d([^\w\s.]|[\t ])\1[a-z]|\d[^\w.]{1,8}(msec|ns|Joules)\W|<not |\d\W{2,16}(cycles|instructions|page-faults)|"",/i;
const SNIFFED_LINES = 400;

export const perfStatCsv: FileFormat = {
  id: 'perf-stat-csv',
  title: 'perf stat -x output',

  sniff({ text, lines }) {
    if (/^ +time[,;|\t].*\r?\n +\d+\.\d{9}[,;|\t]/m.test(text)) return 2;
    if (!WORTH_PARSING.test(text)) return 0;
    const candidates = lines.filter((line) => WORTH_PARSING.test(line) || STAMP.test(line)).slice(0, SNIFFED_LINES);
    let unknown = 0;
    for (const line of candidates) {
      const row = firstRow(line)?.row;
      if (row?.isWhole && isKnown(row)) return 3;
      if (row && (++unknown >= 2 || lines.length <= 2)) return 2;
    }
    return 0;
  },

  async read(input, out) {
    const counts = new Counts(out, input.source.size);
    const reader = new CsvLines(counts, out);
    // Known from the start, so that damage to the very first rows is noticed too.
    for (const line of input.head.lines) reader.separator ??= firstRow(line)?.separator;
    await new CsvScanner(counts, reader).read(input);
    if (counts.isEmpty) throw new UserError(METRIC_ONLY);
    counts.finish();
  },
};

class CsvLines implements LineReader {
  separator?: string;
  private rowsAreWhole = false;

  constructor(
    private readonly counts: Counts,
    private readonly out: RunBuilder,
  ) {}

  read(line: string, number: number, ended: boolean): ReturnType<LineReader['read']> {
    if (line.includes(STARTED_ON)) return void this.counts.startInvocation();
    this.separator ??= firstRow(line)?.separator;
    if (this.separator === undefined) return undefined;
    const row = parseCsvRow(line, this.separator) ?? rowAfterOutput(line, this.separator);
    const shareIsCut = !ended && row?.running !== 100 && /[\d.]$/.test(line) && !SEPARATOR_BEFORE_SHARE.test(line);
    if (row && !shareIsCut && (row.isWhole || (!this.rowsAreWhole && isKnown(row)))) {
      this.rowsAreWhole ||= row.isWhole;
      if (row.isTotal) return void this.counts.skipTotal(number);
      const added = this.counts.add(row, number);
      return added && { ...added, row };
    }
    if (isDamagedRow(line, this.separator, row, ended)) unreadableRow(this.out, number, ended);
    return undefined;
  }
}

/** Whether a line that gave no whole row was meant to be one, unlike log text and the rows of a metric alone. */
function isDamagedRow(line: string, separator: string, part: CsvRow | undefined, ended: boolean): boolean {
  if (!ended && /^\s*[\d<]/.test(line) && (line.includes(separator) || /^[\s\d.]+$/.test(line))) return true;
  if (line.length > 4000 || (ended && line.includes(separator.repeat(3)))) return false;
  if (part) return part.time !== undefined || part.label.unit === '' || isKnown(part);
  return (
    STAMP.test(line) ||
    splitRow(line, separator)
      .slice(1, -2)
      .some((field) => eventMeaning(field) && /\D100\b|\d[.,]\d\d\b/.test(line))
  );
}

function isKnown({ label, value }: CsvRow): boolean {
  return typeof value === 'string' || eventMeaning(label.event) !== undefined || /^group\d+-/.test(label.event);
}

/** The row and separator of a line that is surely perf's, and not just any table's. */
function firstRow(line: string): { row: CsvRow; separator: string } | undefined {
  for (const separator of [...SEPARATORS, SEPARATOR_BEFORE_SHARE.exec(line)?.[1]]) {
    const row = separator && line.includes(separator) ? parseCsvRow(line, separator) : undefined;
    if (!row || !separator) continue;
    const hasShare = row.isWhole && SEPARATOR_BEFORE_SHARE.test(line);
    const isPlainCount = row.label.unit === '' && line.includes(separator + separator + row.label.event);
    const isSure = isKnown(row)
      ? row.isWhole || isPlainCount || row.label.unit === 'msec'
      : hasShare && (isPlainCount || STAMP.test(line));
    if (isSure) return { row, separator };
  }
  return undefined;
}

/** An interval's row may follow a logger's prefix, or program output that had no line end. */
function rowAfterOutput(line: string, separator: string): CsvRow | undefined {
  const start = line.search(/(?<= )\d{1,9}\.\d{9}/);
  const row = start > 0 ? parseCsvRow(line.slice(start), separator) : undefined;
  return row?.isWhole && row.time !== undefined ? row : undefined;
}
