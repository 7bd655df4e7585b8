// Finding one's way in a dataset of calls, whose rows are in depth-first order, each one level below its caller.
import type { Dataset } from '../../../model';
import type { ScopedDataset, Series, SeriesPart } from '../../select/series';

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
export function rowsWhere(rows: Uint32Array, keep: (row: number) => boolean): Uint32Array {
  let count = 0;
  while (count < rows.length && keep(rows[count])) count++;
  if (count === rows.length) return rows;
  const kept = rows.slice();
  for (let i = count + 1; i < rows.length; i++) if (keep(rows[i])) kept[count++] = rows[i];
  return kept.subarray(0, count);
}

/** Makes, for one dataset, a test that is then asked about ascending rows. Undefined stands for none of them. */
export type RowTest = (source: ScopedDataset) => ((row: number) => boolean) | undefined;

/** Some of the calls of a series. When that is all of them it is the series itself, with the figures that it knows. */
export function narrowed(series: Series, testFor: RowTest): Series {
  const parts = series.parts.flatMap((part) => {
    const test = testFor(part.source);
    const rows = test && rowsWhere(part.rows, test);
    if (rows === part.rows) return part;
    return rows?.length ? { source: part.source, values: part.values, rows } : [];
  });
  return series.parts.every((part, i) => part === parts[i]) ? series : series.withParts(parts);
}

/** The calls of `outer`, which must not nest in each other, and all calls beneath them. */
export function within(outer: NestedPart[]): RowTest {
  return (source) => {
    const part = outer.find((each) => each.source === source);
    if (!part) return undefined;
    const { rows } = part;
    const ends = endsOf(part.depth);
    let next = 0;
    return (row) => {
      while (next < rows.length && ends[rows[next]] <= row) next++;
      return next < rows.length && rows[next] <= row;
    };
  };
}

export function rowCount(parts: SeriesPart[]): number {
  return parts.reduce((count, { rows }) => count + rows.length, 0);
}
