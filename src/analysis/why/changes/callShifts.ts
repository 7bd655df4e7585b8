// Each callee's self time beneath the selected function goes through the comparison's own test, so that the detail
// never contradicts the table, and a long pause that landed in a callee is not taken for a change.
import type { Sentence } from '../../../protocol';
import { Change } from '../../compare/change';
import type { Comparison } from '../../compare/comparison';
import { hasMoved, isFlagged, shiftOf } from '../../compare/judgement';
import type { ViewContext } from '../../view';
import { share } from '../spans';
import { Inside, type Use } from './inside';
import { type Shift, SMALLEST_IMPACT } from './shift';

/** The callees that take the most time, on either side, are tested. */
const MOST_TESTED = 200;
/** A count has moved when it is this many standard errors from where chance would have it, or has doubled. */
const STANDARD_ERRORS = 4;
/** A callee with too few calls for a test is listed when its time moved by this share of the selected function's. */
const SMALLEST_UNPROVEN = 0.1;

/** Undefined when the function is not part of a call tree on both sides. */
export function callShifts(context: ViewContext, comparison: Comparison, change: Change): Shift[] | undefined {
  const { setting } = comparison;
  const [before, after] = [change.base, change.next].map((series, i) => new Inside(setting.sides[i], series));
  if (before.calls === 0 || after.calls === 0) return undefined;
  const size = Math.max(before.mean, after.mean);
  const isQuiet = change.result.verdict === 'same' && !isFlagged(change.result.tail);
  const isLarge = (time: number): boolean => time > 0 && time >= SMALLEST_IMPACT * size;
  const callees = comparison.changes
    .filter(({ series }) => series.metric === 'self' && series.grain === 'call')
    .filter(({ base, next }) => isLarge(before.timeOf(base)) || isLarge(after.timeOf(next)))
    .map((callee) => {
      const [base, next] = [before.useOf(callee.base), after.useOf(callee.next)];
      return { callee, base, next, time: Math.max(base.time, next.time) };
    });
  callees.sort((a, b) => b.time - a.time);

  return callees.slice(0, MOST_TESTED).flatMap(({ callee, base, next }) => {
    context.checkCancelled();
    // Pauses come and go with the machine's load, and matter only where the function did move.
    if (isQuiet && callee.series.subject.kind === 'offCpu') return [];
    const shifts: Shift[] = [];
    const add = (impact: number, value: number, manner: Sentence, proven = true): void => {
      if (Math.abs(impact) >= SMALLEST_IMPACT * size)
        shifts.push({ callee, impact, amount: { value, unit: 'ns' }, manner, proven });
    };
    const pair = { base: before.selfTimes(callee.base), next: after.selfTimes(callee.next), leading: false };
    const isWhole = pair.base === callee.base && pair.next === callee.next;
    const { result } = isWhole ? callee : new Change(pair, setting);
    const where = callee.key === change.key && next.rate === 1 ? ['in the median call'] : frequency(next);
    if (isFlagged(result)) add(shiftOf(result) * next.rate, shiftOf(result), where);
    else if (result.tail && isFlagged(result.tail))
      add((shiftOf(result.tail) * next.rate) / 100, shiftOf(result.tail), ['in its slowest 1% of calls']);

    if (hasCountMoved(base, next, setting.threshold, before.calls, after.calls)) {
      const { calls, rate, time } = base.calls > 0 ? base : next;
      const added = ((next.rate - base.rate) * time) / rate;
      add(added, added, ['on average: ', ...countWords(base, next)], Math.max(calls, next.calls) > 1 || !isQuiet);
    }
    const moved = next.time - base.time;
    if (shifts.length === 0 && !isQuiet && result.doubt === 'tooFew' && Math.abs(moved) >= SMALLEST_UNPROVEN * size)
      add(moved, moved, ['on average, but too few calls to tell from noise'], false);
    return shifts;
  });
}

function hasCountMoved(base: Use, next: Use, threshold: number, baseCalls: number, nextCalls: number): boolean {
  if (!hasMoved(base.rate, next.rate, threshold)) return false;
  const error = Math.sqrt(base.rate / baseCalls + next.rate / nextCalls);
  // What every call runs is no matter of chance, however few the calls are.
  const isSure = Math.max(base.presence, next.presence) === 1 && hasMoved(base.rate, next.rate, 1);
  return isSure || Math.abs(next.rate - base.rate) >= STANDARD_ERRORS * error;
}

function frequency({ rate, presence }: Use): Sentence {
  if (rate > 1.05 * presence) return ['each time, and it runs ', { value: rate, unit: '' }, ' times a call'];
  return presence === 1 ? ['in every call'] : ['in ', share(presence), ' of calls'];
}

function countWords(base: Use, next: Use): Sentence {
  if (base.calls === 0)
    return ['new, ', ...(next.rate > 1 ? [{ value: next.rate, unit: '' }, ' times a call'] : frequency(next))];
  if (next.calls === 0) return ['no longer runs'];
  if ([base, next].every(({ rate, presence }) => rate === presence))
    return ['runs in ', share(next.rate), ' of calls, was ', share(base.rate)];
  return ['runs ', { value: next.rate, unit: '' }, ' times a call, was ', { value: base.rate, unit: '' }];
}
