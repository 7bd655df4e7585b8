import { countedRanks, selectedRanks } from './ranks';

/** `linear` interpolates at (n − 1)p, as numpy does by default; `weibull` at (n + 1)p − 1, as ResultDatabase does. */
export type PercentileMethod = 'linear' | 'weibull';

/** Exact percentiles (0 to 100, in any order) of one or more values. Reorders `values`, which must hold no NaN. */
export function percentiles(
  values: Float64Array,
  wanted: readonly number[],
  method: PercentileMethod = 'linear',
): number[] {
  const last = values.length - 1;
  const ranks: number[] = [];
  for (const percent of wanted) {
    const position = positionOf(percent, last, method);
    ranks.push(Math.floor(position), Math.ceil(position));
  }
  const found = countedRanks(values, ranks) ?? selectedRanks(values, ranks);
  return wanted.map((percent, i) => {
    const position = positionOf(percent, last, method);
    return found[2 * i] + (found[2 * i + 1] - found[2 * i]) * (position - Math.floor(position));
  });
}

function positionOf(percent: number, last: number, method: PercentileMethod): number {
  const position = method === 'linear' ? (last * percent) / 100 : ((last + 2) * percent) / 100 - 1;
  return Math.min(Math.max(position, 0), last);
}

/** The median of one or more values, which it leaves as they are. */
export function median(values: ArrayLike<number>): number {
  return percentiles(new Float64Array(values), [50])[0];
}

/** How many values a percentile needs before at least one of them lies beyond it. */
export function valuesNeededFor(percent: number): number {
  const tail = Math.min(percent, 100 - percent);
  return tail === 0 || tail === 50 ? 1 : Math.round(100 / tail);
}
