// Each callee's self time beneath the selected function goes through the comparison's own test, so that the detail
// never contradicts the table, and a long pause that landed in a callee is not taken for a change.
import type { Subject } from '../../../model';
import type { Sentence } from '../../../protocol';
import { Change } from '../../compare/change';
import type { Comparison } from '../../compare/comparison';
import { hasMoved, isFlagged, shiftOf } from '../../compare/judgement';
import type { Selection } from '../../select/selection';
import type { Series } from '../../select/series';
import type { ViewContext } from '../../view';
import { share } from '../spans';
import { endsOf, narrowed, nestedParts, outermost, rowCount, within } from '../tree/callRows';
import { type Shift, SMALLEST_IMPACT } from './shift';

/** The callees that take the most time, on either side, are tested. */
const MOST_TESTED = 200;
/** A count has moved when it is this many standard errors from where chance would have it, or has doubled. */
const STANDARD_ERRORS = 4;
/** A callee with too few calls for a test is listed when its time moved by this share of the selected function's. */
const SMALLEST_UNPROVEN = 0.1;

/** What one function does beneath the selected one, on one side. */
interface Use {
  calls: number;
  /** Per call of the selected function: how often it runs, its self time, and whether it runs at all. */
  rate: number;
  time: number;
  presence: number;
}

interface Inside {
  /** The mean duration of the selected function's outermost calls. */
  mean: number;
  calls: number;
  /** The functions that take at least `time` per call. */
  taking(time: number): Subject[];
  useOf(subject: Subject | undefined): Use;
  /** A callee's self times beneath the selected function. */
  selfTimes(whole: Series | undefined): Series | undefined;
}

/** Undefined when the function is not part of a call tree on both sides. */
export function callShifts(context: ViewContext, comparison: Comparison, change: Change): Shift[] | undefined {
  const { setting } = comparison;
  const [before, after] = [change.base, change.next].map((series, i) => insideOf(setting.sides[i], series));
  if (!before || !after) return undefined;
  const size = Math.max(before.mean, after.mean);
  const isQuiet = change.result.verdict === 'same' && !isFlagged(change.result.tail);
  const large = new Set<Subject | undefined>(
    [before, after].flatMap((inside) => inside.taking(SMALLEST_IMPACT * size)),
  );
  const callees = comparison.changes
    .filter(
      ({ base, next, series }) => series.metric === 'self' && (large.has(base?.subject) || large.has(next?.subject)),
    )
    .map((callee) => {
      const [base, next] = [before.useOf(callee.base?.subject), after.useOf(callee.next?.subject)];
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

function insideOf(side: Selection, series: Series | undefined): Inside | undefined {
  const outer = nestedParts(series).map(outermost);
  const outerCalls = rowCount(outer);
  if (outerCalls === 0) return undefined;
  const [calls, time, presentIn, lastSeen] = Array.from({ length: 4 }, () => new Float64Array(side.subjects.length));
  let [duration, call] = [0, 0];
  for (const { source, rows, values, depth, self } of outer) {
    const { subjectIds, picked } = source;
    const { subject } = source.dataset;
    const ends = endsOf(depth);
    for (let i = 0; i < rows.length; i++) {
      duration += values[rows[i]];
      call++;
      for (let row = rows[i], end = ends[row]; row < end; row++) {
        if ((picked !== undefined && picked[row] === 0) || Number.isNaN(self[row])) continue;
        const id = subjectIds[subject[row]];
        calls[id]++;
        time[id] += self[row];
        presentIn[id] += +(lastSeen[id] !== call);
        lastSeen[id] = call;
      }
    }
  }
  const useOf = (subject: Subject | undefined): Use => {
    const id = subject ? side.subjects.indexOf(subject) : -1;
    const perCall = (sums: Float64Array): number => (sums[id] ?? 0) / outerCalls;
    return { calls: calls[id] ?? 0, rate: perCall(calls), time: perCall(time), presence: perCall(presentIn) };
  };
  return {
    mean: duration / outerCalls,
    calls: outerCalls,
    useOf,
    taking: (least) => side.subjects.filter((_, id) => time[id] > 0 && time[id] >= least * outerCalls),
    selfTimes(whole) {
      const { calls } = useOf(whole?.subject);
      if (!whole || calls === 0) return undefined;
      return calls === whole.stat('count') ? whole : narrowed(whole, within(outer));
    },
  };
}
