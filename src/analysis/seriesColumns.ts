// The columns that every table of series is made of.
import type { Grain, Subject } from '../model';
import { type Cell, percentileOf, type StatId } from '../protocol';
import { valuesNeededFor } from '../stats/percentiles';
import type { Series } from './select/series';
import type { TableColumn } from './table';

const STATS: Partial<Record<StatId, { title: string; help: string }>> = {
  count: { title: 'Count', help: 'How many values there are.' },
  sum: { title: 'Sum', help: 'All values added up; a recursive call counts at every level.' },
  total: { title: 'Total', help: 'Time in the function and all that it calls. Recursion counts once.' },
  min: { title: 'Min', help: 'The smallest value.' },
  max: { title: 'Max', help: 'The largest value.' },
  mean: { title: 'Mean', help: 'The arithmetic mean.' },
  stddev: { title: 'Stddev', help: 'The sample standard deviation.' },
  geomean: { title: 'Geomean', help: 'The geometric mean; only when every value is above 0.' },
  p50: { title: 'p50', help: 'The median: half of the values are at or below it.' },
};

const VALUE_NOUNS = { call: 'calls', sample: 'samples', interval: 'values', trial: 'repetitions' };

// A table may have millions of cells, so what they share is worked out once.
const valuesNeeded: Partial<Record<StatId, number>> = {};
const shortfalls: Partial<Record<Grain, Partial<Record<StatId, string>>>> = {};

function neededFor(id: StatId): number {
  return (valuesNeeded[id] ??= valuesNeededFor(percentileOf(id) ?? 50));
}

/** What one value of the series is, in the plural. */
export function valueNoun(series: Series): string {
  return VALUE_NOUNS[series.grain];
}

export function nameCell({ name, param, note }: Subject): Cell {
  return { text: name, detail: param || undefined, note };
}

/** A figure of a series: marked when it rests on too few values, and with the reason when there is none. */
export function statCell(series: Series | undefined, id: StatId): Cell {
  if (!series) return { missing: 'not recorded' };
  const value = series.stat(id);
  if (value === undefined) return { missing: whyMissing(series, id) };
  if (id === 'count') return { value, unit: 'count' };
  const needed = neededFor(id);
  if (needed > 1 && series.hasValues && (series.stat('count') ?? 0) < needed) {
    const notes = (shortfalls[series.grain] ??= {});
    const note = (notes[id] ??= `Rests on too few ${valueNoun(series)}: ${id} needs ${needed}.`);
    return { value, unit: series.unit, weak: true, note };
  }
  return { value, unit: series.unit };
}

function whyMissing(series: Series, id: StatId): string {
  if (!series.hasValues) return 'the input holds only summary figures, and not this one';
  if (id === 'geomean') return 'needs every value to be above 0';
  return id === 'stddev' ? 'needs two values' : 'no values';
}

/** `together` names the figures of the other columns, so that one pass over the values serves them all. */
export function statColumn<Item>(
  id: StatId,
  seriesOf: (item: Item) => Series | undefined,
  together: readonly StatId[] = [],
): TableColumn<Item> {
  return {
    id,
    role: 'number',
    ...(STATS[id] ?? { title: id, help: `${id.slice(1)}% of the values are at or below it.` }),
    sortKey: (item) => seriesOf(item)?.stat(id),
    cell(item) {
      const series = seriesOf(item);
      series?.prepare(together);
      return statCell(series, id);
    },
  };
}
