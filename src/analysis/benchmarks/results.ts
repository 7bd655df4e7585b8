// Which benchmark results a view shows.
import type { Control, Sentence } from '../../protocol';
import { control } from '../controls';
import type { NameTest, Selection } from '../select/selection';
import type { Series } from '../select/series';
import type { ViewContext } from '../view';

/** Values of the metric control that no metric is called. */
const MAIN_METRIC = '(main)';
export const ALL_METRICS = '(all)';

export function metricsOf(side: Selection): string[] {
  return side.memo('benchmark metrics', () => [...new Set(resultsOf(side, ALL_METRICS).map(({ metric }) => metric))]);
}

/** The query's metric if these results have it. */
export function chosenMetric({ sides: [side], query }: ViewContext): string | undefined {
  return metricsOf(side).find((metric) => metric === query.metric);
}

/** The main metric of a benchmark is the one that its producer puts first. */
export function resultsOf(side: Selection, metric = MAIN_METRIC, matches?: NameTest): Series[] {
  return side.subjects.flatMap((subject, id) => {
    const all = side.seriesOf(id).filter(({ grain }) => grain === 'trial');
    if (all.length === 0 || (matches && !matches(subject))) return [];
    const wanted = metric === MAIN_METRIC ? all[0].metric : metric;
    return metric === ALL_METRICS ? all : all.filter((series) => series.metric === wanted);
  });
}

/** For a table, which has room for every metric. */
export function shownResults(context: ViewContext): Series[] {
  return resultsOf(context.sides[0], chosenMetric(context) ?? ALL_METRICS, context.matches);
}

/** Nothing when there is only one metric. `usual` is what the view shows until one is chosen. */
export function metricControls({ sides: [side], query }: ViewContext, usual = MAIN_METRIC): Control[] {
  const metrics = metricsOf(side);
  if (metrics.length < 2) return [];
  const mains = usual === MAIN_METRIC ? [...new Set(resultsOf(side).map(({ metric }) => metric))] : [];
  const onlyMain = mains.length === 1 ? mains[0] : undefined;
  const choices: [string, string][] = [
    [usual, onlyMain ?? (usual === MAIN_METRIC ? 'Main metric of each' : 'All metrics')],
    ...metrics.filter((metric) => metric !== onlyMain).map((metric): [string, string] => [metric, metric]),
  ];
  return [
    control('metric', 'Metric', query.metric, choices, (metric) => ({ metric: metric === usual ? null : metric })),
  ];
}

/** Says so when the query asks for a metric that nothing here has. */
export function strayMetricNotes(context: ViewContext): Sentence[] {
  const { metric } = context.query;
  const [side] = context.sides;
  if (!metric || side.series().some((series) => series.metric === metric)) return [];
  return [
    ['There is no metric ', { text: metric, code: true }, `. There are: ${metricsOf(side).slice(0, 20).join(', ')}.`],
  ];
}

/** The one figure that stands for a result: its median, or its mean where the input gives no median. */
export function centreOf(series: Series): number | undefined {
  return series.stat('p50') ?? series.stat('mean');
}
