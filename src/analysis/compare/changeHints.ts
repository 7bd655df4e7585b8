// The change and verdict of each function, to show beside its source.
import type { Sentence, SourceHint } from '../../protocol';
import type { ViewContext } from '../view';
import type { Change } from './change';
import { comparedFigures } from './changeDetail';
import { comparisonsOf, matching } from './comparison';
import { isFlagged } from './judgement';
import { callsMoved, tailLeads } from './order';

/** Of the base against the first other side. */
export function changeHints(context: ViewContext): SourceHint[] {
  const [{ changes }] = comparisonsOf(context);
  return matching(context, changes)
    .filter(({ leading, grain, series }) => leading && (grain === 'call' || grain === 'sample') && !series.subject.kind)
    .map(hintOf);
}

function hintOf(change: Change): SourceHint {
  const { result, key } = change;
  const { stat, tail, calls } = result;
  const { name, code } = (change.next ?? change.series).subject;
  const counts = [calls?.base, calls?.next]
    .filter((value) => value !== undefined)
    .flatMap((value, i): Sentence => [i > 0 ? ' → ' : '', { value, unit: 'count' }]);
  const centre = comparedFigures(change, result);
  const ofTail = tail ? comparedFigures(change, tail) : [];
  // The end of a line is often off screen, so the news comes first.
  const briefCentre = [`${stat} `, ...comparedFigures(change, result, true)];
  const briefTail = tail ? ['p99 ', ...comparedFigures(change, tail, true)] : [];
  return {
    name,
    key,
    code,
    summary: [
      ...(tailLeads(result)
        ? [...briefTail, ' · ', ...briefCentre]
        : [...briefCentre, ...(isFlagged(tail) ? [' · ', ...briefTail] : [])]),
      ...(callsMoved(change) ? [' · calls ', ...counts] : []),
    ],
    figures: [
      { label: stat, value: centre },
      { label: 'p99', value: ofTail },
      { label: 'calls', value: counts },
    ].filter(({ value }) => value.length > 0),
  };
}
