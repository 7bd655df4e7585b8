// Answers to "why": the tail of a function, its callers and callees, the flame graph, and what stands out in a run.
// All of it works on the rows of a Selection, and so obeys the scope.
import type { Block } from '../../protocol';
import type { Series } from '../select/series';
import type { View, ViewContext } from '../view';
import { tracedTime } from './findings/largestSelf';
import { flameView } from './flame/flameView';
import { callRelatives } from './relatives/ofCalls';
import { sampleRelatives } from './relatives/ofSamples';
import { explainView } from './tail/explainView';
import { FEWEST_CALLS } from './tail/population';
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

/** About what can be walked in the time that a click may take. */
const ROWS_AT_ONCE = 100_000;

/** The function likely has so many calls, and calls beneath them, that its `whyBlocks` should not be waited for. */
export function takesLong({ sides: [side] }: ViewContext, series: Series): boolean {
  const calls = series.hasValues ? (series.stat('count') ?? 0) : 0;
  if (calls < FEWEST_CALLS) return false;
  const rows = side.datasets.reduce((sum, { dataset }) => sum + (dataset.depth?.length ?? 0), 0);
  const shareOfTime = (side.sibling(series, 'duration')?.stat('total') ?? 0) / tracedTime(side);
  return calls > ROWS_AT_ONCE || shareOfTime * rows > 10 * ROWS_AT_ONCE;
}
