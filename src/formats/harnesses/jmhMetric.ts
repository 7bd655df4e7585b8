import type { Metric } from '../../model';
import type { StatId } from '../../protocol';
import { scaledMetric } from '../shared/resultUnits';

/** The metric for a mode or a profiler's key, and what turns a score into its unit. */
export function jmhMetric(key: string, scoreUnit: string): { metric: Metric; scale: number } {
  const { metric, scale } = scaledMetric(key, scoreUnit);
  // The collector's rates are costs, unlike other rates.
  return { metric: /(^|·)gc\./.test(key) ? { ...metric, better: 'lower' } : metric, scale };
}

/** `sample` mode lists its percentiles as secondary metrics, such as `p0.99`. Undefined for any other key. */
export function percentileIn(key: string): StatId | undefined {
  const share = /(?:^|[·:])p([01]\.\d+)$/.exec(key)?.[1];
  if (share === undefined) return undefined;
  const rank = Number(`${share}e2`);
  return rank === 0 ? 'min' : rank === 100 ? 'max' : `p${rank}`;
}
