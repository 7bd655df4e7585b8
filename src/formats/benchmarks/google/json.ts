import { nanosecondsIn } from '../../../protocol';
import type { FileFormat } from '../../shared/format';
import { finiteNumber, type Json, readJson } from '../../shared/json';
import { noteUnreadable } from '../../shared/resultProblems';
import type { RunBuilder } from '../../shared/runBuilder';
import { CPU_TIME, GoogleResults, REAL_TIME, type ResultRow } from './results';

const NOT_COUNTERS = new Set([
  'name',
  'run_name',
  'run_type',
  'time_unit',
  'label',
  'family_index',
  'per_family_instance_index',
  'repetitions',
  'repetition_index',
  'threads',
  'iterations',
  'real_time',
  'cpu_time',
]);

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Reads the raw members: a big file has hundreds of thousands of them. */
function addEntry({ value, line }: Json, results: GoogleResults, out: RunBuilder): void {
  const entry = (value ?? {}) as Record<string, unknown>;
  const fullName = textOf(entry.name);
  const runName = textOf(entry.run_name);
  const name = runName ?? fullName;
  if (name === undefined) return noteUnreadable(out, line);
  if (entry.error_occurred === true) return results.fail(name, textOf(entry.error_message) ?? '', line);
  if (entry.skipped === true) return results.skip(name, textOf(entry.skip_message) ?? '', line);
  if ('big_o' in entry || 'rms' in entry) return;

  const { time_unit: unit = 'ns' } = entry;
  const scale = unit === 'ns' ? 1 : (nanosecondsIn(textOf(unit) ?? '') ?? NaN);
  const aggregate = entry.run_type === 'iteration' ? '' : runName && textOf(entry.aggregate_name);
  const row: ResultRow = {
    name: aggregate === undefined ? (fullName ?? name) : name,
    line,
    aggregate,
    iterations: finiteNumber(entry.iterations),
    metrics: [REAL_TIME, CPU_TIME],
    values: [finiteNumber(entry.real_time) * scale, finiteNumber(entry.cpu_time) * scale],
  };
  if (!aggregate && Number.isNaN(row.values[0]) && (Number.isNaN(row.values[1]) || 'real_time' in entry))
    return noteUnreadable(out, line);
  for (const key in entry) {
    const counter = NOT_COUNTERS.has(key) ? NaN : finiteNumber(entry[key]);
    if (Number.isNaN(counter)) continue;
    row.metrics.push(results.counter(key));
    row.values.push(counter);
  }
  results.add(row);
}

export const googleJson: FileFormat = {
  id: 'gbench',
  title: 'Google Benchmark JSON',
  sniff: ({ text }) =>
    /"benchmarks"\s*:\s*\[/.test(text) && /"(real_time|cpu_time|mhz_per_cpu)"\s*:/.test(text) ? 3 : 0,

  async read(input, out) {
    const results = new GoogleResults(out);
    for (const document of await readJson(input, out))
      for (const entry of document.get('benchmarks').items()) addEntry(entry, results, out);
    results.finish();
  },
};
