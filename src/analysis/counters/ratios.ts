import type { Dataset, Run, Subject } from '../../model';
import { ratioMeaning } from '../../model/counters/ratioMeanings';
import type { Options, Problem, RatioDefinition } from '../../protocol';
import { CounterSet, countersOf, counterSetsOf } from './counterSets';
import { cpuNamed, type Formula, formulasFor, likeliestCpus } from './cpuChoice';
import { RatioRows } from './ratioRows';
import type { Cpu } from './rules/rule';

/** The ratios that a run's counters allow. Planning is quick; the rows are derived only if someone asks. */
export interface RatioPlan {
  subjects: Subject[];
  problems: Problem[];
  /** Datasets over `subjects`, with the run's own lanes and ticks. */
  derive(): Dataset[];
}

interface Planned {
  subject: Subject;
  formula: Formula;
  unit: string;
}

/** Marks the subjects that are derived, which a view sets apart from the counters. */
export const RATIO_CATEGORY = 'ratio';
const PER_SECOND = /^\(?(s|sec|seconds?)\)?$/i;
/** The runbook gives three AMD events this one name. */
const AMD_MIXTURE = 'inst_tlb_miss';

/** `run` has the scope's rows picked and its lanes combined. */
export function planRatios(run: Run, options: Options): RatioPlan {
  if (!run.datasets.some(({ grain }) => grain === 'interval')) return { subjects: [], problems: [], derive: () => [] };
  const problems: Problem[] = [];
  const report = (code: string, severity: Problem['severity'], message: string): void => {
    if (!problems.some((problem) => problem.message === message))
      problems.push({ code, severity, message, count: 1, file: run.source, lines: [] });
  };
  const sets = counterSetsOf(run);
  const planned = (options.ratios ?? []).flatMap((definition) => {
    const ratios = userRatios(definition, sets, run);
    const { name, numerator, denominator } = definition;
    if (ratios.length === 0)
      report(
        'ratio-unavailable',
        'info',
        `The ratio ${name} needs ${numerator} and ${denominator} counted together, and this input does not have them so.`,
      );
    return ratios;
  });

  const userNames = new Set(planned.map(({ subject }) => subject.name));
  const cpus = options.cpu ? [cpuNamed(options.cpu)] : likeliestCpus(sets);
  for (const set of sets) {
    const { formulas, disputed } = formulasFor(set, cpus);
    for (const formula of formulas.filter(({ name }) => !userNames.has(name))) {
      const { unit = '', ...meaning } = ratioMeaning(formula.name) ?? {};
      const ratio = plan(formula, set.param, unit, meaning, run);
      planned.push(ratio);
      if (
        formula.above[0][0].counter !== AMD_MIXTURE ||
        !formulas.some((other) => other !== formula && other.above[0][0] === formula.above[0][0])
      )
        continue;
      ratio.subject.note = 'a mixture of three events that the file gives one name';
      report(
        'ratio-mixture',
        'loss',
        `On AMD the runbook records three events as ${AMD_MIXTURE}, so inst-tlb-mpki, inst-tlb-tw-pki and data-tlb-tw-pki all show one mixture of them.`,
      );
    }
    if (disputed.length > 0) {
      report(
        'cpu-ambiguous',
        'info',
        `The file does not tell whether the CPU is ${cpuList(cpus)}, which differ in ${disputed.join(', ')}. Choose the CPU, in the panel or with --cpu, to see that too.`,
      );
    }
  }

  const names = new Set(run.subjects.map(({ name }) => name));
  const fresh = planned.filter(({ subject }) => !names.has(subject.name));
  for (const name of userNames)
    if (names.has(name))
      report('ratio-name-taken', 'info', `The ratio ${name} is left out, as a counter has that name.`);
  return {
    subjects: fresh.map(({ subject }) => subject),
    problems,
    derive() {
      const rows = fresh.length > 0 ? new RatioRows(run) : undefined;
      return fresh.flatMap(({ formula, unit }, id) => rows?.datasetsOf(formula, id, unit) ?? []);
    },
  };
}

/** "Graviton2, Graviton3 or Graviton4". */
export function cpuList(cpus: Cpu[]): string {
  return cpus
    .map(({ name }) => name)
    .join(', ')
    .replace(/, (\w+)$/, ' or $1');
}

/** One per set that has both counters. Counters of different sets, such as `cycles:k` and `cycles:u`, pair if typed in full. */
function userRatios(definition: RatioDefinition, sets: CounterSet[], run: Run): Planned[] {
  const { name, numerator, denominator, scale = 1, better } = definition;
  const help = `${scale === 1 ? '' : `${scale} × `}${numerator} / ${denominator}`;
  const inSet = (set: CounterSet, mustBeOne: boolean): Planned | [] => {
    const [above, below] = [set.findTyped(numerator), set.findTyped(denominator)];
    const isRate = below.length === 0 && PER_SECOND.test(denominator);
    const isMixed = [above, below].some(
      (counters) => new Set(counters.map(({ pmu, modifier }) => pmu + modifier)).size > 1,
    );
    if (above.length === 0 || (below.length === 0 && !isRate) || (mustBeOne && isMixed)) return [];
    const formula = { name, above: [above], below: isRate ? [] : [below], scale };
    return plan(formula, set.param, isRate ? '/s' : '', { help, better }, run);
  };
  const ratios = sets.flatMap((set) => inSet(set, false));
  if (ratios.length > 0) return ratios;
  const byParam = new Map<string, ReturnType<typeof countersOf>>();
  for (const counter of countersOf(run)) {
    const { param } = run.subjects[counter.subject];
    if (byParam.get(param)?.push(counter) === undefined) byParam.set(param, [counter]);
  }
  return [...byParam].flatMap(([param, counters]) => inSet(new CounterSet(param, counters), true));
}

function plan(
  formula: Formula,
  param: string,
  unit: string,
  meaning: Pick<Subject, 'help' | 'better'>,
  run: Run,
): Planned {
  const inputs = [...formula.above, ...formula.below].flat().map(({ subject }) => run.subjects[subject]);
  const note = inputs.some((input) => input.note?.startsWith('estimate'))
    ? 'estimate: from multiplexed counts'
    : undefined;
  return { formula, unit, subject: { name: formula.name, param, category: RATIO_CATEGORY, ...meaning, note } };
}
