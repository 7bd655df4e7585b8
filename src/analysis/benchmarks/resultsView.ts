import type { Sentence, StatId } from '../../protocol';
import { acrossLanesControls } from '../controls';
import type { Series } from '../select/series';
import { seriesJson } from '../summary/seriesJson';
import { seriesTable } from '../summary/seriesTable';
import type { View, ViewContext } from '../view';
import { summaryFindings } from '../why';
import { MOST_REPETITIONS } from '../why/findings/noise';
import { resultDetail } from './resultDetail';
import { ALL_METRICS, metricControls, shownResults, strayMetricNotes } from './results';
import { trimControls } from './trimControls';

/** A tail percentile joins the columns once some result has the values to support it. */
const TAILS: [StatId, valuesNeeded: number][] = [
  ['p90', 30],
  ['p99', 100],
];

const valueCount = ({ parts }: Series): number => parts.reduce((sum, { rows }) => sum + rows.length, 0);

function usualStats(mostValues: number, isTrimmed: boolean): StatId[] {
  // The trimmed figures take seven columns of their own.
  if (isTrimmed) return ['count', 'p50', 'max'];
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
      `Intervals are of the mean after trimming ${options.trim}% at each end, which narrows them. Other figures are untrimmed.`,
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
    const items = shownResults(context);
    const mostValues = items.reduce((most, series) => Math.max(most, valueCount(series)), 0);
    const { table, stats } = seriesTable(context, items, {
      id: 'results',
      nameTitle: 'Benchmark',
      countTitle: mostValues > MOST_REPETITIONS ? 'Count' : 'Repetitions',
      usualStats: usualStats(mostValues, context.query.options.trim !== undefined),
    });
    const hasSpread = mostValues > 1 || context.query.options.trim !== undefined;
    return {
      blocks: [table],
      stats,
      filterLabel: 'Filter results',
      notes: notesOf(context, items),
      controls: [
        ...metricControls(context, ALL_METRICS),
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
    series: shownResults(context).map((series) => seriesJson(series, context.query.options)),
  }),
};
