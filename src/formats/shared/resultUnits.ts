import { directionOf, type Metric } from '../../model';
import { nanosecondsIn } from '../../protocol';

/** The ns in a unit of time. In a file of results, a bare `m` or `h` is as likely to mean something else. */
export function timeScale(unit: string): number | undefined {
  return /^[mh]$/i.test(unit) ? undefined : nanosecondsIn(unit.replace(/(\/op|\/iter|\/call|\.)$/i, ''));
}

/** A metric in a unit as the file spells it, and what to multiply its values by. `about` may hint at its direction. */
export function scaledMetric(metric: string, unit: string, about = metric): { metric: Metric; scale: number } {
  const scale = timeScale(unit);
  const kept = scale === undefined ? unit : 'ns';
  return { metric: { metric, unit: kept, better: directionOf(about, kept) }, scale: scale ?? 1 };
}
