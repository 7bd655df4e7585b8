import { directionOf, type Metric } from '../../model';
import { nanosecondsIn } from '../../protocol';

/** The metric for a mode or a profiler's key, and what turns a score into its unit. */
export function jmhMetric(key: string, scoreUnit: string): { metric: Metric; scale: number } {
  const ns = nanosecondsIn(scoreUnit.replace(/\/op$/, ''));
  const unit = ns ? 'ns' : scoreUnit;
  // The collector's rates are costs, unlike other rates.
  const better = /(^|·)gc\./.test(key) ? 'lower' : directionOf(key, unit);
  return { metric: { metric: key, unit, better }, scale: ns ?? 1 };
}

/** `sample` mode lists its percentiles again as secondary metrics. */
export function repeatsPercentile(key: string): boolean {
  return /(^|[·:])p[01]\.\d+$/.test(key);
}
