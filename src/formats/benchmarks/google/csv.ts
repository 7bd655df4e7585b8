import { nanosecondsIn } from '../../../protocol';
import { type DelimitedTable, findTable } from '../../shared/delimited';
import type { FileFormat } from '../../shared/format';
import type { Head } from '../../shared/head';
import { parseNumber } from '../../shared/localeNumber';
import { cutShort, notThisFormat, unreadableRow } from '../faults';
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
      if (/^true$/i.test(cells[failed])) return results.leaveOut('failed', cells[name], cells[reason] ?? '', line);
      if (cells[reason] && !cells[real]) {
        return results.leaveOut(
          /^false$/i.test(cells[failed]) ? 'skipped' : 'failed',
          cells[name],
          cells[reason],
          line,
        );
      }
      // The first releases had no unit column, and only ns.
      const scale = unit < 0 ? 1 : (nanosecondsIn(cells[unit] ?? '') ?? NaN);
      const times = [real, cpu].map((column) => table.number(cells, column, line) * scale);
      if (!ended && cells.length < table.header.length) return cutShort(out, line);
      if (!cells[name] || times.some(Number.isNaN)) return unreadableRow(out, line);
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
