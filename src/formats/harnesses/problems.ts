// What goes wrong alike in every harness's results.
import type { RunBuilder } from '../shared/runBuilder';

/** Reports the entries of a list of measurements that are no numbers. */
export function noteGaps(out: RunBuilder, values: number[], line?: number): void {
  const gaps = values.reduce((count, value) => count + +!Number.isFinite(value), 0);
  if (gaps > 0)
    out.problem('value-unreadable', 'loss', '{n} {value is|values are} not a number, and left out.', line, gaps);
}

export function noteUnreadable(out: RunBuilder, line?: number): void {
  out.problem('result-unreadable', 'loss', '{n} {result|results} could not be read and {is|are} left out.', line);
}

const MOST_NAMES = 6;
const namesNoted = new WeakMap<RunBuilder, Set<string>>();

/** The names that have gone wrong so far, since all of a run's problems with one code share a message. */
export function withEarlierNames(out: RunBuilder, name: string): string {
  const names = namesNoted.get(out) ?? new Set();
  namesNoted.set(out, names);
  if (names.size <= MOST_NAMES) names.add(name);
  return [...names].map((each, i) => (i < MOST_NAMES ? each : 'and more')).join(', ');
}

export function noteFailure(out: RunBuilder, name: string, line?: number): void {
  out.problem('benchmark-failed', 'loss', `{n} {benchmark|benchmarks} failed: ${withEarlierNames(out, name)}.`, line);
}
