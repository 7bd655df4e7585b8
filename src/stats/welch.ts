// Welch's t test: do two means differ, when the groups may scatter differently?
import { studentP, studentT } from './student';

export interface Moments {
  mean: number;
  stddev: number;
  count: number;
}

/** The second mean less the first. The p-value and the interval cost far more, so they are computed apart. */
export interface Difference {
  estimate: number;
  stderr: number;
  degreesOfFreedom: number;
}

/** Each group needs a count of two or more. */
export function welch(first: Moments, second: Moments): Difference {
  const a = first.stddev ** 2 / first.count;
  const b = second.stddev ** 2 / second.count;
  const shareOfFirst = a / (a + b);
  return {
    estimate: second.mean - first.mean,
    stderr: Math.sqrt(a + b),
    degreesOfFreedom: 1 / (shareOfFirst ** 2 / (first.count - 1) + (1 - shareOfFirst) ** 2 / (second.count - 1)),
  };
}

/** Two-sided. Where neither group scatters, any difference is certain. */
export function pValueOf({ estimate, stderr, degreesOfFreedom }: Difference): number {
  if (stderr === 0) return estimate === 0 ? 1 : 0;
  return studentP(estimate / stderr, degreesOfFreedom);
}

export function intervalOf({ estimate, stderr, degreesOfFreedom }: Difference, confidence: number): [number, number] {
  const margin = stderr === 0 ? 0 : studentT(confidence, degreesOfFreedom) * stderr;
  return [estimate - margin, estimate + margin];
}

/** Large enough that Student's distribution is the normal one to six digits. */
const NORMAL = 1e8;

/** The difference between two shares of independent samples, with the pooled error of the two-proportion z test. */
export function shareDifference(first: number, firstCount: number, second: number, secondCount: number): Difference {
  const pooled = Math.min(1, (first * firstCount + second * secondCount) / (firstCount + secondCount));
  return {
    estimate: second - first,
    stderr: Math.sqrt(pooled * (1 - pooled) * (1 / firstCount + 1 / secondCount)),
    degreesOfFreedom: NORMAL,
  };
}
