// Verdicts and changes in words.
import type { Grain } from '../../model';
import type { Sentence, Span, TextCell, Tone } from '../../protocol';
import type { Series } from '../select/series';
import { nameSpan, patching } from '../why/spans';
import type { Change } from './change';

import { isFlagged, isLikely, type Judgement, shiftOf } from './judgement';

export const ROW_NOUNS: Record<Grain, string> = {
  call: 'function',
  sample: 'function',
  trial: 'benchmark',
  interval: 'counter',
};

const DOUBTS: Partial<Record<NonNullable<Judgement['doubt']>, string>> = {
  resolution: 'The difference is too small for the clock or the counter to resolve.',
  failed: 'Some of its runs failed, so its figures may not be of the whole work.',
  units: 'The two sides give it in units that cannot be converted.',
  intervals: 'The two sides counted over intervals of different lengths. Compare ratios, or record at one interval.',
};

export function doubtText({ doubt }: Judgement): string | undefined {
  return doubt && DOUBTS[doubt];
}

export function toneOf(judgement: Judgement | undefined): Tone | undefined {
  const verdict = judgement?.verdict;
  if (verdict === 'worse' || verdict === 'better') return verdict;
  return verdict === 'same' || verdict === 'unsure' ? 'muted' : undefined;
}

/** "slower", "more", "better": what a rise or a fall of this series is called. */
function comparative({ series, better }: Change, rose: boolean): string {
  if (series.grain === 'sample') return rose ? 'larger share' : 'smaller share';
  if (!better) return rose ? 'higher' : 'lower';
  if (series.unit === 'ns' && better === 'lower') return rose ? 'slower' : 'faster';
  if (series.exact && better === 'lower') return rose ? 'more' : series.unit === 'bytes' ? 'less' : 'fewer';
  return rose === (better === 'higher') ? 'better' : 'worse';
}

/** The arrow follows the number, and the word says whether that is good. */
export function verdictCell(change: Change, judgement: Judgement): TextCell {
  const { verdict } = judgement;
  const tone = toneOf(judgement);
  if (verdict === 'same') {
    const differs = judgement.basis === 'exact' && shiftOf(judgement) !== 0;
    return { text: differs ? `slightly ${comparative(change, shiftOf(judgement) > 0)}` : 'no change', tone };
  }
  if (verdict === 'unsure') {
    return {
      text: 'can’t tell',
      tone,

      note: doubtText(judgement),
    };
  }
  if (verdict === 'added' || verdict === 'removed') return { text: verdict };
  const rose = shiftOf(judgement) > 0;
  return { text: `${rose ? '▲' : '▼'} ${isLikely(judgement) ? 'likely ' : ''}${comparative(change, rose)}`, tone };
}

/** "8%", or "3.0×" for a doubling or a halving and beyond. */
export function sizeOf(change: number, tone?: Tone): Span {
  if (change >= 0.995) return { value: change, unit: 'change', tone };
  if (change < -0.5 && change > -1) return { value: 1 / (1 + change) - 1, unit: 'change', tone };
  return { value: Math.abs(change), unit: 'share', tone };
}

/** "likely 3.0× slower", "12% lower, which is worse", "up from 0 to 3". */
export function movement(change: Change, judgement: Judgement, hedge = true): Sentence {
  const { base = 0, next = 0, verdict } = judgement;
  const tone = toneOf(judgement);
  const likely = hedge && isFlagged(judgement) && isLikely(judgement) ? 'likely ' : '';
  const { unit } = change;
  if (judgement.change === undefined || next === 0 || change.grain === 'sample' || change.series.exact) {
    const text = next > base ? 'up' : 'down';
    return [likely, { text, tone }, ' from ', { value: base, unit }, ' to ', { value: next, unit, tone }];
  }
  const word = comparative(change, next > base);
  const text = word === verdict ? ` ${next > base ? 'higher' : 'lower'}, which is ${word}` : ` ${word}`;
  return [likely, sizeOf(judgement.change, tone), { text, tone }];
}

/** A row's name in a sentence; a click selects the row. */
export function mention({ series, key, leading }: Change): Sentence {
  const qualifiers = [series.param, leading && !isTelling(series) ? '' : series.metric].filter(Boolean).join(', ');
  return [nameSpan({ name: series.name, param: '' }, patching({ focus: key })), qualifiers && ` (${qualifiers})`];
}

/** The metric of a time, a function or a counter goes without saying. */
function isTelling({ grain, unit }: Series): boolean {
  return grain === 'trial' && unit !== 'ns';
}

/** For messages that are plain text. */
export function plainName({ series }: Change): string {
  return `${series.name}${series.param ? ` [${series.param}]` : ''} (${series.metric})`;
}
