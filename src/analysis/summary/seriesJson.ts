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
const WITH_TOTAL: StatId[] = [...DEFAULT_STATS, 'total'];

/** The figures that the JSON export gives of a series. */
export function exportedStats(series: Series, { stats }: Options): readonly StatId[] {
  return stats ?? (series.metric === 'duration' ? WITH_TOTAL : DEFAULT_STATS);
}

/** Undefined without a `trim` option, or without values. */
export function trimmedFigures(series: Series, { trim, confidence = 95 }: Options): TrimmedFigures | undefined {
  if (trim === undefined || !series.hasValues || !series.stat('count')) return undefined;
  return trimmed(series.borrowValues(), trim, confidence);
}

export function seriesJson(series: Series, options: Options): JsonSeries {
  const { name, metric, param, unit, reported, subject } = series;
  const identity = { name, metric, param: param || undefined, unit: unit || undefined };
  const json = series.addFigures<JsonSeries>(exportedStats(series, options), identity);
  if (reported) json.reported = reported;
  if (subject.note) json.note = subject.note;
  if (options.trim !== undefined) json.trimmed = trimmedFigures(series, options);
  return json;
}
