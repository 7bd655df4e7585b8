// Figures about a comparison as a whole.
import { geomean } from '../../stats/moments';
import { median } from '../../stats/percentiles';
import type { Change } from './change';
import { hasMoved } from './judgement';

const ROWS_FOR_A_SHIFT = 5;
const ROWS_THAT_SPEAK_FOR_ALL = 20;

export interface Overall {
  /** Above 0 is worse: rates are inverted first. */
  change: number;
  rows: number;
  /** Every row is a time, so the change can be called slower or faster. */
  timed: boolean;
}

function overall(rows: Change[], fewest: number, combine: (ratios: Float64Array) => number): Overall | undefined {
  const usable = rows.filter(
    ({ result: { change, base = 0, next = 0 }, better, series }) =>
      change !== undefined && base > 0 && next > 0 && better && !series.subject.kind,
  );
  if (usable.length < fewest) return undefined;
  const costRatios = Float64Array.from(usable, ({ result: { change = 0 }, better }) =>
    better === 'higher' ? 1 / (1 + change) : 1 + change,
  );
  return { change: combine(costRatios) - 1, rows: usable.length, timed: usable.every(({ unit }) => unit === 'ns') };
}

/** Over the benchmarks on both sides. `rows` hold one metric of each. */
export function geomeanOf(rows: Change[]): Overall | undefined {
  const benchmarks = rows.filter(({ grain }) => grain === 'trial');
  return overall(benchmarks, 2, (ratios) => geomean(ratios) ?? 1);
}

/** The middle row's change, when even that passes the threshold. It is reported, and never subtracted. */
export function commonShift(rows: Change[], threshold: number): Overall | undefined {
  const timed = rows.filter(({ grain, isMatched }) => isMatched && (grain === 'trial' || grain === 'call'));
  const telling = timed.filter(({ grain, result }) => grain === 'trial' || result.basis !== 'none');
  // A handful of functions cannot speak for hundreds.
  const fewest = Math.max(ROWS_FOR_A_SHIFT, Math.min(timed.length / 4, ROWS_THAT_SPEAK_FOR_ALL));
  const shift = overall(telling, fewest, median);
  return shift && hasMoved(1, 1 + shift.change, threshold) ? shift : undefined;
}
