import { extentOf } from '../../../stats/moments';
import type { Selection } from '../../select/selection';
import type { Finding, ViewContext } from '../../view';
import { nameSpan, share } from '../spans';
import { isNested } from '../tree/callRows';
import { isGrouped, type TreeWeight, treeWeightsOf } from '../tree/callTree';
import { show } from './show';

const SMALLEST_SHARE = 0.1;
/** It stands out when it has this many times the runner-up's share, or an even share. */
const OVER_RUNNER_UP = 1.5;
const OVER_EVEN = 4;
/** Fewer samples than this in the function say little about its share. */
const FEWEST_SAMPLES = 20;

/** The self time of each subject's calls in scope. Async spans and a producer's own totals have none. */
function selfTimes(side: Selection): Float64Array {
  return side.memo('self times', () => {
    const sums = new Float64Array(side.subjects.length);
    for (const series of side.series()) {
      if (series.metric !== 'self' || series.subject.kind === 'summary') continue;
      const nested = series.parts.every(isNested) ? series : series.withParts(series.parts.filter(isNested));
      if (nested.hasValues) sums[series.subjectId] += nested.stat('sum') ?? 0;
    }
    return sums;
  });
}

export function tracedTime(side: Selection): number {
  return side.memo('traced time', () => extentOf(selfTimes(side)).sum);
}

function selfWeights(side: Selection, { metric }: TreeWeight): Float64Array {
  const name = `self_${metric}`;
  return Float64Array.from(
    side.subjects,
    (_, id) =>
      side
        .seriesOf(id)
        .find((each) => each.metric === name)
        ?.stat('sum') ?? 0,
  );
}

export function largestSelf({ sides: [side], query, matches }: ViewContext): Finding | undefined {
  const weights = treeWeightsOf(side);
  const weight = weights.find(({ metric }) => metric === query.metric) ?? weights[0];
  if (!weight) return undefined;
  const sums = weight.grain === 'call' ? selfTimes(side) : selfWeights(side, weight);
  let [top, runnerUp, whole, present] = [0, 0, 0, 0];
  sums.forEach((sum, id) => {
    whole += sum;
    present += +(sum > 0);
    if (sum > sums[top]) [runnerUp, top] = [sums[top], id];
    else if (id !== top) runnerUp = Math.max(runnerUp, sum);
  });
  const largest = sums[top];
  const standsOut = largest >= OVER_RUNNER_UP * runnerUp || largest >= (OVER_EVEN * whole) / present;
  if (present < 3 || largest < SMALLEST_SHARE * whole || !standsOut) return undefined;
  if (weight.metric === 'samples' && largest < FEWEST_SAMPLES) return undefined;
  const series = side.seriesOf(top).find(({ grain }) => grain === weight.grain);
  if (!series || (matches && !matches(series))) return undefined;

  const [name, part] = [nameSpan(series), share(largest / whole)];
  const all =
    weight.grain === 'call' ? 'all traced time' : weight.unit === 'ns' ? 'all sampled time' : `all ${weight.metric}`;
  if (series.subject.kind === 'offCpu') return show(series, [part, ` of ${all} is spent off the CPU, in `, name, '.']);
  const where = !isGrouped(side) ? ' in its own code' : side.scope.groupBy === 'thread' ? '' : ' as self time';
  return show(series, [name, ' takes ', part, ` of ${all}${where}.`]);
}
