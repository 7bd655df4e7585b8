// A slow call beside a typical one. The open call is the query's `call` choice.
import type { Action, FlameBlock, Sentence } from '../../../protocol';
import { laneLabels } from '../../select/lanes';
import type { Selection } from '../../select/selection';
import type { Series } from '../../select/series';
import type { ViewContext } from '../../view';
import { topDown } from '../flame/branch';
import { layOut } from '../flame/layout';
import { WHOLE } from '../flame/zoom';
import { muted, nameSpan, patching, time } from '../spans';
import { endsOf, type NestedPart } from '../tree/callRows';
import { treeOfCall } from '../tree/callTree';
import type { Explanation } from './explanation';
import { type Call, durationOf, longestUpTo } from './population';
import { causeName } from './tailWords';

export function callChoice(side: Selection, { part, row }: Call): { call: string } {
  return { call: `${side.datasets.indexOf(part.source)}.${row}` };
}

export function openCall(side: Selection, series: Series, call: Call): Action {
  return patching({ focus: series.key, choices: callChoice(side, call) });
}

/** Undefined unless the open call is among `parts`, so it closes when the selection or the scope leaves it. */
export function chosenCall({ sides: [side], query }: ViewContext, parts: NestedPart[]): Call | undefined {
  const [dataset, row] = query.choices?.call?.split('.').map(Number) ?? [];
  const part = parts.find(({ source }) => source === side.datasets[dataset]);
  return part?.rows.includes(row) && !Number.isNaN(part.values[row]) ? { part, row } : undefined;
}

/** " at 34.8 ms on worker-2 in b.json", with only what tells calls apart. */
export function whereabouts({ runs }: Selection, { part: { source }, row }: Call): Sentence {
  const { run, dataset } = source;
  const at = dataset.at?.[row];
  return muted(
    ...(at === undefined || Number.isNaN(at) ? [] : [' at ', time(at)]),
    ...(dataset.lane && run.lanes.length > 1 ? [` on ${laneLabels(run.lanes)[dataset.lane[row]]}`] : []),
    ...(runs.length > 1 ? [` in ${run.source.split(/[\\/]/).pop()}`] : []),
  );
}

/** The typical call is the one at the median of `peers`. */
export function callPair(
  context: ViewContext,
  series: Series,
  slow: Call,
  peers: Pick<Explanation, 'parts' | 'p50' | 'causes'>,
  closable: boolean,
): FlameBlock {
  const [side] = context.sides;
  const typical = longestUpTo(peers.parts, peers.p50) ?? slow;
  const extent = Math.max(durationOf(slow), durationOf(typical));
  const cause = peers.causes.find((each) => each.accountsFor(slow));
  const culprit = cause?.path().at(-1);
  const matched = culprit && Uint8Array.from(side.subjects, (subject) => +(subject === culprit));
  const pane = (label: string, call: Call, ending: Sentence): FlameBlock['panes'][number] => {
    const { part, row } = call;
    const tree = treeOfCall(context, side, part, row, endsOf(part.depth)[row]);
    const [top] = topDown(tree).children();
    return {
      title: [label, nameSpan(series), ': ', time(durationOf(call)), ...whereabouts(side, call), ...ending],
      frames: top
        ? layOut({ subjects: side.subjects, matched, zoomable: false, counted: true }, top, WHOLE, 0).frames
        : [],
    };
  };
  const blame: Sentence = cause ? [', slowed most by ', ...causeName(cause)] : [];
  const close: Sentence = closable ? [' ', { text: 'Close', action: patching({ choices: { call: null } }) }] : [];
  return {
    kind: 'flame',
    id: 'calls',
    title: 'A slow call beside a typical one, on one time scale',
    unit: 'ns',
    extent,
    total: extent,
    panes: [pane('Slow call of ', slow, [...blame, ...close]), pane('Typical call of ', typical, [])],
  };
}
