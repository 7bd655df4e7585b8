import type { Run } from '../../../src/model';
import type { QueryPatch } from '../../../src/protocol';
import { summaryOf } from '../support';

/** By name: the count, the sum of durations, and the sum of self times. */
export function totalsOf(runs: Run | Run[], patch: QueryPatch = {}) {
  const { series, find } = summaryOf(runs, patch);
  const rows = series.filter(({ metric, count }) => metric === 'duration' && count !== 0);
  return Object.fromEntries(rows.map(({ name, count, sum }) => [name, [count, sum, find(name, 'self')?.sum]]));
}

/** By code, how often each problem was met. */
export const problemsOf = (run: Run) => Object.fromEntries(run.problems.map(({ code, count }) => [code, count]));

/** The values by which a function's calls were told apart. */
export const argumentsOf = (run: Run, name: string) =>
  run.subjects.filter((subject) => subject.name === name).flatMap(({ argument }) => argument ?? []);
