// The callers and callees of a traced function, with the percentiles of the calls between them.
import { LRUCache } from 'lru-cache';
import type { Block, StatId } from '../../../protocol';
import type { Series } from '../../select/series';
import { statCell } from '../../seriesColumns';
import type { ViewContext } from '../../view';
import {
  endedParts,
  endsOf,
  mayRecurse,
  type NestedPart,
  nestedParts,
  parentsOf,
  rowsBeneath,
  seriesOfCalls,
} from '../tree/callRows';
import { isGrouped } from '../tree/callTree';
import { relativesTable, type Role, ROLES, sumOver, Tally } from './relativesTable';

const PERCENTILES: StatId[] = ['p50', 'p99'];
const TABLES_KEPT = 16;
const NOBODY = -1;

/** The ended calls between the selected function and others in one dataset: ascending rows, and who the other is. */
interface Links {
  part: NestedPart;
  rows: Uint32Array;
  others: Int32Array;
  durations: Float64Array;
}

/** `series` holds the function's durations. */
export function callRelatives(context: ViewContext, series: Series): Block[] {
  const [side] = context.sides;
  const known = side.memo('relatives', () => new LRUCache<string, Block[]>({ max: TABLES_KEPT }));
  const blocks = known.get(series.key) ?? ROLES.flatMap((role) => tableOf(context, series, role));
  known.set(series.key, blocks);
  return blocks;
}

function tableOf(context: ViewContext, series: Series, role: Role): Block[] {
  const [side] = context.sides;
  context.checkCancelled();
  const links = role === 'callers' ? toCallers(series) : nestedParts(series).map((part) => toCallees(part, series));
  const tally = new Tally(side);
  const { calls, totals } = tally;
  // A call that never ended has no figures that could show its recursion, and yet has callees.
  const recurses = role === 'callees' || mayRecurse(series);
  for (const each of links) addUp(each, recurses, tally);
  // Calls within one group are no relation of the group.
  if (isGrouped(side)) calls[series.subjectId] = 0;

  // When all calls of a function are between the two, its series already knows the percentiles.
  const ranking = tally.ranked();
  const wholeOf = (id: number): Series | undefined =>
    role === 'callers' ? series : side.seriesOf(id).find(({ metric }) => metric === 'duration');
  const partial = ranking.listed.filter((id) => wholeOf(id)?.stat('count') !== calls[id]);
  const gathered = durationsWith(partial, links, calls);
  return relativesTable(role, side.subjects, ranking, ['Calls', 'Total', ...PERCENTILES], (ids) => {
    const sums = [
      { value: sumOver(ids, calls), unit: 'count' },
      { value: sumOver(ids, totals), unit: 'ns' },
    ];
    if (ids.length > 1) return [...sums, ...PERCENTILES.map(() => '')];
    const own = gathered.get(ids[0]);
    const between = own ? series.withValues(own) : wholeOf(ids[0]);
    between?.prepare(PERCENTILES);
    return [...sums, ...PERCENTILES.map((stat) => statCell(between, stat))];
  });
}

/** A call inside another between the same two functions adds to the count, but not again to the total. */
function addUp({ part, rows, others, durations }: Links, recurses: boolean, { calls, totals }: Tally): void {
  const ends = endsOf(part.depth);
  const countedUntil = new Uint32Array(calls.length);
  for (let i = 0; i < rows.length; i++) {
    const id = others[i];
    if (id === NOBODY) continue;
    calls[id]++;
    if (rows[i] < countedUntil[id]) continue;
    totals[id] += durations[i];
    if (recurses) countedUntil[id] = ends[rows[i]];
  }
}

/** The durations of the calls with each of a few subjects. */
function durationsWith(ids: number[], links: Links[], calls: Uint32Array): Map<number, Float64Array> {
  const lists = ids.map((id) => new Float64Array(calls[id]));
  const filled = new Uint32Array(ids.length);
  const placeOf = new Int8Array(calls.length).fill(-1);
  ids.forEach((id, place) => (placeOf[id] = place));
  for (const { others, durations } of ids.length > 0 ? links : []) {
    for (let i = 0; i < others.length; i++) {
      const place = others[i] === NOBODY ? -1 : placeOf[others[i]];
      if (place >= 0) lists[place][filled[place]++] = durations[i];
    }
  }
  return new Map(ids.map((id, place) => [id, lists[place]]));
}

/** The function's calls are those in scope, but they have a caller wherever that started. */
function toCallers(series: Series): Links[] {
  const parts = endedParts(series);
  const all = seriesOfCalls(series, parts).values();
  let end = 0;
  return parts.map((part) => {
    const { rows } = part;
    return { part, rows, others: callersOf(part), durations: all.subarray(end, (end += rows.length)) };
  });
}

function callersOf({ source, rows, depth }: NestedPart): Int32Array {
  const { subjectIds } = source;
  const { subject } = source.dataset;
  const parents = parentsOf(depth);
  const callers = new Int32Array(rows.length);
  // In two loops, no fetch from memory has to wait for another.
  for (let i = 0; i < rows.length; i++) callers[i] = parents[rows[i]];
  for (let i = 0; i < rows.length; i++) callers[i] = callers[i] < 0 ? NOBODY : subjectIds[subject[callers[i]]];
  return callers;
}

function toCallees(part: NestedPart, { subjectId }: Series): Links {
  const { source, rows: callers, values } = part;
  const { subjectIds, picked } = source;
  const { subject } = source.dataset;
  const [parents, ends] = [parentsOf(part.depth), endsOf(part.depth)];
  const inScope = (row: number): boolean => picked === undefined || picked[row] === 1;
  const room = Math.min(rowsBeneath(part) - callers.length, subject.length);
  const [rows, others, durations] = [new Uint32Array(room), new Int32Array(room), new Float64Array(room)];
  let count = 0;
  for (let i = 0, end = 0; i < callers.length && room > 0; i++) {
    if (callers[i] < end) continue;
    end = ends[callers[i]];
    // Only with recursion can a callee lie deeper than the call's children.
    const isRecursive = i + 1 < callers.length && callers[i + 1] < end;
    for (let row = callers[i] + 1; row < end; row = isRecursive ? row + 1 : ends[row]) {
      if (isRecursive && (subjectIds[subject[parents[row]]] !== subjectId || !inScope(parents[row]))) continue;
      if (!inScope(row) || Number.isNaN(values[row])) continue;
      rows[count] = row;
      others[count] = subjectIds[subject[row]];
      durations[count++] = values[row];
    }
  }
  return { part, rows: rows.subarray(0, count), others: others.subarray(0, count), durations };
}
