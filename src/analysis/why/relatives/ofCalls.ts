// The callers and callees of a traced function, with the percentiles of the calls between them.
import type { Block, StatId } from '../../../protocol';
import type { Selection } from '../../select/selection';
import type { Series } from '../../select/series';
import { statCell } from '../../seriesColumns';
import type { ViewContext } from '../../view';
import { endsOf, narrowed, nestedCalls, nestedParts, parentsOf, type RowTest } from '../tree/callRows';
import { isGrouped } from '../tree/callTree';
import { relativesTable, type Role, ROLES, sumOver, Tally } from './relativesTable';

const PERCENTILES: StatId[] = ['p50', 'p99'];

/** `series` holds the function's durations. */
export function callRelatives(context: ViewContext, series: Series): Block[] {
  const [side] = context.sides;
  const own = side.subjects.indexOf(series.subject);
  const calledBy =
    (caller: number, role: Role): RowTest =>
    ({ dataset, subjectIds, picked }) => {
      const parents = nestedCalls(dataset) && dataset.depth && parentsOf(dataset.depth);
      if (!parents) return undefined;
      // The selected function's calls are those in scope, but they have a caller wherever that started.
      const counts = (parent: number): boolean => parent >= 0 && (role === 'callers' || picked?.[parent] !== 0);
      return (row) => counts(parents[row]) && subjectIds[dataset.subject[parents[row]]] === caller;
    };
  const tallies = tallyCalls(side, series);
  return ROLES.flatMap((role) => {
    const { calls, totals } = tallies[role];
    return relativesTable(role, side.subjects, tallies[role], ['Calls', 'Total', ...PERCENTILES], (ids) => {
      const sums = [
        { value: sumOver(ids, calls), unit: 'count' },
        { value: sumOver(ids, totals), unit: 'ns' },
      ];
      if (ids.length > 1) return [...sums, ...PERCENTILES.map(() => '')];
      context.checkCancelled();
      const [id] = ids;
      const whole = role === 'callers' ? series : side.seriesOf(id).find(({ metric }) => metric === 'duration');
      const isAll = !whole || whole.stat('count') === calls[id];
      const edge = isAll ? whole : narrowed(whole, calledBy(role === 'callers' ? id : own, role));
      edge?.figures(PERCENTILES);
      return [...sums, ...PERCENTILES.map((stat) => statCell(edge, stat))];
    });
  });
}

/** A call inside another call between the same two functions adds to the count, but not again to the total. */
function tallyCalls(side: Selection, series: Series): Record<Role, Tally> {
  const [callers, callees] = [new Tally(side), new Tally(side)];
  const own = side.subjects.indexOf(series.subject);
  // Calls within one group are no relation of the group.
  const ignored = isGrouped(side) ? own : -1;
  for (const { source, rows, values, depth } of nestedParts(series)) {
    const { subjectIds, picked } = source;
    const { subject } = source.dataset;
    const [parents, ends] = [parentsOf(depth), endsOf(depth)];
    const add = (tally: Tally, countedUntil: Uint32Array, id: number, row: number): void => {
      if (id === ignored || Number.isNaN(values[row])) return;
      tally.calls[id]++;
      if (row < countedUntil[id]) return;
      tally.totals[id] += values[row];
      countedUntil[id] = ends[row];
    };
    const [callersUntil, calleesUntil] = [0, 1].map(() => new Uint32Array(side.subjects.length));
    let scanned = 0;
    for (let i = 0; i < rows.length; i++) {
      const call = rows[i];
      if (parents[call] >= 0) add(callers, callersUntil, subjectIds[subject[parents[call]]], call);
      if (call < scanned) continue;
      scanned = ends[call];
      const isRecursive = i + 1 < rows.length && rows[i + 1] < scanned;
      // Only with recursion can a callee lie deeper than the call's children.
      for (let row = call + 1; row < scanned; row = isRecursive ? row + 1 : ends[row]) {
        if (picked !== undefined && picked[row] === 0) continue;
        const caller = parents[row];
        if (!isRecursive || (subjectIds[subject[caller]] === own && picked?.[caller] !== 0))
          add(callees, calleesUntil, subjectIds[subject[row]], row);
      }
    }
  }
  return { callers, callees };
}
