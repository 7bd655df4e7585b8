import type { Dataset } from '../../model';
import { takeRows } from './pickRows';

/**
 * One row per subject and tick, with the sum or the largest value over its lanes: a machine's total, or a collective's
 * slowest rank. A lane with no value there makes the result missing, since the rest would pass for the whole.
 */
export function combineLanes(dataset: Dataset, how: 'sum' | 'max'): Dataset {
  const { subject, tick, lane } = dataset;
  if (!tick || !lane) return dataset;
  const isFirst = new Uint8Array(subject.length);
  const measures = dataset.measures.map((measure) => ({ ...measure, values: measure.values.slice() }));
  const subjectCount = subject.reduce((most, id) => Math.max(most, id + 1), 0);
  // perf reads an event once for each group that it is in. A lane's k-th such row joins only the k-th of the others.
  const laneCount = lane.reduce((most, id) => Math.max(most, id + 1), 0);
  const lastTicks = new Map<number, { tick: number; turn: number }>();
  const firstRows: Map<number, number>[] = [];
  for (let row = 0; row < subject.length; row++) {
    const track = subject[row] * laneCount + lane[row];
    let last = lastTicks.get(track);
    if (!last) lastTicks.set(track, (last = { tick: -1, turn: 0 }));
    last.turn = dataset.grain === 'interval' && last.tick === tick[row] ? last.turn + 1 : 0;
    last.tick = tick[row];
    const key = tick[row] * subjectCount + subject[row];
    const first = (firstRows[last.turn] ??= new Map()).get(key);
    if (first === undefined) {
      firstRows[last.turn].set(key, row);
      isFirst[row] = 1;
      continue;
    }
    for (const { values } of measures) {
      values[first] = how === 'sum' ? values[first] + values[row] : Math.max(values[first], values[row]);
    }
  }
  return takeRows({ ...dataset, measures, lane: undefined }, isFirst);
}
