// Which counters of a run may be divided by which.
import type { Run, Subject } from '../../model';
import { type EventName, parseEventName } from '../../model/counters/eventName';
import type { Term } from './rules/rule';

export interface Counter extends EventName {
  subject: number;
  /** As printed. */
  name: string;
}

/** The PMU of one kind of core on a hybrid CPU. Each kind's counts are scaled to the whole run, so they never mix. */
const HYBRID_PMU = /^(cpu_|apple_|armv\d_(?!pmuv3))/;

/** The counters of one command or cgroup, kind of core and privilege level. */
export class CounterSet {
  private readonly byName = new Map<string, Counter[]>();
  private readonly byCode = new Map<string, Counter[]>();

  constructor(
    /** The param of its ratios. */
    readonly param: string,
    readonly counters: Counter[],
  ) {
    for (const counter of counters) {
      const code = codeOf(counter.counter);
      if (code) append(this.byCode, code, counter);
      else append(this.byName, counter.counter.toLowerCase(), counter);
    }
  }

  /** One counter per runbook group or mesh that has it. A code counts only on one of `pmus`. */
  find({ name, code }: Term, pmus?: RegExp): Counter[] {
    const coded = code && pmus && this.byCode.size > 0 ? this.byCode.get(codeOf(code) ?? '') : undefined;
    return this.byName.get(name.toLowerCase()) ?? coded?.filter(({ pmu }) => pmus?.test(pmu)) ?? [];
  }

  /** By what a user typed: a name as printed, or without its group, PMU and modifiers. */
  findTyped(typed: string): Counter[] {
    const exact = this.counters.filter(({ name }) => name === typed);
    const { group, pmu, counter, modifier } = parseEventName(typed);
    const alike = this.find({ name: counter, code: counter }, /^/).filter(
      (each) =>
        (!group || each.group === group) && (!pmu || each.pmu === pmu) && (!modifier || each.modifier === modifier),
    );
    return exact.length > 0 ? exact : alike;
  }
}

export function counterSetsOf(run: Run): CounterSet[] {
  const counters = countersOf(run);
  const armPmus = new Set(counters.map(({ pmu }) => pmu).filter((pmu) => pmu.startsWith('armv')));
  const coreKind = ({ pmu }: Counter): string =>
    HYBRID_PMU.test(pmu) || (armPmus.size > 1 && armPmus.has(pmu)) ? pmu : '';
  const sets = new Map<string, Counter[]>();
  for (const counter of counters) {
    append(sets, JSON.stringify([run.subjects[counter.subject].param, coreKind(counter), counter.modifier]), counter);
  }
  // One modifier throughout, as perf adds for a user without privileges, tells no ratios apart.
  const modifiers = new Set([...sets.values()].filter((set) => set.length > 1).map(([{ modifier }]) => modifier));
  return [...sets.values()].map((set) => {
    const [first] = set;
    const modifier = modifiers.size > 1 && first.modifier ? `:${first.modifier}` : '';
    return new CounterSet(
      [run.subjects[first.subject].param, coreKind(first), modifier].filter(Boolean).join(' '),
      set,
    );
  });
}

/** The subjects of a run that has nothing but counters; else those that its interval rows use. */
export function countersOf({ subjects, datasets }: Run): Counter[] {
  const intervals = datasets.filter(({ grain }) => grain === 'interval');
  const used = new Set<number>();
  if (intervals.length < datasets.length) for (const { subject } of intervals) subject.forEach((id) => used.add(id));
  const isCounter = (id: number): boolean => intervals.length === datasets.length || used.has(id);
  return subjects.flatMap(({ name }: Subject, subject) =>
    isCounter(subject) ? { ...parseEventName(name), subject, name } : [],
  );
}

/** Raw terms in one spelling, whatever their order, base and letter case; undefined for a name. */
function codeOf(terms: string): string | undefined {
  if (!terms.includes('=')) return undefined;
  const pairs = terms.split(',').map((term) => term.toLowerCase().split('='));
  return pairs
    .filter(([key, value]) => Number(value) !== 0 && key !== 'period' && key !== 'name')
    .map(([key, value = '1']) => `${key}=${Number(value)}`)
    .sort()
    .join();
}

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
  if (lists.get(key)?.push(item) === undefined) lists.set(key, [item]);
}
