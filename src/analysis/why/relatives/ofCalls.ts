// The callers and callees of a traced function, with the percentiles of the calls between them.
import { LRUCache } from 'lru-cache';
import type { Block, StatId } from '../../../protocol';
import type { Selection } from '../../select/selection';
import type { Series, SeriesPart } from '../../select/series';
import { statCell } from '../../seriesColumns';
import type { ViewContext } from '../../view';
import { endsOf, type NestedPart, nestedParts, parentsOf } from '../tree/callRows';
import { isGrouped } from '../tree/callTree';
import { relativesTable, type Role, ROLES, sumOver, Tally } from './relativesTable';

const PERCENTILES: StatId[] = ['p50', 'p99'];
const TABLES_KEPT = 16;

/** Is told of each call between the selected function and the subject `id`, in ascending rows. */
type Visitor = (id: number, row: number) => void;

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
  const parts = nestedParts(series);
  const own = side.subjects.indexOf(series.subject);
  const scan = (part: NestedPart, visit: Visitor): void => {
    context.checkCancelled();
    // Calls within one group are no relation of the group.
    const others: Visitor = isGrouped(side) ? (id, row) => id !== own && visit(id, row) : visit;
    return role === 'callers' ? scanCallers(part, others) : scanCallees(part, own, others);
  };

  const tally = new Tally(side);
  const { calls, totals } = tally;
  for (const part of parts) {
    const { values } = part;
    const ends = endsOf(part.depth);
    // A call inside another between the same two functions adds to the count, but not again to the total.
    const countedUntil = new Uint32Array(side.subjects.length);
    scan(part, (id, row) => {
      const duration = values[row];
      if (duration !== duration) return;
      calls[id]++;
      if (row < countedUntil[id]) return;
      totals[id] += duration;
      countedUntil[id] = ends[row];
    });
  }

  // When all calls of a function are between the two, its series already knows the percentiles.
  const { listed, others } = tally.ranked();
  const wholeOf = (id: number): Series | undefined =>
    role === 'callers' ? series : side.seriesOf(id).find(({ metric }) => metric === 'duration');
  const partial = listed.filter((id) => wholeOf(id)?.stat('count') !== calls[id]);
  const gathered = gather(side, parts, partial, scan);
  return relativesTable(role, side.subjects, { listed, others }, ['Calls', 'Total', ...PERCENTILES], (ids) => {
    const sums = [
      { value: sumOver(ids, calls), unit: 'count' },
      { value: sumOver(ids, totals), unit: 'ns' },
    ];
    if (ids.length > 1) return [...sums, ...PERCENTILES.map(() => '')];
    const own = gathered[partial.indexOf(ids[0])];
    const between = own ? series.withParts(own) : wholeOf(ids[0]);
    between?.figures(PERCENTILES);
    return [...sums, ...PERCENTILES.map((stat) => statCell(between, stat))];
  });
}

/** The calls with each of a few subjects, in one scan. */
function gather(
  side: Selection,
  parts: NestedPart[],
  ids: number[],
  scan: (part: NestedPart, visit: Visitor) => void,
): SeriesPart[][] {
  const gathered = ids.map((): SeriesPart[] => []);
  if (ids.length === 0) return gathered;
  const placeOf = new Int8Array(side.subjects.length).fill(-1);
  ids.forEach((id, place) => (placeOf[id] = place));
  for (const part of parts) {
    const found = ids.map((): number[] => []);
    scan(part, (id, row) => placeOf[id] >= 0 && found[placeOf[id]].push(row));
    found.forEach((rows, place) =>
      gathered[place].push({ source: part.source, values: part.values, rows: new Uint32Array(rows) }),
    );
  }
  return gathered;
}

/** The function's calls are those in scope, but they have a caller wherever that started. */
function scanCallers({ source, rows, depth }: NestedPart, visit: Visitor): void {
  const { subjectIds } = source;
  const { subject } = source.dataset;
  const parents = parentsOf(depth);
  for (let i = 0; i < rows.length; i++) {
    const caller = parents[rows[i]];
    if (caller >= 0) visit(subjectIds[subject[caller]], rows[i]);
  }
}

function scanCallees({ source, rows, depth }: NestedPart, own: number, visit: Visitor): void {
  const { subjectIds, picked } = source;
  const { subject } = source.dataset;
  const [parents, ends] = [parentsOf(depth), endsOf(depth)];
  const inScope = (row: number): boolean => picked === undefined || picked[row] === 1;
  for (let i = 0, end = 0; i < rows.length; i++) {
    if (rows[i] < end) continue;
    end = ends[rows[i]];
    // Only with recursion can a callee lie deeper than the call's children.
    const isRecursive = i + 1 < rows.length && rows[i + 1] < end;
    for (let row = rows[i] + 1; row < end; row = isRecursive ? row + 1 : ends[row]) {
      if (isRecursive && (subjectIds[subject[parents[row]]] !== own || !inScope(parents[row]))) continue;
      if (inScope(row)) visit(subjectIds[subject[row]], row);
    }
  }
}
