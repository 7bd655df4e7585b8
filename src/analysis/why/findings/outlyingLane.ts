// One CPU or rank that stands apart from all the others.
import { rowKey } from '../../../protocol';
import { median, percentiles } from '../../../stats/percentiles';
import type { Series } from '../../select/series';
import type { Finding } from '../../view';
import { count } from '../spans';
import { seriesName, show } from './show';

/** Its median over, or under, that of the others: when each lane has enough values to show its scatter, and when not. */
const APART = 1.25;
const APART_WITH_FEW_VALUES = 2;
const ENOUGH_VALUES = 5;
/** With fewer, chance would part the quartiles of two lanes in one of many series, so their whole ranges must part. */
const ENOUGH_FOR_QUARTILES = 10;
/** It must lie this many times further from its neighbour than the others spread among themselves. */
const SPREADS_APART = 2;

interface LaneFigures {
  name: string;
  kind: string;
  count: number;
  low: number;
  middle: number;
  high: number;
}

function lanesOf({ parts }: Series): LaneFigures[] {
  const byName = new Map<string, { kind: string; values: number[] }>();
  for (const { source, rows, values } of parts) {
    const { lane, sumOnly } = source.dataset;
    for (const row of lane ? rows : []) {
      if (!lane || Number.isNaN(values[row]) || sumOnly?.[row]) continue;
      const { name, kind } = source.run.lanes[lane[row]];
      if (!byName.get(name)?.values.push(values[row])) byName.set(name, { kind, values: [values[row]] });
    }
  }
  return Array.from(byName, ([name, { kind, values }]) => {
    const [low, middle, high] = percentiles(
      Float64Array.from(values),
      values.length < ENOUGH_FOR_QUARTILES ? [0, 50, 100] : [25, 50, 75],
    );
    return { name, kind, count: values.length, low, middle, high };
  });
}

/** `series` must pool its lanes. */
export function outlyingLane(series: Series): Finding | undefined {
  const lanes = lanesOf(series).sort((a, b) => a.middle - b.middle);
  const hasScatter = lanes.every((lane) => lane.count >= ENOUGH_VALUES);
  if (lanes.length < (hasScatter ? 3 : 4)) return undefined;
  for (const isHigh of [true, false]) {
    const [outlier, ...others] = isHigh ? [...lanes].reverse() : lanes;
    const [nearest, farthest] = [others[0], others[others.length - 1]];
    const usual = median(others.map(({ middle }) => middle));
    const [upper, lower] = isHigh ? [outlier, nearest] : [nearest, outlier];
    const factor = isHigh ? outlier.middle / usual : usual / outlier.middle;
    if (usual <= 0 || !(factor >= (hasScatter ? APART : APART_WITH_FEW_VALUES)) || upper.low <= lower.high) continue;
    if (upper.middle - lower.middle < SPREADS_APART * Math.abs(nearest.middle - farthest.middle)) continue;
    const { name, kind } = outlier;
    const [own, theirs] = [outlier.middle, usual].map((value) => ({ value, unit: series.unit }));
    const focus = rowKey({ name: series.name, param: `${series.param} ${name}`.trim(), metric: series.metric });
    const sentence = [
      ...seriesName(series),
      ` is ${isHigh ? 'higher' : 'lower'} on ${name.toLowerCase().includes(kind.toLowerCase()) ? name : `${kind} ${name}`}: `,
      ...(outlier.count > 1 ? ['a median of '] : []),
      ...[own, ', against ', theirs, ' on the other ', count(others.length), ` ${kind}s.`],
    ];
    return show(series, sentence, { scope: { acrossLanes: 'each' }, focus });
  }
  return undefined;
}
