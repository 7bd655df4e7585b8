import type { Series, SeriesPart } from './series';

export interface TimedValues {
  at: Float64Array;
  values: Float64Array;
  /** `at` holds times, and not places in the order of the input. */
  timed: boolean;
}

/** The values of a series with when each was measured. */
export function timedValues(series: Series): TimedValues {
  const timed = series.parts.every(({ source, figures }) => source.dataset.at || figures);
  const values = series.values();
  const at = new Float64Array(values.length);
  if (!timed) return { at: at.map((_, i) => i + 1), values, timed };
  const isEveryRow = values.length === series.parts.reduce((count, { rows }) => count + rows.length, 0);
  series.parts.reduce((count, part) => gatherTimes(part, isEveryRow, at, count), 0);
  return { at, values, timed };
}

function gatherTimes(
  { source, rows, values }: SeriesPart,
  isEveryRow: boolean,
  into: Float64Array,
  count: number,
): number {
  const { at, sumOnly } = source.dataset;
  for (let i = 0; at !== undefined && i < rows.length; i++) {
    const row = rows[i];
    if (isEveryRow || !(Number.isNaN(values[row]) || sumOnly?.[row])) into[count++] = at[row];
  }
  return count;
}
