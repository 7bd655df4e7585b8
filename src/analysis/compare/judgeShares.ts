// Judges a function of a sampled profile by its share of all samples, since two profiles seldom run equally long.
import { median } from '../../stats/percentiles';
import { shareDifference } from '../../stats/welch';
import type { Selection } from '../select/selection';
import type { Series } from '../select/series';
import { decide, type Evidence, NO_EVIDENCE, tested, testOfValues, type Verdict } from './judgement';
import type { Assessment } from './judgeValues';
import type { Pair } from './matching';

/** Stricter than for runs: neighbouring samples are alike, and a profile has thousands of rows. */
const SAMPLE_SIGNIFICANCE = 0.001;
/** So many samples all fall on one of two equal sides about as rarely as that. */
const SAMPLES_TO_BE_MISSED = 10;

/** `self_cpu` → `cpu`. */
export function weightIn(metric: string): string {
  return metric.slice(metric.indexOf('_') + 1);
}

/** The series' sum in each run of its side; a run that never sampled the function has 0. */
export function amountPerRun(side: Selection, series: Series | undefined): Float64Array {
  const amounts = new Float64Array(side.runs.length);
  for (const { source, figures } of series?.parts ?? []) amounts[source.runIndex] += figures?.sum ?? 0;
  return amounts;
}

function wholePerRun(side: Selection, weight: string): Float64Array {
  return side.memo(`whole per run ${weight}`, () => {
    const whole = new Float64Array(side.runs.length);
    for (const { grain, metric, parts } of side.series()) {
      if (grain !== 'sample' || metric !== `self_${weight}`) continue;
      for (const { source, figures } of parts) whole[source.runIndex] += figures?.sum ?? 0;
    }
    return whole;
  });
}

/** Of the runs that have samples. */
export function sharePerRun(side: Selection, series: Series | undefined, metric: string): Float64Array {
  const whole = wholePerRun(side, weightIn(metric));
  return amountPerRun(side, series)
    .map((amount, run) => amount / whole[run])
    .filter(Number.isFinite);
}

export function judgeShares(pair: Pair, metric: string, sides: Selection[], threshold: number): Assessment {
  const [before, after] = [sharePerRun(sides[0], pair.base, metric), sharePerRun(sides[1], pair.next, metric)];
  const [base, next] = [before, after].map((shares) => (shares.length > 1 ? median(shares) : shares.at(0)));
  if (!pair.base || !pair.next || base === undefined || next === undefined)
    return { stat: 'share', base, next, verdict: absenceVerdict(pair, sides), basis: 'none' };
  const evidence = before.length > 1 && after.length > 1 ? tested('runs', testOfValues(before, after)) : undefined;
  const sampling = samplingEvidence(base, next, sides);
  const rule = { threshold, better: pair.base.better };
  if (!evidence) return { stat: 'share', ...decide(base, next, sampling, rule) };
  // A few samples can agree from run to run by chance, so the runs' verdict must also clear the sampling error.
  const beyond = (): number => (sampling.basis === 'none' || sampling.beyond() !== 0 ? evidence.beyond() : 0);
  return { stat: 'share', ...decide(base, next, { ...evidence, beyond }, rule) };
}

/** A function with few samples on one side may have run on the other too, and just not been sampled there. */
function absenceVerdict({ base, next }: Pair, sides: Selection[]): Verdict {
  const samples = sides[base ? 0 : 1].find((base ?? next)?.key ?? '', 'total_samples')?.stat('sum') ?? Infinity;
  return samples < SAMPLES_TO_BE_MISSED ? 'unsure' : base ? 'removed' : 'added';
}

function samplingEvidence(base: number, next: number, sides: Selection[]): Evidence {
  const [before, after] = sides.map((side) => wholePerRun(side, 'samples').reduce((sum, count) => sum + count, 0));
  if (!before || !after) return NO_EVIDENCE;
  const test = { ...shareDifference(base, before, next, after), relativeTo: base, fewest: 1, apart: 0 };
  return tested('samples', test, SAMPLE_SIGNIFICANCE);
}
