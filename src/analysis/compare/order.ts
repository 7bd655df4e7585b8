// What matters most comes first: regressions before all else, a cause before the callers that inherit it.
import type { Change } from './change';
import { hasMoved, isFlagged, shiftOf } from './judgement';

export const STANDINGS = ['cause', 'inherited', 'better', 'moved', 'moreWork', 'lessWork', 'unsure', 'same'] as const;
export type Standing = (typeof STANDINGS)[number];

export function standingOf(change: Change): Standing {
  const { verdict, tail } = change.result;

  if (verdict === 'worse' || tail?.verdict === 'worse') return change.isInherited ? 'inherited' : 'cause';
  if (verdict === 'better' || tail?.verdict === 'better') return 'better';
  if (verdict === 'higher' || verdict === 'lower') return 'moved';
  // How often a thread is descheduled, if at all, differs between runs of the same code.
  if (change.series.subject.kind === 'offCpu') return verdict === 'same' ? 'same' : 'unsure';
  const calls = callsMoved(change);
  if (verdict === 'added' || calls > 0) return 'moreWork';
  if (verdict === 'removed' || calls < 0) return 'lessWork';
  return verdict;
}

/** The tail is the worse news, or the only news. */
export function tailLeads(result: Change['result']): boolean {
  const { tail } = result;
  return isFlagged(tail) && (tail?.verdict === 'worse' ? result.verdict !== 'worse' : !isFlagged(result));
}

/** 1 or −1 when the number of calls changed by the threshold or more. */
export function callsMoved({ result: { calls }, setting }: Change): number {
  return calls?.moved && hasMoved(calls.base ?? 0, calls.next ?? 0, setting.threshold) ? calls.moved : 0;
}

/** How much is at stake, comparable between the rows of one table: time per run, share of samples, or ratio. */
function stakeOf(change: Change): number {
  const { result } = change;
  const { base = 0, next = 0, calls, tail, verdict } = result;
  if (change.grain === 'sample') return Math.abs(next - base);
  if (!calls) {
    const shown = isFlagged(tail) && !isFlagged(result) ? tail : result;
    if (!change.isMatched) return 0;
    return shown?.change === undefined ? Number.MAX_VALUE : Math.abs(Math.log(Math.abs(1 + shown.change)));
  }
  if (!change.isMatched) return change.totals().find((total) => total !== undefined) ?? 0;
  const count = calls.next ?? 1;
  const inTail = tail && isFlagged(tail) ? (Math.abs(shiftOf(tail)) * count) / 100 : 0;
  if (tail?.verdict === 'worse' && verdict !== 'worse') return inTail;
  if (isFlagged(result)) return Math.abs(next - base) * count + inTail;
  return inTail || Math.abs(next * count - (verdict === 'same' && !calls.moved ? 0 : base * (calls.base ?? 1)));
}

/** Most functions have too few calls for a verdict, as in a trace of one step of a model. */
export function isThin(changes: Change[]): boolean {
  const matched = changes.filter((change) => change.grain === 'call' && change.isMatched);
  return matched.filter(({ result }) => result.basis === 'none').length > matched.length / 2;
}

/** The function's own time that was gained or lost, which no caller counts again. */
function ownTimeMoved(change: Change): number {
  const [base, next] = change.own.totals();
  return Math.abs(shiftOf({ base, next }));
}

const RANKED_TOGETHER_WHEN_THIN: Standing[] = ['better', 'moreWork', 'lessWork', 'unsure'];

/** Rows that did not change keep the order of the input, except functions, which go by their time. */
export function inOrder(changes: Change[], checkCancelled: () => void): Change[] {
  const standings = changes.map((change, i) => {
    if (i % 256 === 0 || (change.series.stat('count') ?? 0) > 10_000) checkCancelled();
    return standingOf(change);
  });
  const thin = isThin(changes);
  const ranks = new Uint8Array(changes.length);
  const stakes = new Float64Array(changes.length);
  changes.forEach((change, i) => {
    const standing = standings[i];
    // Without verdicts to go by, what is left is where the time went.
    const byTime = thin && RANKED_TOGETHER_WHEN_THIN.includes(standing);
    ranks[i] = STANDINGS.indexOf(byTime ? 'unsure' : standing);
    const keepsPlace = standing === 'same' && (change.grain === 'trial' || change.grain === 'interval');
    stakes[i] = keepsPlace ? 0 : Math.min(byTime ? ownTimeMoved(change) : stakeOf(change), Number.MAX_VALUE);
  });
  return Array.from(changes.keys())
    .sort((a, b) => ranks[a] - ranks[b] || stakes[b] - stakes[a])
    .map((i) => changes[i]);
}
