import type { ChartBlock, Plot, Point } from '../../protocol';
import { extentOf } from '../../stats/moments';
import { percentiles } from '../../stats/percentiles';
import { timedValues } from '../select/timedValues';
import { type Drawn, metricNoun } from './distribution';

/** Up to this many values are drawn one by one. More are binned, and each bin shows its whole range. */
const MOST_POINTS = 1500;
const BINS = 240;

/** The series must have values. */
export function overTimeChart({ series, label, tone }: Drawn): ChartBlock {
  const { at, values, timed } = timedValues(series);
  const plots: Plot[] = [];
  if (values.length <= MOST_POINTS) {
    const isOneTrack = series.grain === 'interval' && at.every((time, i) => i === 0 || time > at[i - 1]);
    const points = Array.from(values, (y, i) => ({ x: at[i], y }));
    plots.push({ label, tone, style: isOneTrack && values.length > 1 ? 'line' : 'points', points });
  } else {
    const points = binned(at, values);
    plots.push({ label: 'min to max', tone, style: 'band', points });
    plots.push({ label: 'median', tone, style: 'line', points: points.map(({ x, y }) => ({ x, y })) });
  }
  const [min = 0, max = 0] = [series.stat('min'), series.stat('max')];
  const noun = metricNoun(series);
  return {
    kind: 'chart',
    id: 'overTime',
    title: timed ? `${noun[0].toUpperCase()}${noun.slice(1)} over time` : 'Each value, in order',
    x: { unit: timed ? 'ns' : 'count', scale: 'linear' },
    y: { unit: series.unit, scale: min > 0 && max > 20 * min ? 'log' : 'linear' },
    plots,
  };
}

function binned(at: Float64Array, values: Float64Array): Point[] {
  const { min: first, max: last } = extentOf(at);
  const width = (last - first) / BINS || 1;
  const starts = new Uint32Array(BINS + 1);
  const bins = binsOf(at, first, width, starts);
  for (let bin = 0; bin < BINS; bin++) starts[bin + 1] += starts[bin];
  // The times are no longer needed, and fresh memory is slow.
  const grouped = at;
  scatter(values, bins, starts.slice(), grouped);
  return Array.from({ length: BINS }, (_, bin) => {
    const x = first + (bin + 0.5) * width;
    if (starts[bin] === starts[bin + 1]) return { x, y: null };
    const inside = grouped.subarray(starts[bin], starts[bin + 1]);
    const { min: low, max: high } = extentOf(inside);
    return { x, y: percentiles(inside, [50])[0], low, high };
  });
}

/** Counts each bin in the entry of `counts` after its own. */
function binsOf(at: Float64Array, first: number, width: number, counts: Uint32Array): Uint8Array {
  const bins = new Uint8Array(at.length);
  for (let i = 0; i < at.length; i++) counts[(bins[i] = Math.min(BINS - 1, ((at[i] - first) / width) | 0)) + 1]++;
  return bins;
}

function scatter(values: Float64Array, bins: Uint8Array, next: Uint32Array, into: Float64Array): void {
  for (let i = 0; i < values.length; i++) into[next[bins[i]]++] = values[i];
}
