import { mean, stddev } from './moments';
import { studentT } from './student';

export interface Trimmed {
  kept: number;
  mean: number;
  min: number;
  max: number;
  /** The rest needs two kept values; the two relative figures are fractions, and need a mean other than 0. */
  stderr?: number;
  rse?: number;
  err?: number;
  ciLow?: number;
  ciHigh?: number;
  relErr?: number;
}

/** Drops floor(n × percent / 100) values at each end, then describes the rest as mpiperf does. Sorts `values`. */
export function trimmed(values: Float64Array, percent: number, confidence: number): Trimmed {
  const dropped = Math.floor((values.length * percent) / 100);
  const kept = values.sort().subarray(dropped, values.length - dropped);
  const centre = mean(kept);
  const figures: Trimmed = { kept: kept.length, mean: centre, min: kept[0], max: kept[kept.length - 1] };
  const spread = stddev(kept, centre);
  if (spread === undefined) return figures;
  const stderr = spread / Math.sqrt(kept.length);
  const err = studentT(confidence, kept.length - 1) * stderr;
  const relative = centre === 0 ? {} : { rse: stderr / Math.abs(centre), relErr: err / Math.abs(centre) };
  return { ...figures, stderr, err, ciLow: centre - err, ciHigh: centre + err, ...relative };
}
