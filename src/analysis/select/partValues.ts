// The values that the parts of a series hold: those of their rows that were measured and are not marked `sumOnly`.
import type { StatId } from '../../protocol';
import { extentOf } from '../../stats/moments';
import { WholePart } from './grouping';
import type { SeriesPart } from './series';

/** A figure that needs no more than a running sum, count, min and max. */
type RunningStat = 'count' | 'sum' | 'min' | 'max' | 'mean';

export function isRunning(id: StatId): id is RunningStat {
  return id === 'count' || id === 'sum' || id === 'min' || id === 'max' || id === 'mean';
}

/** Room for a few values, by their number: making an array takes longer than sorting them. */
const shortRooms: Float64Array[] = [];
const SHORT = 64;
/** Reused, since fresh memory is slow, but not kept from being freed with the runs. */
let longRoom = new WeakRef(new Float64Array(0));

/** Without values, only `count` and `sum` are defined. */
export function runningStat(parts: SeriesPart[], id: RunningStat): number | undefined {
  let count = 0;
  let sum = 0;
  let sumApart = 0;
  let min = Infinity;
  let max = -Infinity;
  for (const part of parts) {
    if (part instanceof WholePart) {
      const { column } = part;
      count += column.count(part.id);
      sum += column.sum(part.id);
      sumApart += column.sumApart(part.id);
      min = Math.min(min, column.min(part.id));
      max = Math.max(max, column.max(part.id));
    } else {
      const values = borrowedValues([part]);
      const extent = extentOf(values);
      const marks = part.source.dataset.sumOnly;
      count += values.length;
      sum += extent.sum;
      if (marks) for (const row of part.rows) sumApart += marks[row] ? part.values[row] || 0 : 0;
      min = Math.min(min, extent.min);
      max = Math.max(max, extent.max);
    }
  }
  if (id === 'count') return count;
  if (id === 'sum') return sum + sumApart;
  return count === 0 ? undefined : id === 'mean' ? sum / count : id === 'min' ? min : max;
}

/** In row order. */
export function copiedValues(parts: SeriesPart[]): Float64Array {
  return fill(new Float64Array(roomFor(parts)), parts);
}

/** In row order, and valid until the next call. */
export function borrowedValues(parts: SeriesPart[]): Float64Array {
  const size = roomFor(parts);
  if (size < SHORT) return fill((shortRooms[size] ??= new Float64Array(size)), parts);
  let room = longRoom.deref();
  if (!room || room.length < size) longRoom = new WeakRef((room = new Float64Array(2 * size)));
  return fill(room, parts);
}

function roomFor(parts: SeriesPart[]): number {
  let room = 0;
  for (const part of parts) room += part instanceof WholePart ? part.column.count(part.id) : part.rows.length;
  return room;
}

function fill(into: Float64Array, parts: SeriesPart[]): Float64Array {
  let end = 0;
  for (const part of parts)
    end = part instanceof WholePart ? part.column.copy(part.id, into, end) : gather(part, into, end);
  return end === into.length ? into : into.subarray(0, end);
}

function gather({ rows, values, source }: SeriesPart, into: Float64Array, count: number): number {
  const { sumOnly } = source.dataset;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value === value && (sumOnly === undefined || sumOnly[rows[i]] === 0)) into[count++] = value;
  }
  return count;
}
