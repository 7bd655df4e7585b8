import type { Change } from '../../compare/change';
import type { Comparison } from '../../compare/comparison';
import { hasMoved, isFlagged, shiftOf } from '../../compare/judgement';
import { weightIn } from '../../compare/judgeShares';
import type { Series } from '../../select/series';
import type { Selection } from '../../select/selection';
import type { ViewContext } from '../../view';

import { share } from '../spans';
import { callTreeOf, nodesBeneath } from '../tree/callTree';
import { ROOT } from '../tree/pathTree';
import { type Shift, SMALLEST_IMPACT } from './shift';

/** A function that only one side sampled beneath the selected one is listed from this share of it. */
const SMALLEST_NEWCOMER = 0.05;

/** The functions whose self share the comparison flags, by how much of that move lies beneath the selected one. */
export function sampleShifts(context: ViewContext, comparison: Comparison, change: Change): Shift[] {
  const { sides, threshold } = comparison.setting;
  const metric = weightIn(change.series.metric);
  const [before, after] = [change.base, change.next].map((series, i) =>
    sharesBeneath(context, sides[i], series, metric),
  );
  const size = Math.max(...[before, after].map((shares) => [...shares.values()].reduce((sum, each) => sum + each, 0)));
  return comparison.changes.flatMap((callee): Shift | [] => {
    if (callee.grain !== 'sample' || callee.series.metric !== `self_${metric}`) return [];
    const [base, next] = [before.get(callee.base?.subject) ?? 0, after.get(callee.next?.subject) ?? 0];
    const impact = next - base;
    const smallest = (callee.isMatched ? SMALLEST_IMPACT : SMALLEST_NEWCOMER) * size;
    if (Math.abs(impact) < smallest || !hasMoved(base, next, threshold)) return [];
    if (callee.isMatched && !(isFlagged(callee.result) && shiftOf(callee.result) * impact > 0)) return [];
    const manner = ['from ', share(base), ' to ', share(next), ' of the profile'];
    return { callee, impact, amount: { value: impact, unit: 'share' }, manner, proven: callee.isMatched };
  });
}

/** Each function's own weight at or beneath the function of `series`, as a share of the side's whole weight. */
function sharesBeneath(
  context: ViewContext,
  side: Selection,
  series: Series | undefined,
  metric: string,
): Map<unknown, number> {
  const tree = callTreeOf(context, side, { grain: 'sample', metric, unit: '' });
  const { self, subject } = tree.paths;
  const whole = tree.totals[ROOT];
  const shares = new Map<unknown, number>();
  nodesBeneath(
    tree,
    Uint8Array.from(side.subjects, (each) => +(each === series?.subject)),
  ).forEach((beneath, node) => {
    const owner = side.subjects[subject[node]];
    if (beneath && self[node] > 0) shares.set(owner, (shares.get(owner) ?? 0) + self[node] / whole);
  });
  return shares;
}
