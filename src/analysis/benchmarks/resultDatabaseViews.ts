// The content of the two ResultDatabase exports, with that library's conventions: times in ms, population stddev.
import { type Cell, type ExportFormat, nanosecondsIn, type StatId, UserError } from '../../protocol';
import type { Series } from '../select/series';
import { defineTable, type TableColumn } from '../table';
import type { View, ViewContext } from '../view';
import { shownResults } from './results';

const FIGURES: [title: string, StatId][] = [
  ['median', 'p50'],
  ['mean', 'mean'],
  ['stddev', 'stddev'],
  ['min', 'min'],
  ['max', 'max'],
];
const MOST_CELLS = 5_000_000;

interface Result {
  series: Series;
  unit: string;
  /** How many of the series' unit make one of `unit`. */
  size: number;
  trials: ArrayLike<number>;
}

function populationStddev(series: Series): number | undefined {
  const { count, stddev } = series.figures(['count', 'stddev']);
  if (series.reported?.includes('population')) return stddev;
  if (count === 1) return 0;
  return count && stddev !== undefined ? stddev * Math.sqrt((count - 1) / count) : undefined;
}

function numberColumn(
  title: string,
  valueOf: (result: Result) => number | undefined,
  absent: Cell,
): TableColumn<Result> {
  const cell = (result: Result): Cell => {
    const value = valueOf(result);
    return value === undefined ? absent : { value: value / result.size, unit: result.unit };
  };
  return { id: title, title, role: 'number', cell };
}

function columnsFor(trialCount: number): TableColumn<Result>[] {
  const testOf = ({ series: { name, metric } }: Result): string =>
    ['time', 'value'].includes(metric) ? name : `${name}_${metric}`;
  return [
    { id: 'test', title: 'test', role: 'name', cell: testOf },
    { id: 'atts', title: 'atts', role: 'text', cell: ({ series }) => series.param },
    { id: 'units', title: 'units', role: 'text', cell: ({ unit }) => unit || 'N' },
    ...FIGURES.map(([title, id]) =>
      numberColumn(title, ({ series }) => (id === 'stddev' ? populationStddev(series) : series.stat(id)), {
        missing: 'not known',
      }),
    ),
    ...Array.from({ length: trialCount }, (_, i) => numberColumn(`trial${i}`, ({ trials }) => trials[i], '')),
  ];
}

function resultsToExport(context: ViewContext, withTrials: boolean): Result[] {
  const { unit = 'auto' } = context.query.options;
  const timeUnit = unit === 'auto' ? 'ms' : unit === 'm' ? 'min' : unit === 'h' ? 'hr' : unit;
  return shownResults(context).map((series) => ({
    series,
    ...(series.unit === 'ns' ? { unit: timeUnit, size: nanosecondsIn(timeUnit) ?? 1 } : { unit: series.unit, size: 1 }),
    trials: withTrials ? series.values() : [],
  }));
}

function exportView(format: ExportFormat, withTrials: boolean): View {
  return {
    id: format,
    title: 'ResultDatabase',
    hidden: true,
    exportsAs: format,
    available: ({ sides }) => sides.length === 1 && sides[0].has('trial'),
    unavailable: 'The ResultDatabase layout is for the summary of benchmark results.',
    json: () => ({}),

    build(context) {
      const items = resultsToExport(context, withTrials);
      const trialCount = items.reduce((most, { trials }) => Math.max(most, trials.length), 0);
      if (trialCount * items.length > MOST_CELLS) {
        throw new UserError(
          `A column for each trial would make over ${MOST_CELLS / 1e6} million cells. Filter the results, or export the summary.`,
        );
      }
      return {
        blocks: [
          defineTable<Result>({ id: format, items, key: ({ series }) => series.key, columns: columnsFor(trialCount) }),
        ],
      };
    },
  };
}

export const RESULT_DATABASE_VIEWS: View[] = [exportView('resultdb', false), exportView('resultdb-trials', true)];
