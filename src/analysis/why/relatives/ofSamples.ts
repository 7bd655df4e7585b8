import type { Block } from '../../../protocol';
import type { Series } from '../../select/series';
import type { ViewContext } from '../../view';
import { callTreeOf, type TreeWeight } from '../tree/callTree';
import { ROOT } from '../tree/pathTree';
import { relativesTable, type Role, ROLES, sumOver, Tally } from './relativesTable';

/** The callers and callees of a sampled function, whose total is `series`. A sample counts once for each of them. */
export function sampleRelatives(context: ViewContext, series: Series, weight: TreeWeight): Block[] {
  const [side] = context.sides;
  const { paths, totals } = callTreeOf(context, side, weight);
  const own = series.subjectId;
  const { lastChild, olderSibling } = paths;
  const tallies = { callers: new Tally(side), callees: new Tally(side) };
  const open = { callers: new Uint32Array(side.subjects.length), callees: new Uint32Array(side.subjects.length) };
  const cross = (role: Role, id: number, node: number, step: 1 | -1): void => {
    open[role][id] += step;
    if (step < 0 || open[role][id] > 1 || totals[node] === 0) return;
    tallies[role].calls[id]++;
    tallies[role].totals[id] += totals[node];
  };
  const visit = (node: number, step: 1 | -1): void => {
    const [caller, callee] = [paths.subject[paths.parent[node]], paths.subject[node]];
    if (callee === own && caller >= 0) cross('callers', caller, node, step);
    if (caller === own) cross('callees', callee, node, step);
  };
  for (let node = lastChild[ROOT]; node !== ROOT;) {
    visit(node, 1);
    if (lastChild[node] !== 0) node = lastChild[node];
    else {
      for (; node !== ROOT && olderSibling[node] === 0; node = paths.parent[node]) visit(node, -1);
      if (node !== ROOT) visit(node, -1);
      node = olderSibling[node];
    }
  }
  const whole = series.stat('sum') ?? 0;
  return ROLES.flatMap((role) =>
    relativesTable(role, side.subjects, tallies[role].ranked(), ['Total', 'Share'], (ids) => {
      const value = sumOver(ids, tallies[role].totals);
      return [
        { value, unit: weight.unit },
        { value: value / whole, unit: 'share' },
      ];
    }),
  );
}
