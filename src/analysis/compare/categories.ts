// Where the time went by category. It still compares when the names do not, as between the kernels of two GPUs.
import type { Sentence, Span } from '../../protocol';
import type { Selection } from '../select/selection';
import type { Comparison } from './comparison';
import { CALLS_FOR_A_VERDICT } from './evidence';
import { changeOf, hasMoved, shiftOf } from './judgement';

const CATEGORIES_NAMED = 4;

/** Self time per run, so that nested calls count once. */
function selfTimeByCategory({ datasets, runs }: Selection): Map<string, { time: number; calls: number }> {
  const categories = new Map<string, { time: number; calls: number }>();
  for (const { run, dataset, picked } of datasets) {
    const self = dataset.measures.find(({ metric }) => metric === 'self')?.values;
    if (!self) continue;
    const tallies = run.subjects.map(({ category, kind }) => {
      if (category && !kind && !categories.has(category)) categories.set(category, { time: 0, calls: 0 });
      return category && !kind ? categories.get(category) : undefined;
    });
    if (categories.size === 0) continue;
    for (let row = 0; row < self.length; row++) {
      const tally = tallies[dataset.subject[row]];
      if (!tally || picked?.[row] === 0) continue;
      tally.time += (self[row] || 0) / runs.length;
      tally.calls += 1 / runs.length;
    }
  }
  return categories;
}

/** Empty unless the calls have several categories, and the time of one of them moved. */
export function categorySentence({ setting: { sides, threshold } }: Comparison): Sentence {
  const [before, after] = sides.map(selfTimeByCategory);
  if (before.size < 2 || after.size < 2) return [];
  const named = [...new Set([...before.keys(), ...after.keys()])]
    // A category of a few calls marks phases of the run, and its time is that of the others over again.
    .filter((name) => [before, after].some((side) => (side.get(name)?.calls ?? 0) >= CALLS_FOR_A_VERDICT))
    .map((name) => ({ name, base: before.get(name)?.time ?? 0, next: after.get(name)?.time ?? 0 }))
    .filter(({ base, next }) => hasMoved(base, next, threshold))
    .sort((a, b) => Math.abs(shiftOf(b)) - Math.abs(shiftOf(a)))
    .slice(0, CATEGORIES_NAMED)
    .sort((a, b) => shiftOf(b) - shiftOf(a));
  if (named.length === 0) return [];
  const amount = (value: number): Span => (value > 0 ? { value, unit: 'ns' } : 'none');
  return [
    'Self time by category, as measured: ',
    ...named.flatMap(({ name, base, next }, i): Sentence => {
      const change = next > 0 ? changeOf(base, next) : undefined;
      return [
        i > 0 ? ', ' : '',
        { text: name, code: true },
        ' ',
        amount(base),
        ' → ',
        amount(next),
        ...(change === undefined ? [] : [' (', { value: change, unit: 'change' }, ')']),
      ];
    }),
    '.',
    {
      text: ' Group by category',
      action: { kind: 'query', patch: { scope: { groupBy: 'category' }, metric: 'self', focus: null } },
    },
  ];
}
