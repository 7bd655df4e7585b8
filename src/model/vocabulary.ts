// The spellings that every reader shares, so that runs from different producers match.
import type { Direction } from '../protocol';
import type { Metric } from './run';

export const DURATION: Metric = { metric: 'duration', unit: 'ns', better: 'lower' };
export const SELF: Metric = { metric: 'self', unit: 'ns', better: 'lower' };
export const SAMPLES: Metric = { metric: 'samples', unit: 'count' };
export const TIME: Metric = { metric: 'time', unit: 'ns', better: 'lower' };

/** Which way is better for a metric, going by its name and unit; undefined when they do not tell. */
export function directionOf(metric: string, unit: string): Direction | undefined {
  const words = `${metric} ${unit}`;
  if (unit === 'ns' || /alloc|\/op\b|miss|latency|error|fault/i.test(words)) return 'lower';
  if (/\/s(ec(ond)?)?\b|per_sec|\bops\b|flops?\b|thrpt|throughput|bandwidth|message_rate/i.test(words)) return 'higher';
  return unit === 'bytes' ? 'lower' : undefined;
}
