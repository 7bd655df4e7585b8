/* eslint-disable @typescript-eslint/no-require-imports -- loading on first use takes a tenth off a small command */
import type Cdf from '@stdlib/stats-base-dists-t-cdf';
import type Quantile from '@stdlib/stats-base-dists-t-quantile';

const cdf = (t: number, degrees: number): number =>
  (require('@stdlib/stats-base-dists-t-cdf') as typeof Cdf)(t, degrees);
const quantile = (p: number, degrees: number): number =>
  (require('@stdlib/stats-base-dists-t-quantile') as typeof Quantile)(p, degrees);

/** The t for a two-sided interval at `confidence` percent. */
export function studentT(confidence: number, degreesOfFreedom: number): number {
  return quantile(0.5 + confidence / 200, degreesOfFreedom);
}

/** The two-sided p-value of a t statistic. */
export function studentP(t: number, degreesOfFreedom: number): number {
  return 2 * cdf(-Math.abs(t), degreesOfFreedom);
}
