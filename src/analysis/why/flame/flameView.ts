import { type Control, type FlameBlock, type Sentence } from '../../../protocol';
import { control, groupByControls } from '../../controls';
import { counted } from '../../overview';
import type { View, ViewContext } from '../../view';
import { muted, patching, share } from '../spans';
import { type CallTree, callTreeOf, nodesBeneath, type TreeWeight, treeWeightsOf } from '../tree/callTree';
import { ROOT } from '../tree/pathTree';
import { bottomUp, topDown } from './branch';
import { differentialTree } from './differential';
import { type Drawing, frameOf, layOut } from './layout';
import { treeJson } from './treeJson';
import { stepsTo } from './zoom';

/** Of the frames that lead to the zoomed one, only the root and these nearest are drawn. */
const ANCESTORS_DRAWN = 12;

const idOf = ({ grain, metric }: TreeWeight): string => (grain === 'call' ? 'duration' : metric);

/** Those that every side has. */
function weightsOf({ sides }: ViewContext): TreeWeight[] {
  const [first, ...others] = sides.map(treeWeightsOf);
  return first.filter((weight) => others.every((all) => all.some((each) => idOf(each) === idOf(weight))));
}

function weightOf(context: ViewContext): TreeWeight {
  const weights = weightsOf(context);
  return weights.find((weight) => idOf(weight) === context.query.metric) ?? weights[0];
}

/** The side that is drawn against the base, by its place in `sides`; 0 when there is only one. */
function sideIndexOf({ sides, query }: ViewContext): number {
  const chosen = Number(query.choices?.against);
  return chosen > 0 && sides[chosen] ? chosen : Math.min(1, sides.length - 1);
}

function treeOf(context: ViewContext): CallTree {
  const side = context.sides[sideIndexOf(context)];
  return (context.sides.length > 1 ? differentialTree : callTreeOf)(context, side, weightOf(context));
}

function controlsOf(context: ViewContext): Control[] {
  const { sides, query } = context;
  const directions: [string, string][] = [
    ['topDown', 'Top-down'],
    ['bottomUp', 'Bottom-up'],
  ];
  const weights = weightsOf(context).map((each): [string, string] => [idOf(each), `Weigh by ${idOf(each)}`]);
  const others = sides.slice(1).map(({ label }, i): [string, string] => [String(i + 1), label]);
  return [
    control('direction', 'Direction', query.choices?.direction, directions, (direction) => ({
      choices: { direction, zoom: null },
    })),
    ...groupByControls(context),
    control('metric', 'Metric', query.metric, weights, (metric) => ({ metric })),
    ...(others.length > 0
      ? [control('against', 'Side to compare', query.choices?.against, others, (against) => ({ choices: { against } }))]
      : []),
  ].filter(({ choices }) => choices.length > 1);
}

function searchNote(tree: CallTree, matched: Uint8Array, total: number): Sentence {
  const found = nodesBeneath(tree, matched).reduce((sum, flag, node) => sum + flag * tree.paths.self[node], 0);
  return found > 0 ? ['The search matches ', share(found / total), ' of the total.'] : ['Nothing matches the search.'];
}

function differenceNotes(context: ViewContext, { totals, base: before }: CallTree): Sentence[] {
  if (!before) return [];
  const { sides, query } = context;
  const index = sideIndexOf(context);
  const isMean = sides[0].runs.length > 1 || sides[index].runs.length > 1;
  const notes: Sentence[] = [
    [
      `Widths are from ${sides[index].label}${isMean ? ', as the mean of its runs' : ''}. Colour shows what `,
      { text: 'grew', tone: 'worse' },
      ' or ',
      { text: 'shrank', tone: 'better' },
      weightOf(context).grain === 'call'
        ? ' in total, which is no verdict: one long pause can colour a frame.'
        : ' as a share of the profile.',
    ],
  ];
  const gone = totals.reduce((sum, total, node) => sum + (total > 0 ? 0 : before.self[node]), 0);
  if (gone === 0) return notes;
  // The sides stand in their given order, but for the base, which is moved to the front.
  const base = index <= (query.base ?? 0) ? index - 1 : index;
  const swap = { text: 'Swap the sides to see them', action: patching({ base, choices: { zoom: null } }) };
  const goneShare = share(gone / before.totals[ROOT]);
  return [...notes, [goneShare, ' of the base is on call paths that are gone, and have no width. ', swap]];
}

export const flameView: View = {
  id: 'flame',
  title: 'Flame graph',
  available: (context) => weightsOf(context).length > 0,
  unavailable: 'A flame graph needs nested calls or sampled stacks, of one kind on every side.',

  build(context) {
    const { query, matches } = context;
    const tree = treeOf(context);
    const { grain, unit } = weightOf(context);
    const matched = matches && Uint8Array.from(tree.subjects, (subject) => +matches(subject));
    const fromLeaves = query.choices?.direction === 'bottomUp';
    const root = fromLeaves ? bottomUp(tree, context.checkCancelled, matched) : topDown(tree, matched);
    const notes = differenceNotes(context, tree);
    const content = { notes, controls: controlsOf(context), filterLabel: 'Search frames' };
    if (!(root.value > 0)) {
      const text = [grain === 'call' ? 'No time was spent in calls in this scope.' : 'No samples are in this scope.'];
      return { ...content, blocks: [{ kind: 'list', id: 'noFrames', items: [{ text }] }] };
    }

    // Two profiles seldom run equally long, so they are compared by shares.
    const baseScale = grain === 'sample' && root.baseValue ? root.value / root.baseValue : 1;
    const drawing: Drawing = { subjects: tree.subjects, matched, zoomable: true, counted: grain === 'call', baseScale };
    const steps = stepsTo(query.choices?.zoom, tree, root, fromLeaves);
    const zoomed = steps[steps.length - 1];
    const ancestors = steps.slice(0, -1).filter((_, i) => i === 0 || i >= steps.length - 1 - ANCESTORS_DRAWN);
    const { frames, extent } = layOut(drawing, zoomed.branch, zoomed.place, ancestors.length);
    const above = ancestors.map(({ branch, place }, depth) => frameOf(drawing, branch, place, depth, 0));
    // These change as the user types and zooms, so they stand by the graph, where they move nothing else.
    const hidden = steps.length - 1 - ancestors.length;
    const isClipped = grain === 'call' && (query.scope.from ?? query.scope.to) !== undefined;
    const caption = [
      matched ? searchNote(tree, matched, root.value) : [],
      fromLeaves ? ['The top row is each function’s own share, and below it are its callers.'] : [],
      isClipped ? ['Widths add up the self time of the calls that start in the time range.'] : [],
      hidden > 0 ? [...counted(hidden, 'level'), ' below “all” left out; zoom out to see more.'] : [],
    ].flatMap((sentence) => (sentence.length > 0 ? [' ', ...sentence] : []));
    const title = caption.length > 0 ? muted(...caption.slice(1)) : undefined;
    const panes = [{ title, frames: [...above, ...frames] }];
    const block: FlameBlock = { kind: 'flame', id: 'flame', unit, extent, total: root.value, panes };
    return { ...content, blocks: [block] };
  },

  json: (context) => treeJson(treeOf(context), weightOf(context)),
};
