// Charts of how the values of a series are spread. Several series, as in a comparison, are overlaid.
import type { ChartBlock, Plot, StatId, Tone } from '../../protocol';
import { binEdge, type Binning, binningFor, histogram } from '../../stats/histogram';
import type { Series } from '../select/series';
import { valueNoun } from '../seriesColumns';

export interface Drawn {
  series: Series;
  label: string;
  tone?: Tone;
}

const MOST_BINS = 60;
const CURVE_POINTS_PER_NINE = 24;

/** Bins that cover every one of the series. */
export function binningOf(all: Series[], count: number): Binning {
  const min = all.reduce((least, series) => Math.min(least, series.stat('min') ?? Infinity), Infinity);
  const max = all.reduce((most, series) => Math.max(most, series.stat('max') ?? -Infinity), -Infinity);
  if (min !== 0) return binningFor(min, max, count);
  const leastPositive = all.reduce((least, series) => Math.min(least, leastPositiveOf(series)), Infinity);
  // Only a time of 0 is "too short to measure" and belongs in the lowest bin of a log scale; a count of 0 is a value.
  return binningFor(min, max, count, all[0].unit === 'ns' && leastPositive < Infinity ? leastPositive : 0);
}

function leastPositiveOf(series: Series): number {
  const min = series.stat('min') ?? Infinity;
  if (min > 0) return min;
  const values = series.borrowValues();
  let least = Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] > 0 && values[i] < least) least = values[i];
  return least;
}

/** Every series must have values. */
export function histogramChart(drawn: Drawn[], marked: StatId[]): ChartBlock {
  const [{ series: first }] = drawn;
  const most = Math.max(...drawn.map(({ series }) => series.stat('count') ?? 0));
  const binning = binningOf(
    drawn.map(({ series }) => series),
    Math.min(MOST_BINS, Math.max(10, 2 * Math.ceil(Math.sqrt(most)))),
  );
  const plots = drawn.map(({ series, label, tone }): Plot => {
    const points = histogram(series.borrowValues(), binning).map((y, bin) => ({
      x: binEdge(binning, bin),
      xEnd: binEdge(binning, bin + 1),
      y,
    }));
    return { label, tone, style: 'bars', points: points.filter(({ y }) => y > 0) };
  });
  const noun = valueNoun(first);
  return {
    kind: 'chart',
    id: 'histogram',
    title: first.grain === 'call' ? `Calls by ${metricNoun(first)}` : 'Distribution',
    x: { unit: first.unit, scale: binning.log ? 'log' : 'linear' },
    // A log count keeps a rare slow mode visible beside the peak.
    y: { title: noun, unit: 'count', scale: most > 100 ? 'log' : 'linear' },
    plots,
    markers: drawn.flatMap(({ series, tone }) =>
      marked.flatMap((id) => {
        const x = series.stat(id);
        return x === undefined ? [] : [{ x, label: id, tone }];
      }),
    ),
  };
}

/** Runs out to p99.9, and further as far as the values reach. Every series must have values. */
export function percentileChart(drawn: Drawn[]): ChartBlock {
  const most = Math.max(...drawn.map(({ series }) => series.stat('count') ?? 0));
  const nines = Math.max(most >= 100 ? 3 : 2, Math.log10(most));
  const steps = Math.ceil(nines * CURVE_POINTS_PER_NINE);
  const percents = Array.from({ length: steps + 1 }, (_, step) =>
    Number((100 - 100 * 10 ** ((-nines * step) / steps)).toFixed(9)),
  );
  const positive = drawn.every(({ series }) => (series.stat('min') ?? 0) > 0);
  return {
    kind: 'chart',
    id: 'percentiles',
    title: 'Percentiles',
    x: { unit: '', scale: 'percentile' },
    y: { unit: drawn[0].series.unit, scale: positive ? 'log' : 'linear' },
    plots: drawn.map(({ series, label, tone }) => {
      const values = series.stat('count') ? series.percentiles(percents) : [];
      return { label, tone, style: 'line', points: percents.map((x, i) => ({ x, y: values[i] ?? null })) };
    }),
  };
}

/** "duration", "self time", or the metric's own name. */
export function metricNoun({ metric }: Pick<Series, 'metric'>): string {
  return metric === 'self' ? 'self time' : metric;
}
