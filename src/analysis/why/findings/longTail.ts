import type { Series } from '../../select/series';
import type { Finding, ViewContext } from '../../view';
import { ratio } from '../spans';
import { callChoice } from '../tail/callPair';
import { explain } from '../tail/explanation';
import { leadingCause, tailSize } from '../tail/tailWords';
import { nestedParts } from '../tree/callRows';
import { seriesName, show } from './show';

/** Below this, p99 is one call. */
const FEWEST_CALLS = 200;
/** p99 over the median: of a tail that stands apart from the other calls, and of one that is long whatever its shape. */
const LONG = 2.5;
const VERY_LONG = 10;
/** Ordinary scatter grows less from p90 to p99 than from p50 to p90. A tail that stands apart grows this much more. */
const KNEE = 1.5;
/** A cause is clear when it has this share of the slow calls. */
const CLEAR_SHARE = 1 / 3;
/** A tail shorter than this, in ns, may be the clock's steps. */
const SHORTEST_TAIL = 1000;
/** The search stops after this many functions, or this many of their calls. */
const MOST_EXPLAINED = 4;
const MOST_CALLS_EXPLAINED = 500_000;

/** The first of `candidates` whose long tail has a clear cause beneath it, else the first with a long tail. */
export function longTail(context: ViewContext, candidates: Series[]): Finding | undefined {
  let [explained, callsExplained] = [0, 0];
  let fallback: Finding | undefined;
  for (const series of candidates) {
    if (!series.hasValues || (series.stat('count') ?? 0) < FEWEST_CALLS || series.subject.kind) continue;
    const { p50 = 0, p90 = 0, p99 = 0 } = series.figures(['p50', 'p90', 'p99']);
    if (p50 <= 0 || p99 < LONG * p50 || (series.grain === 'call' && p99 - p50 <= SHORTEST_TAIL)) continue;
    const standsOut = p99 >= VERY_LONG * p50 || p99 / p90 >= (KNEE * p90) / p50;
    const opening = [...seriesName(series), ' has a long tail: '];
    if (nestedParts(series).length === 0) {
      if (standsOut) fallback ??= show(series, [...opening, 'p99 is ', ratio(p99 / p50), ' its median.']);
      continue;
    }
    if (explained++ === MOST_EXPLAINED || callsExplained > MOST_CALLS_EXPLAINED) break;
    callsExplained += series.stat('count') ?? 0;
    const explanation = explain(context, series);
    if ('refusal' in explanation || explanation.nested || explanation.calls < FEWEST_CALLS) continue;
    const [cause] = explanation.causes;
    if (!cause || explanation.p50 <= 0 || explanation.p99 < LONG * explanation.p50) continue;
    const isClear = cause.path().length > 1 && cause.calls >= Math.max(2, CLEAR_SHARE * explanation.slowCalls);
    if (!standsOut && !(isClear && cause.presence < 0.5)) continue;
    const sentence = [...opening, ...tailSize(explanation), '. ', ...leadingCause(explanation)];
    const finding = show(series, sentence, { choices: callChoice(context.sides[0], cause.example) });
    if (isClear) return finding;
    fallback ??= finding;
  }
  return fallback;
}
