import type { JsonSeries, Options, StatId, TrimmedFigures } from '../../protocol';
import { trimmed } from '../../stats/trimmed';
import type { Series } from '../select/series';

const DEFAULT_STATS: StatId[] = [
  'count',
  'sum',
  'min',
  'max',
  'mean',
  'stddev',
  'geomean',
  'p10',
  'p50',
  'p90',
  'p95',
  'p99',
  'p99.9',
];

/** The figures that the JSON export gives of a series. */
export function exportedStats(series: Series, { stats }: Options): readonly StatId[] {
  return stats ?? (series.metric === 'duration' ? WITH_TOTAL : DEFAULT_STATS);
}

const WITH_TOTAL: StatId[] = [...DEFAULT_STATS, 'total'];

/** Undefined without a `trim` option, or without values. */
export function trimmedFigures(series: Series, { trim, confidence = 95 }: Options): TrimmedFigures | undefined {
  if (trim === undefined || !series.hasValues || !series.stat('count')) return undefined;
  return trimmed(series.borrowValues(), trim, confidence);
}

export function seriesJson(series: Series, options: Options): JsonSeries {
  return {
    name: series.name,
    metric: series.metric,
    param: series.param || undefined,
    unit: series.unit || undefined,
    ...series.figures(exportedStats(series, options)),
    reported: series.reported,
    note: series.subject.note,
    trimmed: trimmedFigures(series, options),
  };
}
