// Chooses the test that two series can bear. Values from one process are never passed off as independent runs.
import { percentileOf, type StatId } from '../../protocol';
import { percentiles } from '../../stats/percentiles';
import { separation, SLICE_COUNT, timeSlices } from '../../stats/slices';
import { type Moments, welch } from '../../stats/welch';
import type { Series } from '../select/series';
import { timedValues } from '../select/timedValues';
import { type Evidence, NO_EVIDENCE, tested, testOfValues } from './judgement';

export const CALLS_FOR_A_VERDICT = 20;
/** From this many on, repetitions in one process are as tied to their neighbours as the calls in a trace. */
const MANY_REPETITIONS = 100;

/** One side's series, run by run. */
export interface Runs {
  each: Series[];
  /** What brings its values to the unit of the base. */
  factor: number;
}

/** A report of calls may give only their number and their sum, which is as good as their mean. */
export function figureOf(run: Series, stat: StatId): number | undefined {
  const figure = run.stat(stat);
  if (figure !== undefined || stat !== 'mean' || run.grain !== 'call') return figure;
  const [sum, count] = [run.stat('sum') ?? run.stat('total'), run.stat('count')];
  return sum !== undefined && count ? sum / count : undefined;
}

/** NaN for a run that lacks it. */
export function figurePerRun({ each, factor }: Runs, stat: StatId): Float64Array {
  const figures = new Float64Array(each.length);
  for (let i = 0; i < each.length; i++) figures[i] = (figureOf(each[i], stat) ?? NaN) * factor;
  return figures;
}

export function evidenceFor(base: Runs, next: Runs, stat: StatId): Evidence {
  if (base.each.length > 1 && next.each.length > 1)
    return tested('runs', testOfValues(figurePerRun(base, stat), figurePerRun(next, stat)));
  if (hasProcesses(base) && hasProcesses(next)) {
    const [before, after] = [perProcess(base, stat), perProcess(next, stat)];
    if (before.length > 1 && after.length > 1) return tested('runs', testOfValues(before, after));
  }
  // Time off the CPU follows the machine's load, which differs from run to run more than within one.
  if (base.each[0].subject.kind === 'offCpu') return NO_EVIDENCE;

  // One run against several must stand apart from each of them.
  const all =
    base.each.length > 1
      ? base.each.map((run) => withinRuns(run, next.each[0], next.factor, stat))
      : next.each.map((run) => withinRuns(base.each[0], run, next.factor, stat));
  if (all.length === 1) return all[0];
  if (all.some(({ basis }) => basis === 'none')) return NO_EVIDENCE;
  return {
    basis: all[0].basis,
    beyond() {
      const sign = all[0].beyond();
      return sign !== 0 && all.every((each) => each.beyond() === sign) ? sign : 0;
    },
  };
}

function hasProcesses({ each }: Runs): boolean {
  return each.length > 1 || each[0].parts[0].source.dataset.ownProcess !== undefined;
}

/** The figure of each process that the side is known to have run. */
export function perProcess(runs: Runs, stat: StatId): Float64Array {
  const [series] = runs.each;
  const ownProcess = series.hasValues ? series.parts[0].source.dataset.ownProcess : undefined;
  if (runs.each.length > 1 || !ownProcess) return figurePerRun(runs, stat);
  if (ownProcess === 'lane') return figurePerRun({ each: perLane(series), factor: runs.factor }, stat);
  return stat === 'p99' ? figurePerRun(runs, stat) : scaled(series.values(), runs.factor);
}

function perLane(series: Series): Series[] {
  return series.parts.flatMap((part) => {
    const rowsByLane = new Map<number, number[]>();
    for (const row of part.rows) {
      if (Number.isNaN(part.values[row])) continue;
      const lane = part.source.dataset.lane?.[row] ?? 0;
      if (!rowsByLane.get(lane)?.push(row)) rowsByLane.set(lane, [row]);
    }
    return [...rowsByLane.values()].map((rows) => series.withParts([{ ...part, rows: Uint32Array.from(rows) }]));
  });
}

function withinRuns(base: Series, next: Series, factor: number, stat: StatId): Evidence {
  const fewest = Math.min(base.stat('count') ?? 0, next.stat('count') ?? 0);
  const grain = next.grain === 'call' ? 'call' : base.grain;
  if (fewest < (grain === 'call' ? CALLS_FOR_A_VERDICT : grain === 'interval' && base.hasValues ? SLICE_COUNT : 2))
    return NO_EVIDENCE;
  const isStream = grain !== 'trial' || fewest >= MANY_REPETITIONS;
  if (!base.hasValues || !next.hasValues)
    return stat === 'p99'
      ? NO_EVIDENCE
      : fromSummaries(base, next, factor, grain === 'call' || fewest >= MANY_REPETITIONS);
  if (!isStream) return tested('repetitions', testOfValues(base.values(), scaled(next.values(), factor)));
  return {
    basis: 'slices',
    beyond: () => separation(figurePerSlice(base, stat), scaled(figurePerSlice(next, stat), factor)),
  };
}

/** A long stream of values counts for no more than the slices that it would be cut into. */
function fromSummaries(base: Series, next: Series, factor: number, isStream: boolean): Evidence {
  const momentsOf = (series: Series, scale: number): Moments | undefined => {
    const { mean, stddev, count = 0 } = series.figures(['mean', 'stddev', 'count']);
    if (mean === undefined || stddev === undefined) return undefined;
    return { mean: mean * scale, stddev: stddev * scale, count: isStream ? SLICE_COUNT : count };
  };
  const [first, second] = [momentsOf(base, 1), momentsOf(next, factor)];
  if (!first || !second) return NO_EVIDENCE;
  const fewest = Math.min(first.count, second.count);
  const test = { ...welch(first, second), relativeTo: first.mean, fewest, apart: 0 };
  return tested(isStream ? 'slices' : 'repetitions', test);
}

/** The percentile, or else the median, of each fifth of one run in time order. */
export function figurePerSlice(series: Series, stat: StatId): Float64Array {
  const { values, at } = timedValues(series);
  const wanted = [percentileOf(stat) ?? 50];
  return Float64Array.from(timeSlices(values, at), (slice) => percentiles(slice, wanted)[0]);
}

function scaled(values: Float64Array, factor: number): Float64Array {
  return factor === 1 ? values : values.map((value) => value * factor);
}
