import type { ChartBlock, Plot, Point } from '../../protocol';
import { percentiles } from '../../stats/percentiles';
import type { Series } from '../select/series';
import { type Drawn, metricNoun } from './distribution';

/** Up to this many values are drawn one by one. More are binned, and each bin shows its whole range. */
const MOST_POINTS = 1500;
const BINS = 240;

/** The values of a series with when each was measured: its time, or else its place in the order of the input. */
export function timedValues(series: Series): { at: Float64Array; values: Float64Array; timed: boolean } {
  const timed = series.parts.every(({ source, rows }) => source.dataset.at || rows.length === 0);
  const at = new Float64Array(series.stat('count') ?? 0);
  const values = new Float64Array(at.length);
  let count = 0;
  for (const { source, rows, values: column } of series.parts) {
    const { at: times, sumOnly } = source.dataset;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      if (Number.isNaN(column[row]) || sumOnly?.[row]) continue;
      at[count] = timed && times ? times[row] : count + 1;
      values[count++] = column[row];
    }
  }
  return { at, values, timed };
}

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
  const first = at.reduce((a, b) => Math.min(a, b));
  const width = (at.reduce((a, b) => Math.max(a, b)) - first) / BINS || 1;
  const binOf = (i: number): number => Math.min(BINS - 1, Math.floor((at[i] - first) / width));
  const starts = new Uint32Array(BINS + 1);
  for (let i = 0; i < at.length; i++) starts[binOf(i) + 1]++;
  for (let bin = 0; bin < BINS; bin++) starts[bin + 1] += starts[bin];
  const next = starts.slice();
  const grouped = new Float64Array(values.length);
  for (let i = 0; i < at.length; i++) grouped[next[binOf(i)]++] = values[i];
  return Array.from({ length: BINS }, (_, bin) => {
    const x = first + (bin + 0.5) * width;
    if (starts[bin] === starts[bin + 1]) return { x, y: null };
    const [low, y, high] = percentiles(grouped.subarray(starts[bin], starts[bin + 1]), [0, 50, 100]);
    return { x, y, low, high };
  });
}
