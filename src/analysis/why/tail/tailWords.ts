// An explanation in words.
import type { Sentence } from '../../../protocol';
import { count, muted, nameSpan, ratio, share, time } from '../spans';
import type { Cause, Explanation } from './explanation';

/** A path that runs this many times as often in slow calls is slow by its count, not by its speed. */
const MORE_OFTEN = 2;

export function causeName(cause: Cause, capital = false): Sentence {
  const path = cause.path();
  const last = path[path.length - 1];
  if (path.length === 1) return [capital ? 'Its own code' : 'its own code'];
  if (last.kind !== 'offCpu') return [nameSpan(last)];
  const place = path.length > 2 ? [' in ', nameSpan(path[path.length - 2])] : [];
  return [capital ? 'Time off the CPU' : 'time off the CPU', ...place];
}

/** "in store_scan". A function that is the cause on several of the `listed` paths gets its caller too. */
export function causePlace(cause: Cause, listed: Cause[]): Sentence {
  const path = cause.path();
  const last = path[path.length - 1];
  if (path.length > 1 && last.kind === 'offCpu') return ['off the CPU', ...causeName(cause).slice(1)];
  const hasNamesake = path.length > 1 && listed.some((other) => other !== cause && other.path().at(-1) === last);
  return ['in ', ...causeName(cause), ...(hasNamesake ? [' from ', nameSpan(path[path.length - 2])] : [])];
}

/** How the slow calls differ from typical ones on this path; nothing when it only runs slower. */
export function causeManner({ presence, runs }: Cause): Sentence {
  if (presence === 0) return [', never in typical calls'];
  if (presence < 0.5) return [', in ', share(presence), ' of typical calls'];
  if (runs.slow >= MORE_OFTEN * runs.typical) return [', runs ', count(runs.slow), ' times, not ', count(runs.typical)];
  return [];
}

/** "p99 is 7.39× its median" */
export function tailSize({ p50, p99, outermostOnly }: Explanation): Sentence {
  const p99Of = outermostOnly ? 'p99 of its outermost calls is ' : 'p99 is ';
  const median = outermostOnly ? 'their median' : 'its median';
  return p50 > 0 ? [p99Of, ratio(p99 / p50), ` ${median}`] : [p99Of, time(p99), ` and ${median} is 0`];
}

/** "store_scan accounts for 21 of its 30 slowest calls." */
export function leadingCause({ causes: [first, second], slowCalls }: Explanation): Sentence {
  if (!first) return ['No call is slower than its median.'];
  const name = causeName(first, true);
  if (slowCalls === 1) return [...name, ' accounts for its slowest call.'];
  const slowest = [count(slowCalls), ' slowest calls'];
  if (!second)
    return [...name, slowCalls === 2 ? ' accounts for both of its ' : ' accounts for all of its ', ...slowest, '.'];
  const tie = second.calls === first.calls ? [', and ', ...causeName(second), ' for as many'] : [];
  return [...name, ' accounts for ', count(first.calls), ' of its ', ...slowest, ...tie, '.'];
}

/** What the reader must know to weigh the explanation. */
export function caveats({ calls, outermostOnly, nested }: Explanation): Sentence[] {
  const all: Sentence[] = [];
  if (outermostOnly) all.push(['It is recursive: this is about its ', count(calls), ' outermost calls.']);
  if (nested) all.push(['It is recursive, so its slowest calls may just be the outer ones.']);
  if (calls < 100) all.push(['With only ', count(calls), ' calls, p99 stands for the slowest one.']);
  return all.map((sentence) => muted(...sentence));
}
