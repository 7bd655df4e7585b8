// One answer for a whole comparison. A build that fails on noise is soon ignored, so this asks more than a row does.
import type { GateResult } from '../../protocol';
import { pValueOf } from '../../stats/welch';
import type { ViewContext } from '../view';
import type { Change } from './change';
import { type Comparison, comparisonsOf } from './comparison';
import { CALLS_FOR_A_VERDICT } from './evidence';
import { changeOf, hasMoved, isLikely, type Judgement, shiftOf, SIGNIFICANCE, verdictFor } from './judgement';
import { amountPerRun } from './judgeShares';
import { recordingAdvice, whyNothingInCommon } from './notes';
import { callsMoved } from './order';
import { doubtText, plainName } from './wording';

const ROWS_NAMED = 5;
/** With fewer runs a side, even a large regression can miss the corrected level. */
const AMPLE_RUNS = 5;
const LARGE_CHANGE = 0.25;
const DOUBLING = 1;

/** One figure that the gate looks at. */
interface Check {
  change: Change;
  judgement: Judgement;
  figure?: 'p99' | 'calls';
}

export function gateOf(context: ViewContext): GateResult {
  const comparisons = comparisonsOf(context);
  const rowsOfSides = comparisons.map((comparison) => gatedRows(context, comparison));
  const checks = rowsOfSides.flat().flatMap(checksOf);
  const tests = checks.filter(({ judgement }) => judgement.basis === 'runs').length;
  const list = (some: Check[]): string => listed(some, comparisons.length > 1);

  const worse = checks.filter(({ judgement }) => judgement.verdict === 'worse');
  const confirmed = worse.filter((check) => isConfirmed(check, SIGNIFICANCE / tests));
  if (confirmed.length > 0) return { outcome: 'fail', reason: `Gate failed. Worse: ${list(confirmed)}.` };

  const undecided = (why: string): GateResult => ({ outcome: 'undecided', reason: `The gate cannot decide. ${why}` });
  const advice = (rows: Change[]): string =>
    recordingAdvice(rows) ?? 'Record more runs, five a side at least, alternating between the sides.';
  const barred = checks.find(({ judgement }) => doubtText(judgement) && judgement.doubt !== 'resolution');
  if (barred) return undecided(`${plainName(barred.change)}: ${doubtText(barred.judgement)}`);
  for (const [i, rows] of rowsOfSides.entries()) {
    if (rows.length === 0) return undecided(whyNoRows(context, comparisons[i]));
    // Exact counts can fail the gate, but they say nothing about the time.
    const measured = rows.filter(({ result }) => result.basis !== 'exact');
    if (measured.length > 0 && !measured.some(canPass)) return undecided(advice(measured));
  }
  const suspects = checks.filter(isSuspect);
  if (suspects.length > 0)
    return undecided(`Possibly worse: ${list(suspects)}. ${advice(suspects.map(({ change }) => change))}`);

  const removed = comparisons.map((each) => each.primary(context).filter(({ result }) => result.verdict === 'removed'));
  const lost = removed.flat().find(mayBeLost);
  if (lost)
    return undecided(
      `${plainName(lost)} is missing from ${lost.setting.sides[1].label}, which has damaged or failed results.`,
    );

  const count = rowsOfSides.flat().length;
  const gone = removed.flat().length;
  const unjudged = gone > 0 ? ` ${gone} ${gone === 1 ? 'is' : 'are'} only in the base.` : '';
  const aside = worse.length > 0 ? ` Flagged, but not beyond doubt among so many: ${list(worse)}.` : '';
  return {
    outcome: 'pass',
    reason: `Gate passed. No regression in ${count} ${count === 1 ? 'row' : 'rows'}.${unjudged}${aside}`,
  };
}

/** Each subject's leading metric and its exact counts, where it is known which way is worse. */
function gatedRows(context: ViewContext, comparison: Comparison): Change[] {
  const exact = comparison.shown(context).filter(({ series }) => series.exact);
  return [...new Set([...comparison.primary(context), ...exact])].filter(
    ({ isMatched, better, series }) => isMatched && better && series.subject.kind !== 'offCpu',
  );
}

function whyNoRows(context: ViewContext, comparison: Comparison): string {
  if (!comparison.hasRowsInCommon) return whyNothingInCommon(comparison);
  if (!comparison.shown(context).some((change) => change.isMatched))
    return 'No row that is on both sides passes the filter.';
  return 'No row says whether higher or lower is better. Say so with --better NAME=lower.';
}

function checksOf(change: Change): Check[] {
  const { result, setting } = change;
  const { tail, calls, base = 0, next = 0 } = result;
  const checks: Check[] = [{ change, judgement: result }];
  if (tail) checks.push({ change, judgement: tail, figure: 'p99' });
  if (calls?.steady && callsMoved(change) > 0) {
    const { base: before = 0, next: after = 0 } = calls;
    // The same work in more, smaller calls is no regression, and a handful of calls can be steady by chance.
    const [spent, spends] = [before * base, after * next];
    if (after >= CALLS_FOR_A_VERDICT && spends > spent && hasMoved(spent, spends, setting.threshold)) {
      const judgement: Judgement = {
        base: before,
        next: after,
        change: changeOf(before, after),
        verdict: 'worse',
        basis: 'exact',
      };
      checks.push({ change, judgement, figure: 'calls' });
    }
  }
  return checks;
}

function isConfirmed({ change, judgement }: Check, level: number): boolean {
  const { basis, test } = judgement;
  if (basis === 'exact') return true;
  return basis === 'runs' && test !== undefined && pValueOf(test) < level && !isOnlyRelative(change);
}

/** A function's share also grows when the rest gets faster. */
function isOnlyRelative({ grain, base, next, setting: { sides, threshold } }: Change): boolean {
  if (grain !== 'sample') return false;
  const [before, after] = [base, next].map(
    (series, i) => amountPerRun(sides[i], series).reduce((sum, amount) => sum + amount, 0) / sides[i].runs.length,
  );
  return after < before || !hasMoved(before, after, threshold);
}

/** The row had a test that would have shown a regression. One trace, profile or recording a side is only a hint. */
function canPass({ grain, result: { basis } }: Change): boolean {
  return basis === 'runs' || (grain === 'trial' && basis !== 'none');
}

/** It looks worse, and the data is too thin or too noisy to confirm that or to dismiss it. */
function isSuspect({ change, judgement }: Check): boolean {
  const { base = 0, next = 0, verdict, basis, test, doubt } = judgement;
  const movedBy = (size: number): boolean =>
    verdictFor(shiftOf(judgement), change.better) === 'worse' &&
    hasMoved(base, next, Math.max(size, change.setting.threshold));
  if (verdict === 'same' || doubt === 'resolution' || basis === 'exact' || isOnlyRelative(change)) return false;
  // Someone wrote each benchmark to be watched, whereas a trace has hundreds of rows that merely occur.
  if (change.grain === 'trial') {
    const isUnconfirmable = verdict === 'worse' && (isLikely(judgement) || test?.fewest === 2);
    return isUnconfirmable || movedBy(basis === 'none' ? 0 : LARGE_CHANGE);
  }
  if (basis !== 'runs' || !test || test.fewest >= AMPLE_RUNS) return false;
  if (verdict === 'worse') return test.fewest === 2 || movedBy(LARGE_CHANGE);
  return change.grain !== 'sample' && test.apart !== 0 && movedBy(DOUBLING);
}

/** A benchmark that crashed, or a file that was cut short, leaves rows out just as removing them would. */
function mayBeLost({ grain, setting }: Change): boolean {
  return setting.sides[1].problems.some(
    ({ severity }) => severity === 'error' || (severity === 'loss' && grain === 'trial'),
  );
}

function listed(checks: Check[], nameSides: boolean): string {
  const named = checks.slice(0, ROWS_NAMED).map(({ change, judgement: { change: size }, figure }) => {
    const amount = size === undefined ? 'moved from 0' : `${size > 0 ? '+' : ''}${(size * 100).toFixed(1)}%`;
    return [plainName(change), figure, amount, nameSides && `in ${change.setting.sides[1].label}`]
      .filter(Boolean)
      .join(' ');
  });
  return named.join(', ') + (checks.length > named.length ? ` and ${checks.length - named.length} more` : '');
}
