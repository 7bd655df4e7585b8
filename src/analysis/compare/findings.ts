// The answer in up to three sentences: what got worse, what got better, or that nothing did.
import type { Sentence } from '../../protocol';
import { counted } from '../overview';
import { groupsByName } from '../summary/functionsView';
import type { Finding, ViewContext } from '../view';
import { categorySentence } from './categories';
import { runsInside } from '../why';
import type { Change } from './change';
import { type Comparison, comparisonsOf } from './comparison';
import { isFlagged } from './judgement';
import { isThin, type Standing, standingOf, tailLeads } from './order';
import { commonShift, type Overall } from './overall';
import { shortLabels } from './tables';
import { mention, movement, ROW_NOUNS, sizeOf } from './wording';

const MOST_FINDINGS = 3;

export function changeFindings(context: ViewContext): Finding[] {
  const comparisons = comparisonsOf(context);
  if (comparisons.length === 1) return findingsOf(context, comparisons[0]).slice(0, MOST_FINDINGS);
  const labels = shortLabels(comparisons.map(({ label }) => label));
  return comparisons
    .flatMap((comparison, i) =>
      findingsOf(context, comparison)
        .slice(0, 1)
        .map(({ sentence, focus }) => ({ sentence: [`${labels[i]}: `, ...sentence], focus })),
    )
    .slice(0, MOST_FINDINGS);
}

function findingsOf(context: ViewContext, comparison: Comparison): Finding[] {
  const rows = comparison.shown(context);
  const matched = rows.filter((change) => change.isMatched);
  if (matched.length === 0) return [];
  const standing = (...wanted: Standing[]): Change[] => matched.filter((row) => wanted.includes(standingOf(row)));
  const [worse, better, moved] = [standing('cause', 'inherited'), standing('better'), standing('moved')];
  const shift = commonShift(comparison.primary(context), comparison.setting.threshold);
  const noun = nounOf(context, matched);
  const findings: Finding[] = [];
  const categories = isThin(matched) && groupsByName(context) ? categorySentence(comparison) : [];
  if (worse.length > 0) findings.push(about(worse[0], callerSentence(worse, comparison)));
  if (shift) findings.push({ sentence: shiftSentence(shift, noun) });
  if (categories.length > 0) findings.push({ sentence: categories });
  const second = worse.slice(1).find((change) => !change.isInherited);
  for (const change of [better[0], second, moved[0]]) if (change) findings.push(about(change));
  if (worse.length + better.length + moved.length === 0)
    findings.push({
      sentence: quietSentence(
        rows.filter(({ result }) => result.verdict !== 'added' && result.verdict !== 'removed'),
        noun,
      ),
    });
  return findings;
}

/** What the rows are, in the singular. */
export function nounOf(context: ViewContext, rows: Change[]): string {
  const grain = rows[0]?.grain ?? 'trial';
  if (rows.some((row) => row.grain !== grain)) return 'row';
  return (grain === 'call' || grain === 'sample') && !groupsByName(context) ? 'group' : ROW_NOUNS[grain];
}

function about(change: Change, more: Sentence = []): Finding {
  return { sentence: [...statement(change, mention(change), true), ...more], focus: change.key };
}

function statement(change: Change, name: Sentence, hedge: boolean): Sentence {
  const { result } = change;
  const { tail } = result;
  if (!tail || !tailLeads(result)) {
    const subject = change.grain === 'sample' ? ['The share of ', ...name] : name;
    return [...subject, ' is ', ...movement(change, result, hedge), '.'];
  }
  const median = isFlagged(result)
    ? [', though its median is ', ...movement(change, result, false)]
    : [result.verdict === 'same' ? ', though its median did not change' : ''];
  return ['The p99 of ', ...name, ' is ', ...movement(change, tail, hedge), ...median, '.'];
}

const CALLERS_TRIED = 5;

/** How the longest regressed function that the first regression runs inside has fared. */
function callerSentence([cause, ...rest]: Change[], { setting }: Comparison): Sentence {
  const caller = rest
    .filter((change) => change.isInherited)
    .sort((a, b) => (b.result.next ?? 0) - (a.result.next ?? 0))
    .slice(0, CALLERS_TRIED)
    .find(({ next }) => next && cause.next && runsInside(setting.sides[1], cause.next.key, next.key));
  if (!caller) return [];
  const [first, ...others] = statement(caller, ['its caller ', ...mention(caller)], false);
  return [' ', first === 'its caller ' ? 'Its caller ' : first, ...others];
}

/** "12% slower", or "12% worse" where not all rows are times. */
export function overallWords({ change, timed }: Overall): Sentence {
  if (Math.abs(change) < 0.0005) return ['unchanged'];
  const [worse, better] = timed ? ['slower', 'faster'] : ['worse', 'better'];
  return [sizeOf(change), ` ${change > 0 ? worse : better}`];
}

function shiftSentence(shift: Overall, noun: string): Sentence {
  return [
    { text: `Most ${noun}s moved together`, tone: 'warning' },
    ': the middle one is ',
    ...overallWords(shift),
    `. That is a global change, or a ${shift.change > 0 ? 'slower or busier' : 'faster or quieter'} machine.`,
  ];
}

function quietSentence(matched: Change[], noun: string): Sentence {
  const same = matched.filter(({ result }) => result.verdict === 'same').length;
  if (same === matched.length) return ['No change in ', same > 1 ? 'any of ' : '', ...counted(same, noun), '.'];
  const untested = matched.filter(({ result }) => result.basis === 'none').length;
  if (untested === matched.length) return ['There is too little data to tell any change from noise.'];
  if (untested <= matched.length / 2)
    return ['No change stands out from the noise in ', ...counted(matched.length, noun), '.'];
  const others = matched.length - untested;
  return [
    ...[
      'There is too little data to judge ',
      { value: untested, unit: 'count' },
      ' of ',
      ...counted(matched.length, noun),
    ],
    `. No change stands out in the ${others > 1 ? 'others' : 'other one'}.`,
  ];
}
