import type { SourceHint, StatId } from '../../protocol';
import { valuesNeededFor } from '../../stats/percentiles';
import { CALL_METRICS, groupByControls, metricControl } from '../controls';
import type { Series } from '../select/series';
import { nameCell, statCell, statColumn } from '../seriesColumns';
import { defineTable, type TableColumn } from '../table';
import type { View, ViewContext } from '../view';
import { summaryFindings, takesLong, whyBlocks } from '../why';
import { seriesDetail } from './seriesDetail';
import { seriesJson } from './seriesJson';
import { distributionColumns, reportedColumns, statsToShow, trimmedColumns } from './summaryColumns';

const USUAL_STATS: StatId[] = ['count', 'total', 'p50', 'p90', 'p95', 'p99', 'max'];
const HOVER_STATS: StatId[] = ['count', 'total', 'min', 'mean', 'p50', 'p90', 'p95', 'p99', 'max'];

function metricOf({ query }: ViewContext): string {
  return query.metric === 'self' ? 'self' : 'duration';
}

/** One series per function: its self time or its duration, for which a report's only figure may stand in. */
function functionsOf(context: ViewContext, metric = metricOf(context)): Series[] {
  const [side] = context.sides;
  const isCall = ({ grain }: Series): boolean => grain === 'call';
  const isChosen = (series: Series): boolean => isCall(series) && series.metric === metric;
  return side.memo(`functions ${metric}`, () => {
    const functions: Series[] = [];
    for (let id = 0; id < side.subjects.length; id++) {
      const all = side.seriesOf(id);
      const series = all.find(isChosen) ?? (metric === 'duration' ? all.find(isCall) : undefined);
      if (series) functions.push(series);
    }
    return functions;
  });
}

function columnsFor(context: ViewContext, stats: StatId[]): TableColumn<Series>[] {
  const [side] = context.sides;
  const sibling = (metric: string) => (series: Series) =>
    series.metric === metric ? series : side.sibling(series, metric);
  const self: TableColumn<Series> = {
    ...statColumn('sum', sibling('self')),
    id: 'self',
    title: 'Self',
    help: 'Time in the function’s own code, without the functions that it calls.',
  };
  return stats.flatMap((id) => {
    if (id === 'total') return [statColumn(id, sibling('duration')), self];
    const column = statColumn<Series>(id, (series) => series, stats);
    return id === 'count' ? { ...column, title: 'Calls', help: 'How many calls ended.' } : column;
  });
}

function hintOf(series: Series): SourceHint {
  const { count, p50, p99, mean } = series.figures(['count', 'p50', 'p99', 'mean']);
  const hasTail = (count ?? 0) >= valuesNeededFor(99);
  const times = Object.entries(p50 === undefined ? { mean } : hasTail ? { p50, p99 } : { p50 });
  return {
    name: series.name,
    key: series.key,
    code: series.subject.code,
    summary: [
      ...(count === undefined ? [] : [{ value: count, unit: 'count' }, count === 1 ? ' call' : ' calls']),
      ...times.flatMap(([id, value]) => (value === undefined ? [] : [` · ${id} `, { value, unit: series.unit }])),
    ],
    figures: HOVER_STATS.flatMap((id) => {
      const cell = statCell(series, id);
      if (typeof cell === 'string' || !('value' in cell)) return [];
      return {
        label: id === 'count' ? 'calls' : id,
        value: [{ value: cell.value, unit: cell.unit }, cell.weak ? ' (too few calls)' : ''],
      };
    }),
  };
}

const NAME_TITLES: Record<string, string> = { name: 'Function', category: 'Category', thread: 'Thread' };

/** The title of the name column, which follows the grouping. */
export function nameTitle({ query }: ViewContext): string {
  const { groupBy = 'name' } = query.scope;
  return NAME_TITLES[groupBy] ?? groupBy.slice('arg:'.length);
}

export function groupsByName({ query }: ViewContext): boolean {
  return (query.scope.groupBy ?? 'name') === 'name';
}

export const functionsView: View = {
  id: 'functions',
  title: 'Functions',
  available: ({ sides }) => sides.length === 1 && sides[0].has('call'),
  findings: summaryFindings,

  build(context) {
    const [side] = context.sides;
    const all = functionsOf(context);
    const items = context.matches ? all.filter(context.matches) : all;
    const stats = statsToShow(context, all, USUAL_STATS);
    const table = defineTable<Series>({
      id: 'functions',
      functions: groupsByName(context),
      items,
      key: (series) => series.key,
      columns: [
        { id: 'name', title: nameTitle(context), role: 'name', cell: (series) => nameCell(series.subject) },
        ...columnsFor(context, stats),
        ...trimmedColumns(context),
        ...reportedColumns(items),
        ...distributionColumns(context, all, all),
      ],
      defaultSort: { column: stats.includes('total') ? 'total' : stats[0], descending: true },
      empty: context.matches ? 'No function matches the filter.' : 'No calls are in this scope.',
    });
    const hasSelf = metricOf(context) === 'self' ? all.length > 0 : all.some((series) => side.sibling(series, 'self'));
    return {
      blocks: [table],
      stats,
      filterLabel: 'Filter functions',
      controls: [...groupByControls(context), ...(hasSelf ? [metricControl(context, CALL_METRICS)] : [])],
      notes: metricOf(context) === 'self' ? [['Percentiles are of self time.']] : [],
    };
  },

  detail(context, key) {
    const series = context.sides[0].find(key, metricOf(context)) ?? context.sides[0].find(key);
    if (!series) return undefined;
    const isBrief = !!context.query.choices?.brief && takesLong(context);
    const detail = seriesDetail(series, groupsByName(context), isBrief);
    if (isBrief) return { ...detail, partial: true };
    const [histogram, curve, ...rest] = detail.blocks;
    // The answer to "why" belongs on the first screen, ahead of the last chart.
    return { ...detail, blocks: [histogram, ...(curve ? [curve] : []), ...whyBlocks(context, series), ...rest] };
  },

  json({ sides: [side], matches, query }) {
    const calls = side.series(matches).filter(({ grain }) => grain === 'call');
    const all = [
      ...calls.filter(({ metric }) => metric !== 'self'),
      ...calls.filter(({ metric }) => metric === 'self'),
    ];
    return { series: all.map((series) => seriesJson(series, query.options)) };
  },

  hints: (context) =>
    functionsOf(context, 'duration')
      .filter((series) => !series.subject.kind && (context.matches?.(series) ?? true))
      .map(hintOf),
};
