import cdf from '@stdlib/stats-base-dists-t-cdf';
import quantile from '@stdlib/stats-base-dists-t-quantile';

/** The t for a two-sided interval at `confidence` percent. */
export function studentT(confidence: number, degreesOfFreedom: number): number {
  return quantile(0.5 + confidence / 200, degreesOfFreedom);
}

/** The two-sided p-value of a t statistic. */
export function studentP(t: number, degreesOfFreedom: number): number {
  return 2 * cdf(-Math.abs(t), degreesOfFreedom);
}
