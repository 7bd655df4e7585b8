import type { Sentence, StatId } from '../../protocol';
import { acrossLanesControls } from '../controls';
import type { Series } from '../select/series';
import { seriesJson } from '../summary/seriesJson';
import { seriesTable } from '../summary/seriesTable';
import type { View, ViewContext } from '../view';
import { summaryFindings } from '../why';
import { resultDetail } from './resultDetail';
import { ALL_METRICS, chosenMetric, metricControls, resultsOf, strayMetricNotes } from './results';
import { trimControls } from './trimControls';

/** A tail percentile joins the columns once some result has the values to support it. */
const TAILS: [StatId, valuesNeeded: number][] = [
  ['p90', 30],
  ['p99', 100],
];

const mostValuesIn = (items: Series[]): number =>
  items.reduce(
    (most, { parts }) =>
      Math.max(
        most,
        parts.reduce((sum, { rows }) => sum + rows.length, 0),
      ),
    0,
  );

function usualStats(mostValues: number): StatId[] {
  const tails = TAILS.filter(([, needed]) => mostValues >= needed).map(([id]) => id);
  return mostValues === 1 ? ['count', 'mean'] : ['count', 'p50', ...tails, 'mean', 'stddev', 'min', 'max'];
}

function notesOf(context: ViewContext, items: Series[]): Sentence[] {
  const { scope, options } = context.query;
  const notes = strayMetricNotes(context);
  const slowest = context.sides[0].runs.find(
    ({ datasets, lanes }) =>
      lanes.length > 1 &&
      datasets.some(({ tick, acrossLanes }) => tick && (scope.acrossLanes ?? acrossLanes) === 'max'),
  );
  if (slowest && scope.groupBy !== 'thread')
    notes.push([`Each run counts with the time of its slowest ${slowest.lanes[0].kind}.`]);
  if (options.trim && items.some(({ hasValues }) => hasValues)) {
    notes.push([
      `The interval is of the mean after trimming ${options.trim}% at each end. It treats the rest as a plain sample, ` +
        'so it is too narrow to tell two results apart by. The other figures are untrimmed.',
    ]);
  }
  return notes;
}

export const resultsView: View = {
  id: 'results',
  title: 'Results',
  available: ({ sides }) => sides.length === 1 && sides[0].has('trial'),
  findings: summaryFindings,

  build(context) {
    const { sides, query, matches } = context;
    // The command line has no drop-down to find the other metrics in.
    const showsAll = query.metric === ALL_METRICS || query.view === 'summary';
    const items = resultsOf(sides[0], chosenMetric(context) ?? (showsAll ? ALL_METRICS : undefined), matches);
    const mostValues = mostValuesIn(items);
    const { table, stats } = seriesTable(context, items, {
      id: 'results',
      nameTitle: 'Benchmark',
      countTitle: 'Repetitions',
      usualStats: usualStats(mostValues),
    });
    const hasSpread = mostValues > 1 || query.options.trim !== undefined;
    return {
      blocks: [table],
      stats,
      filterLabel: 'Filter results',
      notes: notesOf(context, items),
      controls: [
        ...metricControls(context, true),
        ...acrossLanesControls(context),
        ...(hasSpread ? trimControls(context) : []),
      ],
    };
  },

  detail(context, key) {
    const series = context.sides[0].find(key);
    return series && resultDetail(context, series);
  },

  json: (context) => ({
    series: resultsOf(context.sides[0], chosenMetric(context) ?? ALL_METRICS, context.matches).map((series) =>
      seriesJson(series, context.query.options),
    ),
  }),
};
