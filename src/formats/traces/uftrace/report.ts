// The output of `uftrace report`, as a table or as CSV: uftrace's own figures, without the calls behind them.
import { DURATION, SELF } from '../../../model';
import { type Figures, UserError } from '../../../protocol';
import { columnKey, type DelimitedTable, findTable } from '../../shared/delimited';
import type { FileFormat } from '../../shared/format';
import type { Head } from '../../shared/head';
import type { Input } from '../../shared/input';
import type { RunBuilder } from '../../shared/runBuilder';
import { LineCursor } from '../lineCursor';
import { readPrintedTime } from './printedTime';

const FIGURE_COLUMN = /^(total|self)(time|avg|min|max)$/;
const FIGURES = { time: 'sum', avg: 'mean', min: 'min', max: 'max' } as const;
const TABLE_HEADER = /^\s*(?:(?:Total|Self) (?:time|avg|min|max|stdv)|Calls|Size)\b.* (Function|Task name)\b/;
const RULE = /^\s*={5,}(?: +={5,})+\s*$/;

export const uftraceReport: FileFormat = {
  id: 'uftrace-report',
  title: 'uftrace report',

  sniff(head) {
    if (ruleIndex(head) >= 0) return 3;
    return csvIn(head) ? 2 : 0;
  },

  async read(input, out) {
    const csv = csvIn(input.head);
    if (!csv) return readTable(input, out);
    const name = csv.column('function');
    await csv.forEachRow(input, (cells, line) => {
      const values = csv.keys.map((key, column) => (isRead(key) ? csv.number(cells, column, line) : NaN));
      // Names come last and are not quoted, whatever they hold.
      const parts = cells.slice(name, name === csv.keys.length - 1 ? undefined : name + 1);
      addRow(out, csv.keys, values, parts.filter(Boolean).join(', '), line);
    });
  },
};

/** Other profilers use the same titles for other units. Only uftrace puts # before the first. */
function csvIn(head: Head): DelimitedTable | undefined {
  const table = findTable(head, (keys) => keys.includes('function') && keys.some((key) => FIGURE_COLUMN.test(key)));
  return table?.header.some((title) => /^#(Total|Self|Calls|Size)/i.test(title)) ? table : undefined;
}

function isRead(key: string): boolean {
  return key === 'calls' || FIGURE_COLUMN.test(key);
}

/** Of the line of `=====` under the header. */
function ruleIndex({ lines }: Head): number {
  return lines.findIndex((line, i) => RULE.test(line) && TABLE_HEADER.test(headerAbove(lines, i)));
}

function headerAbove(lines: string[], rule: number): string {
  return lines[rule - 1] || (lines[rule - 2] ?? '');
}

async function readTable(input: Input, out: RunBuilder): Promise<void> {
  const { lines, text } = input.head;
  const rule = ruleIndex(input.head);
  if (rule < 0) throw new UserError('It lacks the header that `uftrace report` prints.', 'pickFormat');
  const header = headerAbove(lines, rule);
  if (header.includes('(diff)') || text.includes('# uftrace diff')) {
    throw new UserError('This is the output of `uftrace report --diff`. Compare the two recordings themselves.');
  }
  if (header.includes('Task name')) {
    throw new UserError('This report lists threads. Open the recording, or run `uftrace report` without --task.');
  }
  const keys = header.trim().split(/ {2,}/).map(columnKey);
  // A time of zero is printed as blanks, so only its place tells which column a value is in.
  const ends = [...lines[rule].matchAll(/=+/g)].map((run) => run.index + run[0].length).slice(0, -1);
  await input.forEachLine((line, number) => {
    if (number <= rule + 1 || !line.trim() || line === header || RULE.test(line)) return;
    const cells = ends.map((end, i) => line.slice(ends[i - 1] ?? 0, end).trim());
    const values = cells.map((cell, i) => {
      if (!FIGURE_COLUMN.test(keys[i])) return cell ? Number(cell) : NaN;
      return cell ? readPrintedTime(LineCursor.of(cell)) : 0;
    });
    addRow(out, keys, values, line.slice(ends.at(-1)).trim(), number);
  });
}

function addRow(out: RunBuilder, keys: string[], values: number[], label: string, line: number): void {
  if (!label || values.some((value, i) => Number.isNaN(value) && isRead(keys[i]))) {
    return out.problem(
      'bad-rows',
      'loss',
      '{n} {line is|lines are} not a whole row of the report and {is|are} skipped.',
      line,
    );
  }
  const [place = '', file, sourceLine] = / \[([^[\]]+):(\d+)\]$/.exec(label) ?? [];
  const name = label.slice(0, label.length - place.length);
  const subject = out.subject(name, '', {
    code: file ? { file, line: Number(sourceLine) } : undefined,
    kind: name.startsWith('linux:schedule') ? 'offCpu' : undefined,
  });
  out.foundAt(subject, line);
  const count = values[keys.indexOf('calls')];
  const figures: Record<string, Figures> = { total: { count }, self: { count } };
  keys.forEach((key, i) => {
    const [, side, figure] = FIGURE_COLUMN.exec(key) ?? [];
    if (side) figures[side][FIGURES[figure as keyof typeof FIGURES]] = values[i];
  });
  out.report('call', subject, DURATION, figures.total, 'the total counts recursion once');
  if (Object.keys(figures.self).length > 1) out.report('call', subject, SELF, figures.self);
}
