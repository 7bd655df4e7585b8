// Finding one's way in a dataset of calls, whose rows are in depth-first order, each one level below its caller.
import type { Dataset } from '../../../model';
import type { Series, SeriesPart } from '../../select/series';

/** Rows between two checks for cancellation; also a mask. */
export const CHECK_EVERY = 0x3ffff;

/** Calls that nest on a thread. Async spans, which overlap freely and so have no self time, are not among them. */
export interface NestedCalls {
  depth: Uint32Array;
  self: Float64Array;
}

export function nestedCalls({ depth, measures }: Dataset): NestedCalls | undefined {
  const self = measures.find(({ metric }) => metric === 'self')?.values;
  return depth && self && { depth, self };
}

/** The calls of a series in one dataset that nests. */
export type NestedPart = SeriesPart & NestedCalls;

export function isNested({ figures, source: { dataset } }: SeriesPart): boolean {
  return !figures && dataset.depth !== undefined && dataset.measures.some(({ metric }) => metric === 'self');
}

export function nestedParts(series: Series | undefined): NestedPart[] {
  return (series?.parts ?? []).flatMap((part) => {
    const nested = isNested(part) && nestedCalls(part.source.dataset);
    return nested ? { source: part.source, rows: part.rows, values: part.values, ...nested } : [];
  });
}

/** Without the calls that never ended. */
export function endedParts(series: Series): NestedPart[] {
  const parts = nestedParts(series);
  if (series.stat('count') === rowCount(series.parts)) return parts;
  return parts.map((part) => ({ ...part, rows: rowsWhere(part.rows, (row) => !Number.isNaN(part.values[row])) }));
}

/** The series of just these ended calls of `series`. Its values line up with their rows, part after part. */
export function seriesOfCalls(series: Series, parts: NestedPart[]): Series {
  return rowCount(parts) === series.stat('count') ? series : series.withParts(parts);
}

/** False when the figures prove that no call is inside another of the same function. */
export function mayRecurse(series: Series): boolean {
  return series.stat('sum') !== series.stat('total') || series.stat('min') === 0;
}

const knownEnds = new WeakMap<Uint32Array, Uint32Array>();
const knownParents = new WeakMap<Uint32Array, Int32Array>();

/** For each call, the row after its last descendant. */
export function endsOf(depth: Uint32Array): Uint32Array {
  let ends = knownEnds.get(depth);
  if (ends) return ends;
  knownEnds.set(depth, (ends = new Uint32Array(depth.length)));
  // By depth, the rows passed that still await their caller. Only the pages of the depths that occur take memory.
  const waiting = new Uint32Array(depth.length + 1);
  for (let row = depth.length - 1; row >= 0; row--) {
    const level = depth[row];
    const size = waiting[level + 1] + 1;
    waiting[level + 1] = 0;
    waiting[level] += size;
    ends[row] = row + size;
  }
  return ends;
}

/** For each call, the row of its caller, or −1. */
export function parentsOf(depth: Uint32Array): Int32Array {
  let parents = knownParents.get(depth);
  if (parents) return parents;
  knownParents.set(depth, (parents = new Int32Array(depth.length)));
  const callerAt = new Int32Array(depth.length + 1).fill(-1, 0, 1);
  for (let row = 0; row < depth.length; row++) {
    parents[row] = callerAt[depth[row]];
    callerAt[depth[row] + 1] = row;
  }
  return parents;
}

/** Without the calls that never ended, and without those inside another of the part's calls. */
export function outermost(part: NestedPart): NestedPart {
  const { depth } = part;
  let end = 0;
  const rows = rowsWhere(part.rows, (row) => {
    if (row < end || Number.isNaN(part.values[row])) return false;
    for (end = row + 1; end < depth.length && depth[end] > depth[row];) end++;
    return true;
  });
  return { ...part, rows };
}

/** `keep` sees each row once, in order. The result is `rows` itself when all are kept. */
function rowsWhere(rows: Uint32Array, keep: (row: number) => boolean): Uint32Array {
  let count = 0;
  while (count < rows.length && keep(rows[count])) count++;
  if (count === rows.length) return rows;
  const kept = rows.slice();
  for (let i = count + 1; i < rows.length; i++) if (keep(rows[i])) kept[count++] = rows[i];
  return kept.subarray(0, count);
}

/** The ended calls in scope at and beneath the calls of `outer`, which must not nest in each other. */
export interface Beneath {
  rows: Uint32Array;
  /** For each of those, its place in `Selection.subjects`, and the index of the call of `outer` that holds it. */
  ids: Uint32Array;
  holders: Uint32Array;
}

export function callsBeneath(part: NestedPart): Beneath {
  const { source, rows: outer, depth, self } = part;
  const { subjectIds, picked } = source;
  const { subject } = source.dataset;
  const ends = endsOf(depth);
  const room = rowsBeneath(part);
  const [rows, ids, holders] = [new Uint32Array(room), new Uint32Array(room), new Uint32Array(room)];
  let count = 0;
  for (let i = 0; i < outer.length; i++) {
    for (let row = outer[i], end = ends[row]; row < end; row++) {
      if ((picked !== undefined && picked[row] === 0) || Number.isNaN(self[row])) continue;
      rows[count] = row;
      ids[count] = subjectIds[subject[row]];
      holders[count++] = i;
    }
  }
  return { rows: rows.subarray(0, count), ids: ids.subarray(0, count), holders: holders.subarray(0, count) };
}

/** The calls and all beneath them. A row counts once for each of the calls that holds it. */
export function rowsBeneath({ depth, rows }: NestedPart): number {
  const ends = endsOf(depth);
  let count = 0;
  for (let i = 0; i < rows.length; i++) count += ends[rows[i]] - rows[i];
  return count;
}

export function rowCount(parts: SeriesPart[]): number {
  return parts.reduce((count, { rows }) => count + rows.length, 0);
}
