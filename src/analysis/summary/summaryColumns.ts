import type { Cell, StatId, TrimmedFigures } from '../../protocol';
import { type Binning, histogram } from '../../stats/histogram';
import { binningOf } from '../charts/distribution';
import type { Series } from '../select/series';
import type { TableColumn } from '../table';
import type { ViewContext } from '../view';
import { trimmedFigures } from './seriesJson';

const SPARK_BINS = 40;
const REPORTED_STATS: StatId[] = ['count', 'total', 'mean', 'stddev', 'min', 'p50', 'p90', 'p95', 'p99', 'max'];

/** The user's figures; else the view's, joined by those that the series with only reported figures have. */
export function statsToShow({ query }: ViewContext, all: Series[], usual: StatId[]): StatId[] {
  if (query.options.stats) return query.options.stats;
  const reported = all.filter((series) => !series.hasValues);
  if (reported.length === 0) return usual;
  const given = [...new Set([...REPORTED_STATS, ...usual])].filter((id) =>
    reported.some((series) => series.stat(id) !== undefined),
  );
  return reported.length === all.length ? given : [...new Set([...usual, ...given])];
}

/** With `sharing`, every row is drawn on the scale that covers those series; otherwise each on its own. */
export function distributionColumns(
  { sides: [side] }: ViewContext,
  shown: Series[],
  sharing?: Series[],
): TableColumn<Series>[] {
  if (!shown.some((series) => series.hasValues && (series.stat('count') ?? 0) > 1)) return [];
  const drawn = side.memo('distributions', () => new WeakMap<Series, Cell>());
  const binningFor = (series: Series): Binning =>
    sharing
      ? side.memo(`binning ${series.metric}`, () =>
          binningOf(
            sharing.filter((each) => each.hasValues),
            SPARK_BINS,
          ),
        )
      : binningOf([series], SPARK_BINS / 2);
  const cell = (series: Series): Cell => {
    if ((series.stat('count') ?? 0) < 2 || !series.hasValues) return '';
    if (!drawn.has(series)) {
      const binning = binningFor(series);
      drawn.set(series, { bins: histogram(series.borrowValues(), binning) });
    }
    return drawn.get(series) ?? '';
  };
  const help = sharing
    ? 'A histogram on a log scale that all rows share.'
    : 'A histogram from the min to the max of this row.';
  return [
    { id: 'distribution', title: 'Distribution', help, role: 'graphic', cell, sortKey: (series) => series.stat('p50') },
  ];
}

/** Says which rows show the producer's own figures, and how those are defined. */
export function reportedColumns(shown: Series[]): TableColumn<Series>[] {
  if (!shown.some((series) => series.reported)) return [];
  const help = 'These figures are the producer’s own, as the input holds no values to compute them from.';
  return [
    {
      id: 'reported',
      title: 'Reported',
      help,
      role: 'text',
      cell: (series) => ({ text: series.reported ?? '', tone: 'muted' }),
    },
  ];
}

const TRIMMED: [keyof TrimmedFigures, string, string, unit?: string][] = [
  ['kept', 'Kept', 'How many values are left after trimming.', 'count'],
  ['mean', 'Trimmed mean', 'The mean of the values that are kept.'],
  ['stderr', 'Std error', 'The standard error of that mean.'],
  ['rse', 'RSE', 'The standard error as a share of the mean.', 'share'],
  ['ciLow', 'CI low', 'The lower end of the Student-t interval after trimming. It is narrower than an untrimmed one.'],
  ['ciHigh', 'CI high', 'The upper end of that interval.'],
  ['relErr', 'Rel. error', 'Half of the interval as a share of the mean.', 'share'],
];

/** Nothing unless the query asks for trimming. */
export function trimmedColumns({ query: { options } }: ViewContext): TableColumn<Series>[] {
  if (options.trim === undefined) return [];
  const computed = new Map<Series, TrimmedFigures | undefined>();
  return TRIMMED.map(([figure, title, help, unit]) => ({
    id: `trimmed.${figure}`,
    title: figure.startsWith('ci') ? `${options.confidence ?? 95}% ${title}` : title,
    help,
    role: 'number',
    cell(series) {
      if (!computed.has(series)) computed.set(series, trimmedFigures(series, options));
      const value = computed.get(series)?.[figure];
      if (value !== undefined) return { value, unit: unit ?? series.unit };
      return { missing: series.hasValues ? 'needs two values after trimming' : 'the input holds no values to trim' };
    },
  }));
}
