// What matters most comes first: regressions before all else, a cause before the callers that inherit it.
import type { Change } from './change';
import { hasMoved, isFlagged, shiftOf } from './judgement';

export const STANDINGS = ['cause', 'inherited', 'better', 'moved', 'moreWork', 'lessWork', 'unsure', 'same'] as const;
export type Standing = (typeof STANDINGS)[number];

export function standingOf(change: Change): Standing {
  const { verdict, tail } = change.result;
  // Time off the CPU says more about the machine than about the code.
  if (change.series.subject.kind === 'offCpu') return verdict === 'same' ? 'same' : 'unsure';
  if (verdict === 'worse' || tail?.verdict === 'worse') return change.isInherited ? 'inherited' : 'cause';
  if (verdict === 'better' || tail?.verdict === 'better') return 'better';
  if (verdict === 'higher' || verdict === 'lower') return 'moved';
  const calls = callsMoved(change);
  if (verdict === 'added' || calls > 0) return 'moreWork';
  if (verdict === 'removed' || calls < 0) return 'lessWork';
  return verdict;
}

/** 1 or −1 when the number of calls changed by the threshold or more. */
export function callsMoved({ result: { calls }, setting }: Change): number {
  return calls?.moved && hasMoved(calls.base ?? 0, calls.next ?? 0, setting.threshold) ? calls.moved : 0;
}

/** How much is at stake, comparable between the rows of one table: time per run, share of samples, or ratio. */
export function stakeOf(change: Change): number {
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

/** Rows that did not change keep the order of the input, except functions, which go by their time. */
export function inOrder(changes: Change[], checkCancelled: () => void): Change[] {
  const ranks = new Uint8Array(changes.length);
  const stakes = new Float64Array(changes.length);
  changes.forEach((change, i) => {
    if (i % 256 === 0 || change.series.parts[0].rows.length > 10_000) checkCancelled();
    const standing = standingOf(change);
    ranks[i] = STANDINGS.indexOf(standing);
    const keepsPlace = standing === 'same' && (change.grain === 'trial' || change.grain === 'interval');
    stakes[i] = keepsPlace ? 0 : Math.min(stakeOf(change), Number.MAX_VALUE);
  });
  return Array.from(changes.keys())
    .sort((a, b) => ranks[a] - ranks[b] || stakes[b] - stakes[a])
    .map((i) => changes[i]);
}
