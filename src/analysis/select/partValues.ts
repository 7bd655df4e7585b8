// The values that the parts of a series hold: those of their rows that were measured and are not marked `sumOnly`.
import { extentOf } from '../../stats/moments';
import { WholePart } from './grouping';
import type { SeriesPart } from './series';

export interface PartsExtent {
  count: number;
  sum: number;
  /** Undefined without values. */
  min?: number;
  max?: number;
  mean?: number;
}

/** Reused, since fresh memory is slow. */
let scratch = new Float64Array(0);

export function extentOfParts(parts: SeriesPart[]): PartsExtent {
  let [count, sum, sumOnly, min, max] = [0, 0, 0, Infinity, -Infinity];
  for (const part of parts) {
    if (part instanceof WholePart) {
      const extents = part.grouping.extentsOf(part.values);
      count += extents.count[part.id];
      sum += extents.sum[part.id];
      sumOnly += extents.sumOnly[part.id] || 0;
      min = Math.min(min, extents.min[part.id]);
      max = Math.max(max, extents.max[part.id]);
    } else {
      const values = borrowedValues([part]);
      const extent = extentOf(values);
      const marks = part.source.dataset.sumOnly;
      count += values.length;
      sum += extent.sum;
      if (marks) for (const row of part.rows) sumOnly += marks[row] ? part.values[row] || 0 : 0;
      min = Math.min(min, extent.min);
      max = Math.max(max, extent.max);
    }
  }
  return count > 0 ? { count, sum: sum + sumOnly, min, max, mean: sum / count } : { count, sum: sumOnly };
}

/** In row order. */
export function copiedValues(parts: SeriesPart[]): Float64Array {
  const into = new Float64Array(parts.reduce((size, { rows }) => size + rows.length, 0));
  return into.subarray(
    0,
    parts.reduce((count, part) => gather(part, into, count), 0),
  );
}

/** In any order, and valid until the next call. */
export function borrowedValues(parts: SeriesPart[]): Float64Array {
  let count = 0;
  for (const part of parts) {
    const grouped = part instanceof WholePart ? part.grouping.valuesOf(part.id, part.values) : undefined;
    if (grouped && parts.length === 1) return grouped;
    const needed = count + (grouped ?? part.rows).length;
    if (scratch.length < needed) {
      const before = scratch.subarray(0, count);
      (scratch = new Float64Array(2 * needed)).set(before);
    }
    if (grouped) scratch.set(grouped, count);
    count = grouped ? needed : gather(part, scratch, count);
  }
  return scratch.subarray(0, count);
}

function gather({ rows, values, source }: SeriesPart, into: Float64Array, count: number): number {
  const { sumOnly } = source.dataset;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value === value && (sumOnly === undefined || sumOnly[rows[i]] === 0)) into[count++] = value;
  }
  return count;
}
