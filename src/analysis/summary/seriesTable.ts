import type { StatId } from '../../protocol';
import type { Series } from '../select/series';
import { nameCell, statColumn } from '../seriesColumns';
import { defineTable, type Table, type TableColumn } from '../table';
import type { ViewContext } from '../view';
import { distributionColumns, reportedColumns, statsToShow, trimmedColumns } from './summaryColumns';

export interface SeriesTableShape {
  id: string;
  nameTitle: string;
  countTitle: string;
  usualStats: StatId[];
  /** Stand after the figures. */
  moreColumns?: TableColumn<Series>[];
}

/** A table with one row per series, in the order given, for counters and benchmark results. */
export function seriesTable(
  context: ViewContext,
  items: Series[],
  shape: SeriesTableShape,
): { table: Table; stats: StatId[] } {
  // Total is for calls: for any other series it would only repeat the sum.
  const stats = statsToShow(context, items, shape.usualStats).filter((id) => id !== 'total');
  const namesMetric =
    items.some(({ metric }) => metric !== items[0].metric) ||
    (items.length > 0 && !['value', 'time'].includes(items[0].metric));
  const metric: TableColumn<Series> = { id: 'metric', title: 'Metric', role: 'text', cell: (series) => series.metric };
  const table = defineTable<Series>({
    id: shape.id,
    items,
    key: (series) => series.key,
    columns: [
      { id: 'name', title: shape.nameTitle, role: 'name', cell: (series) => nameCell(series.subject) },
      ...(namesMetric ? [metric] : []),
      ...stats.map((id) => ({
        ...statColumn<Series>(id, (series) => series, stats),
        ...(id === 'count' && { title: shape.countTitle }),
      })),
      ...trimmedColumns(context),
      ...reportedColumns(items),
      ...distributionColumns(context, items),
      ...(shape.moreColumns ?? []),
    ],
    empty: context.matches ? 'Nothing matches the filter.' : 'Nothing was measured in this scope.',
  });
  return { table, stats };
}
