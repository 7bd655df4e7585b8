// When a benchmark counts as noisy, for findings and for diagnostics in the editor.
import type { Series } from '../../select/series';

/** Twice the smallest change that a comparison reports by default. */
const NOISY_SPREAD = 0.1;
const FEWEST_REPETITIONS = 3;
/** More values than this are single calls or requests, whose spread is what was measured. */
export const MOST_REPETITIONS = 1000;

/** The standard deviation of a noisy benchmark as a share of its mean; undefined for any other series. */
export function noiseOf(series: Series): number | undefined {
  if (series.grain !== 'trial' || series.exact) return undefined;
  const count = series.stat('count') ?? FEWEST_REPETITIONS;
  if (count < FEWEST_REPETITIONS || count > MOST_REPETITIONS) return undefined;
  const { mean = 0, stddev = 0 } = series.figures(['mean', 'stddev']);
  return mean > 0 && stddev >= NOISY_SPREAD * mean ? stddev / mean : undefined;
}
