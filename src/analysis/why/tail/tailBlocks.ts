// The tail of the selected function, for its detail.
import type { Block, ListBlock } from '../../../protocol';
import type { Series } from '../../select/series';
import type { ViewContext } from '../../view';
import { count, muted, time } from '../spans';
import { nestedParts } from '../tree/callRows';
import { callPair, chosenCall, openCall, whereabouts } from './callPair';
import { explain, type Explanation } from './explanation';
import { type Call, durationOf, FEWEST_CALLS, slowestCalls } from './population';
import { causeManner, causePlace, caveats, leadingCause } from './tailWords';

const CAUSES_LISTED = 5;

/** `series` holds the function's durations. */
export function tailBlocks(context: ViewContext, series: Series): Block[] {
  const parts = nestedParts(series);
  if (parts.length === 0 || (series.stat('count') ?? 0) < 2 || series.subject.kind === 'summary') return [];
  const explanation = explain(context, series);
  const blocks: Block[] = [];
  if (!('refusal' in explanation)) blocks.push(causeList(context, explanation));
  else if (explanation.refusal === 'fewCalls')
    blocks.push(whyList([{ text: muted(`It takes ${FEWEST_CALLS} calls to tell slow ones from typical ones.`) }]));
  const open = chosenCall(context, parts);
  const peers = 'refusal' in explanation ? { parts, p50: series.stat('p50') ?? 0, causes: [] } : explanation;
  if (open) blocks.push(callPair(context, series, open, peers, true));
  return [
    ...blocks,
    slowestList(context, series, 'refusal' in explanation ? slowestCalls(parts) : explanation.slowest),
  ];
}

function whyList(items: ListBlock['items']): ListBlock {
  return { kind: 'list', id: 'why', title: 'Why is p99 slow?', items };
}

function causeList({ sides: [side] }: ViewContext, explanation: Explanation): ListBlock {
  const { causes, slowCalls, series } = explanation;
  const items: ListBlock['items'] = [{ text: leadingCause(explanation) }];
  const listed = causes.slice(0, CAUSES_LISTED);
  for (const cause of listed) {
    const excess = { value: cause.excess, unit: 'ns', signed: true };
    items.push({
      bar: cause.calls / slowCalls,
      text: [count(cause.calls), ' ', ...causePlace(cause, listed), ...muted(' ', excess, ...causeManner(cause))],
      action: openCall(side, series, cause.example),
    });
  }
  const others = causes.slice(CAUSES_LISTED);
  if (others.length > 0) {
    const calls = others.reduce((sum, cause) => sum + cause.calls, 0);
    const text = [count(calls), ...muted(others.length > 1 ? ' on other paths' : ' on another path')];
    items.push({ bar: calls / slowCalls, tone: 'muted', text });
  }
  if (causes.length > 0) {
    const action = openCall(side, series, causes[0].example);
    items.push({ text: [{ text: 'Show a slow call beside a typical one', action }] });
  }
  return whyList([...items, ...caveats(explanation).map((text) => ({ text }))]);
}

export function slowestList({ sides: [side] }: ViewContext, series: Series, calls: Call[]): ListBlock {
  const items = calls.map((call) => ({
    text: [time(durationOf(call)), ...whereabouts(side, call)],
    action: openCall(side, series, call),
  }));
  return { kind: 'list', id: 'slowest', title: 'Slowest calls', items };
}
