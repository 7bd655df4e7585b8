// What is concluded about one figure of one row, and the rule that every kind of evidence shares.
import type { Direction } from '../../protocol';
import { mean, stddev } from '../../stats/moments';
import { separation } from '../../stats/slices';
import { type Difference, intervalOf, type Moments, pValueOf, welch } from '../../stats/welch';

/** `higher` and `lower` are real changes of something that has no better direction. */
export type Verdict = 'worse' | 'better' | 'higher' | 'lower' | 'same' | 'unsure' | 'added' | 'removed';

/**
 * What the scatter was measured on. Only `runs` (separate processes) shows run-to-run noise, and `exact` has none.
 * `repetitions`, `slices` and `samples` come from inside one process.
 */
export type Basis = 'runs' | 'exact' | 'repetitions' | 'slices' | 'samples' | 'none';

export const SIGNIFICANCE = 0.05;
export const DEFAULT_THRESHOLD = 0.05;
export const TAIL_THRESHOLD = 0.25;

export interface Test extends Difference {
  /** The value that a difference is relative to; absent when the difference is of logarithms. */
  relativeTo?: number;
  /** The number of values on the side that has fewer. */
  fewest: number;
  /** As `separation` gives it; 0 where the values are not known. */
  apart: number;
}

export interface Evidence {
  basis: Basis;
  test?: Test;
  /** Which way the new side lies beyond the scatter: 1, −1 or 0. Asked only of a figure that moved enough. */
  beyond(): number;
}

export interface Judgement {
  /** Both in the unit of the base. */
  base?: number;
  next?: number;
  /** new / base − 1; absent for a change from 0. */
  change?: number;
  verdict: Verdict;
  basis: Basis;
  test?: Test;
  /** Why the verdict is `unsure`, where that is not the scatter. */
  doubt?: 'tooFew' | 'resolution' | 'units' | 'intervals' | 'failed';
}

export interface Rule {
  threshold: number;
  better?: Direction;
  /** A difference up to this size can come from the clock's rounding, or from a few stray events. */
  floor?: number;
}

export const NO_EVIDENCE: Evidence = { basis: 'none', beyond: () => 0 };

export function changeOf(base: number, next: number): number | undefined {
  if (base === next) return 0;
  return base === 0 ? undefined : base > 0 ? next / base - 1 : (next - base) / -base;
}

/** The threshold is a ratio either way, so that swapping the sides never changes what counts. */
export function hasMoved(base: number, next: number, threshold: number): boolean {
  if (base === next) return false;
  if (Math.sign(base) !== Math.sign(next)) return true;
  return Math.max(next / base, base / next) >= 1 + threshold - 1e-12;
}

export function verdictFor(sign: number, better: Direction | undefined): Verdict {
  if (!better) return sign > 0 ? 'higher' : 'lower';
  return sign > 0 === (better === 'higher') ? 'better' : 'worse';
}

export function decide(base: number, next: number, evidence: Evidence, rule: Rule): Judgement {
  const { basis, test } = evidence;
  const judgement: Judgement = { base, next, change: changeOf(base, next), verdict: 'unsure', basis, test };
  const sign = Math.sign(next - base);
  if (basis === 'none') judgement.doubt = 'tooFew';
  else if (!hasMoved(base, next, rule.threshold)) judgement.verdict = 'same';
  else if (Math.abs(next - base) <= (rule.floor ?? 0)) judgement.doubt = 'resolution';
  else if (evidence.beyond() === sign) judgement.verdict = verdictFor(sign, rule.better);
  return judgement;
}

export function tested(basis: Basis, test: Test, significance = SIGNIFICANCE): Evidence {
  return { basis, test, beyond: () => (pValueOf(test) < significance ? Math.sign(test.estimate) : 0) };
}

/** Welch's test on two or more values a side: on their logarithms, since noise in timings multiplies. */
export function testOfValues(base: Float64Array, next: Float64Array): Test {
  const logs = base.every((value) => value > 0) && next.every((value) => value > 0);
  const [first, second] = [base, next].map((values) => momentsOf(logs ? values.map(Math.log) : values));
  const { estimate, stderr, degreesOfFreedom } = welch(first, second);
  const fewest = Math.min(base.length, next.length);
  const relativeTo = logs ? undefined : first.mean;
  return { estimate, stderr, degreesOfFreedom, relativeTo, fewest, apart: separation(base, next) };
}

function momentsOf(values: Float64Array): Moments {
  const spread = stddev(values) ?? 0;
  // Adding up equal values can round, and with no spread that alone would be a certain difference.
  return { mean: spread === 0 ? values[0] : mean(values), stddev: spread, count: values.length };
}

/** The test estimates a change of means and the row shows one of medians, so the interval is widened to hold both. */
export function changeInterval(
  { test, change, base = 0, next = 0 }: Judgement,
  confidence = 95,
): [number, number] | undefined {
  if (!test || change === undefined || base === 0 || test.relativeTo === 0) return undefined;
  const { relativeTo } = test;
  const [low, high] = intervalOf(test, confidence).map((end) =>
    relativeTo === undefined ? Math.expm1(end) : end / Math.abs(relativeTo),
  );
  // A time or a count cannot fall by more than all of it.
  const least = base > 0 && next >= 0 ? -1 : -Infinity;
  return Number.isFinite(high) ? [Math.max(least, Math.min(low, change)), Math.max(high, change)] : undefined;
}

export function isFlagged(judgement: Judgement | undefined): boolean {
  const verdict = judgement?.verdict;
  return verdict === 'worse' || verdict === 'better' || verdict === 'higher' || verdict === 'lower';
}

/** Run-to-run noise could not be measured. */
export function isLikely({ basis }: Judgement): boolean {
  return basis !== 'runs' && basis !== 'exact';
}

/** New less base; a missing side counts as nothing spent. */
export function shiftOf({ base = 0, next = 0 }: Pick<Judgement, 'base' | 'next'>): number {
  return next - base;
}
