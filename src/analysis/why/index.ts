// Answers to "why": the tail of a function, its callers and callees, the flame graph, and what stands out in a run.
// All of it works on the rows of a Selection, and so obeys the scope.
import type { Block } from '../../protocol';
import type { Series } from '../select/series';
import type { View, ViewContext } from '../view';
import { flameView } from './flame/flameView';
import { callRelatives } from './relatives/ofCalls';
import { sampleRelatives } from './relatives/ofSamples';
import { explainView } from './tail/explainView';
import { tailBlocks } from './tail/tailBlocks';
import { treeWeightsOf } from './tree/callTree';

export { changedInsideBlocks } from './changes/changedInside';
export { runsInside } from './changes/runsInside';
export { summaryFindings } from './findings/summaryFindings';

export const WHY_VIEWS: View[] = [flameView, explainView];

/** For the detail of a function: why its tail is slow, its slowest calls, its callers and callees. */
export function whyBlocks(context: ViewContext, series: Series): Block[] {
  const [side] = context.sides;
  if (series.grain === 'sample') {
    const weight = treeWeightsOf(side).find(
      ({ grain, metric }) => grain === 'sample' && series.metric === `total_${metric}`,
    );
    return weight ? sampleRelatives(context, series, weight) : [];
  }
  const durations = side.sibling(series, 'duration');
  if (!durations || side.scope.groupBy === 'thread') return [];
  return [...tailBlocks(context, durations), ...callRelatives(context, durations)];
}

/** About as many calls as can be indexed and walked in the time that a click may take. */
const CALLS_AT_ONCE = 500_000;

/** The side has so many calls that `whyBlocks` should not hold up the rest of a detail. */
export function takesLong({ sides: [side] }: ViewContext): boolean {
  return side.datasets.reduce((calls, { dataset }) => calls + (dataset.depth?.length ?? 0), 0) > CALLS_AT_ONCE;
}
