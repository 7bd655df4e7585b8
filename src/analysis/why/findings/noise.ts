// When a benchmark counts as noisy, for findings and for diagnostics in the editor.
import type { Series } from '../../select/series';

/** Twice the smallest change that a comparison reports by default. */
const NOISY_SPREAD = 0.1;
const FEWEST_REPETITIONS = 3;

/** The standard deviation of a noisy benchmark as a share of its mean; undefined for any other series. */
export function noiseOf(series: Series): number | undefined {
  if (series.grain !== 'trial' || series.exact) return undefined;
  const { count = FEWEST_REPETITIONS, mean = 0, stddev = 0 } = series.figures(['count', 'mean', 'stddev']);
  return count >= FEWEST_REPETITIONS && mean > 0 && stddev >= NOISY_SPREAD * mean ? stddev / mean : undefined;
}
