import { nanosecondsIn } from '../../../protocol';
import { type DelimitedTable, findTable } from '../../shared/delimited';
import type { FileFormat } from '../../shared/format';
import type { Head } from '../../shared/head';
import { parseNumber } from '../../shared/localeNumber';
import { noteCutOff, notThisFormat, noteUnreadable } from '../../shared/resultProblems';
import { CPU_TIME, GoogleResults, REAL_TIME } from './results';

const REQUIRED = ['name', 'iterations', 'realtime', 'cputime'];
const NOT_COUNTERS = new Set([...REQUIRED, 'timeunit', 'label', 'erroroccurred', 'errormessage', '']);
const STANDARD_COUNTERS = new Map([
  ['bytespersecond', 'bytes_per_second'],
  ['itemspersecond', 'items_per_second'],
]);

function tableOf(head: Head): DelimitedTable | undefined {
  return findTable(head, (keys) => REQUIRED.every((key) => keys.includes(key)));
}

export const googleCsv: FileFormat = {
  id: 'gbench-csv',
  title: 'Google Benchmark CSV',
  sniff: (head) => (tableOf(head) ? 3 : 0),

  async read(input, out) {
    const table = tableOf(input.head);
    if (!table) throw notThisFormat('header with name, iterations, real_time and cpu_time');
    const results = new GoogleResults(out);
    const [name, iterations, real, cpu] = REQUIRED.map((key) => table.column(key));
    const [unit, failed, reason] = ['time_unit', 'error_occurred', 'error_message'].map((key) => table.column(key));
    const counters = table.keys.flatMap((key, column) => (NOT_COUNTERS.has(key) ? [] : column));
    const metrics = [
      REAL_TIME,
      CPU_TIME,
      ...counters.map((column) => results.counter(STANDARD_COUNTERS.get(table.keys[column]) ?? table.header[column])),
    ];
    await table.forEachRow(input, (cells, line, ended) => {
      if (/_(BigO|RMS)$/.test(cells[name]) || (cells.length < REQUIRED.length && ended)) return;
      const hasOnlyReason = cells[reason] && !cells[real];
      if (hasOnlyReason && /^false$/i.test(cells[failed])) return results.skip(cells[name], cells[reason], line);
      if (hasOnlyReason || /^true$/i.test(cells[failed])) return results.fail(cells[name], cells[reason] ?? '', line);
      // The first releases had no unit column, and only ns.
      const scale = unit < 0 ? 1 : (nanosecondsIn(cells[unit] ?? '') ?? NaN);
      const times = [real, cpu].map((column) => table.number(cells, column, line) * scale);
      if (!ended && cells.length < table.header.length) return noteCutOff(out, line);
      if (!cells[name] || times.some(Number.isNaN)) return noteUnreadable(out, line);
      results.add({
        name: cells[name],
        line,
        iterations: parseNumber(cells[iterations] ?? '', 'either'),
        metrics,
        values: [...times, ...counters.map((column) => table.number(cells, column, line))],
      });
    });
    results.finish();
  },
};
