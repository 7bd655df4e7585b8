// Files name counters but not the CPU, and CPUs reuse names with other meanings.
import { UserError } from '../../protocol';
import type { Counter, CounterSet } from './counterSets';
import { GENERIC_RULES } from './rules/generic';
import { GRAVITON_CPUS } from './rules/graviton';
import type { Cpu, RatioRule } from './rules/rule';
import { X86_CPUS } from './rules/x86';

export const CPUS: readonly Cpu[] = [...GRAVITON_CPUS, ...X86_CPUS];

/** A rule with the counters that stand for each of its terms. */
export interface Formula {
  name: string;
  above: Counter[][];
  below: Counter[][];
  scale: number;
}

export function cpuNamed(typed: string): Cpu {
  const plain = (name: string): string => name.toLowerCase().replace(/^(intel|amd|aws)|[^a-z\d]/g, '');
  const cpu = CPUS.find(({ name, aliases }) => [name, ...aliases].some((each) => plain(each) === plain(typed)));
  if (cpu) return cpu;
  throw new UserError(
    `There are no ratios for the CPU "${typed}". There are for: ${CPUS.map(({ name }) => name).join(', ')}.`,
  );
}

/** The CPUs that know the most of the counters; none when those are only perf's generic events. */
export function likeliestCpus(sets: CounterSet[]): Cpu[] {
  const known = (rules: RatioRule[], pmus?: RegExp): Set<Counter> =>
    new Set(
      sets.flatMap((set) =>
        rules.flatMap(({ above, below }) => [...above, ...below].flatMap((term) => set.find(term, pmus))),
      ),
    );
  const generic = known(GENERIC_RULES);
  const scores = CPUS.map(
    ({ rules, pmus }) => [...known(rules, pmus)].filter((counter) => !generic.has(counter)).length,
  );
  const best = Math.max(...scores);
  return best === 0 ? [] : CPUS.filter((_, i) => scores[i] === best);
}

/** The built-in ratios that a set allows. One that the candidate CPUs define differently is `disputed` instead. */
export function formulasFor(set: CounterSet, cpus: Cpu[]): { formulas: Formula[]; disputed: string[] } {
  const byName = new Map<string, Formula>();
  const disputed = new Set<string>();
  for (const { rules, pmus } of cpus) {
    for (const formula of resolved(rules, set, pmus)) {
      const earlier = byName.get(formula.name);
      if (earlier && JSON.stringify(earlier) !== JSON.stringify(formula)) disputed.add(formula.name);
      byName.set(formula.name, formula);
    }
  }
  for (const formula of resolved(GENERIC_RULES, set)) if (!byName.has(formula.name)) byName.set(formula.name, formula);
  return { formulas: [...byName.values()].filter(({ name }) => !disputed.has(name)), disputed: [...disputed] };
}

function resolved(rules: RatioRule[], set: CounterSet, pmus?: RegExp): Formula[] {
  return rules
    .map(({ name, above, below, scale }) => ({
      name,
      above: above.map((term) => set.find(term, pmus)),
      below: below.map((term) => set.find(term, pmus)),
      scale,
    }))
    .filter(({ above, below }) => [...above, ...below].every((counters) => counters.length > 0));
}
