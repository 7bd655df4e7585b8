// Judges a pair of series that hold values or summary figures: calls, repetitions and counters.
import type { Dataset } from '../../model';
import type { StatId } from '../../protocol';
import { median } from '../../stats/percentiles';
import { separation } from '../../stats/slices';
import type { Series } from '../select/series';
import { evidenceFor, figureOf, figurePerRun, type Runs } from './evidence';
import { decide, hasMoved, type Judgement, type Rule, TAIL_THRESHOLD } from './judgement';
import { type Pair, unitFactor } from './matching';

export const VALUES_FOR_A_TAIL = 1000;
const FINEST_CLOCK_NS = 20;
const MICROSECOND = 1000;

/** The first of these that every run has is the one compared. */
const CENTRES: StatId[] = ['p50', 'mean', 'sum', 'min', 'max'];
const WITH_TAIL: StatId[] = ['p50', 'p99'];

/** Calls per run: the median, where a side has several runs. */
export interface CallCounts {
  base?: number;
  next?: number;
  /** 1 or −1 when every new run made more, or fewer, calls than every base run. */
  moved: number;
  /** Each side has several runs, which all made the same number. */
  steady: boolean;
}

export interface Assessment extends Judgement {
  stat: StatId | 'share';
  tail?: Judgement;
  calls?: CallCounts;
}

export function runsOf({ base, next }: Pair): [Runs, Runs] {
  const factor = base && next ? unitFactor(next.unit, base.unit) : 1;
  return [
    { each: eachRun(base), factor: 1 },
    { each: eachRun(next), factor: factor ?? 1 },
  ];
}

function eachRun(series: Series | undefined): Series[] {
  return !series ? [] : series.parts.length === 1 ? [series] : series.perRun();
}

/** The median over the runs, so that no run outweighs another by its length. */
export function typical(runs: Runs, stat: StatId): number | undefined {
  if (runs.each.length === 1) {
    const figure = figureOf(runs.each[0], stat);
    return figure && figure * runs.factor;
  }
  const figures = figurePerRun(runs, stat);
  return figures.length === 0 || figures.some(Number.isNaN) ? undefined : median(figures);
}

export function judgeValues(pair: Pair, threshold: number): Assessment {
  const [before, after] = runsOf(pair);
  const all = before.each.concat(after.each);
  const better = pair.base?.better ?? pair.next?.better;
  // One selection serves both percentiles, and it is most of the cost of a comparison.
  for (const run of all) if ((run.stat('count') ?? 0) >= VALUES_FOR_A_TAIL) run.prepare(WITH_TAIL);
  const stat = CENTRES.find((id) => all.every((run) => figureOf(run, id) !== undefined)) ?? 'p50';
  const [base, next] = [typical(before, stat), typical(after, stat)];
  const calls = all[0].grain === 'call' ? callCounts(before, after) : undefined;
  if (!pair.base || !pair.next)
    return { stat, calls, base, next, verdict: pair.base ? 'removed' : 'added', basis: 'none' };

  const doubt = obstacle(pair.base, pair.next);
  if (doubt || base === undefined || next === undefined)
    return { stat, calls, base, next, verdict: 'unsure', basis: 'none', doubt: doubt ?? 'tooFew' };
  if (pair.base.exact && pair.next.exact && isConstant(pair.base) && isConstant(pair.next)) {
    const evidence = { basis: 'exact', beyond: () => Math.sign(next - base) } as const;
    return { stat, ...decide(base, next, evidence, { threshold, better }) };
  }

  const rule: Rule = { threshold, better, floor: resolution(pair.base, pair.next, base + next) };
  const hasTail = better === 'lower' && all.every((run) => (run.stat('count') ?? 0) >= VALUES_FOR_A_TAIL);
  const tail = hasTail ? judgeTail(before, after, rule) : undefined;
  return Object.assign(decide(base, next, evidenceFor(before, after, stat), rule), { stat, calls, tail });
}

export function tailThreshold(threshold: number): number {
  return Math.max(threshold, TAIL_THRESHOLD);
}

function judgeTail(before: Runs, after: Runs, rule: Rule): Judgement | undefined {
  const [base, next] = [typical(before, 'p99'), typical(after, 'p99')];
  if (base === undefined || next === undefined) return undefined;
  return decide(base, next, evidenceFor(before, after, 'p99'), { ...rule, threshold: tailThreshold(rule.threshold) });
}

function isConstant(series: Series): boolean {
  return series.stat('min') === series.stat('max') && !series.stat('stddev');
}

function callCounts(before: Runs, after: Runs): CallCounts {
  if (before.each.length <= 1 && after.each.length <= 1) {
    const [base, next] = [before.each[0]?.stat('count'), after.each[0]?.stat('count')];
    return { base, next, moved: base === undefined || next === undefined ? 0 : Math.sign(next - base), steady: false };
  }
  const [base, next] = [before, after].map(({ each }) => each.flatMap((run) => run.stat('count') ?? []));
  const middle = (counts: number[]): number | undefined => (counts.length > 1 ? median(counts) : counts[0]);
  return {
    base: middle(base),
    next: middle(next),
    moved: base.length > 0 && next.length > 0 ? separation(base, next) : 0,
    steady: [base, next].every((counts) => counts.length > 1 && counts.every((count) => count === counts[0])),
  };
}

/** What rules out a verdict although two series share a name. */
function obstacle(base: Series, next: Series): Judgement['doubt'] {
  if (unitFactor(next.unit, base.unit) === undefined) return 'units';
  if (base.subject.failed || next.subject.failed) return 'failed';
  const [before, after] = [countingPeriod(base), countingPeriod(next)];
  return before && after && hasMoved(before, after, 0.2) ? 'intervals' : undefined;
}

/** How long each of a counter's values was gathered for, where they grow with that: infinite for a whole run. */
function countingPeriod({ grain, metric, parts: [part] }: Series): number | undefined {
  if (grain !== 'interval') return undefined;
  const { at, elapsed, measures } = part.source.dataset;
  // Readings that come with deltas are levels, whenever they were taken.
  if (metric !== 'delta' && measures.some((measure) => measure.metric === 'delta')) return undefined;
  return at ? elapsed?.[part.rows[part.rows.length >> 1]] : Infinity;
}

function resolution(base: Series, next: Series, bothSides: number): number {
  if (base.grain === 'call') return Math.max(clockStep(base), clockStep(next));
  // Counts of chance events, such as context switches, scatter by their square root even if a few runs agree.
  const countsEvents = countingPeriod(base) && base.parts[0].source.dataset.elapsed && unitFactor(base.unit, '');
  return countsEvents ? 2 * Math.sqrt(Math.abs(bothSides)) : 0;
}

const clockSteps = new WeakMap<Dataset, number>();

/** Many tracers write whole microseconds, and there 2 µs against 3 µs can be one and the same time. */
function clockStep({ parts: [{ source }] }: Series): number {
  const { dataset } = source;
  let step = clockSteps.get(dataset);
  if (step === undefined) {
    const isCoarse = dataset.measures[0]?.values.subarray(0, 10_000).every((value) => !(value % MICROSECOND));
    clockSteps.set(dataset, (step = isCoarse ? MICROSECOND : FINEST_CLOCK_NS));
  }
  return step;
}
