// The one call tree of calls and of samples: self time, or weight, summed by call path.
import type { Stacks, Subject } from '../../../model';
import type { Selection } from '../../select/selection';
import type { ScopedDataset } from '../../select/series';
import type { ViewContext } from '../../view';
import { CHECK_EVERY, type NestedCalls, nestedCalls, type NestedPart } from './callRows';
import { mergeCalls } from './mergeCalls';
import { PathTree, ROOT } from './pathTree';

/** Memory that is reserved and never used is free, but some systems limit it. */
const MOST_ROOM = 2 ** 24;

/** What a tree adds up: the self time of calls, or one weight of samples. */
export interface TreeWeight {
  grain: 'call' | 'sample';
  metric: string;
  unit: string;
}

export interface CallTree {
  paths: PathTree;
  /** What `paths.subject` indexes. */
  subjects: Subject[];
  /** The self value of each node and all beneath it. */
  totals: Float64Array;
  /** In a differential tree, the base's values. */
  base?: { self: Float64Array; totals: Float64Array };
}

/** What the side's trees can be weighed by, whatever the scope leaves. Calls come first. */
export function treeWeightsOf(side: Selection): TreeWeight[] {
  const weights = new Map<string, TreeWeight>();
  if (side.datasets.some(({ dataset }) => nestedCalls(dataset)))
    weights.set('', { grain: 'call', metric: 'self', unit: 'ns' });
  for (const { dataset } of side.datasets) {
    if (!dataset.stacks) continue;
    for (const { metric, unit } of dataset.measures) weights.set(metric, { grain: 'sample', metric, unit });
  }
  return [...weights.values()];
}

export function callTreeOf(context: ViewContext, side: Selection, weight: TreeWeight): CallTree {
  return side.memo(`call tree ${weight.grain} ${weight.metric}`, () => {
    const paths = emptyTreeFor([side]);
    addSide(context, paths, side, weight, side.subjects.length);
    return { paths, subjects: side.subjects, totals: paths.summedUp(paths.self) };
  });
}

/** With room for a path for every call or stack of the sides, so that it never has to be copied. */
export function emptyTreeFor(sides: Selection[]): PathTree {
  const datasets = sides.flatMap((side) => side.datasets.map(({ dataset }) => dataset));
  const room = datasets.reduce((sum, { depth, stacks }) => sum + ((depth ?? stacks?.parent)?.length ?? 0), 0);
  return new PathTree(-1, Math.min(room, MOST_ROOM));
}

/** `renumbering` gives the tree's id for each subject of the side, where the two differ. */
export function addSide(
  context: ViewContext,
  paths: PathTree,
  side: Selection,
  weight: TreeWeight,
  subjectCount: number,
  renumbering?: Uint32Array,
): void {
  for (const source of side.datasets) {
    const { stacks, measures } = source.dataset;
    const nested = weight.grain === 'call' && nestedCalls(source.dataset);
    const weights = weight.grain === 'sample' && measures.find(({ metric }) => metric === weight.metric);
    const target = { context, paths, side, ids: treeIds(side, source, renumbering), subjectCount };
    if (nested) addCalls(target, source, nested, 0, nested.depth.length);
    else if (stacks && weights) addSamples(target, source, stacks, weights.values);
  }
}

/** The tree of the one call in rows `first` to `end`. A call is never clipped, so the scope hides nothing inside it. */
export function treeOfCall(
  context: ViewContext,
  side: Selection,
  part: NestedPart,
  first: number,
  end: number,
): CallTree {
  const paths = new PathTree();
  addCalls(
    { context, paths, side, ids: treeIds(side, part.source), subjectCount: side.subjects.length },
    { ...part.source, picked: undefined },
    part,
    first,
    end,
  );
  return { paths, subjects: side.subjects, totals: paths.summedUp(paths.self) };
}

/** 1 for each node with a marked subject anywhere on its path. */
export function nodesBeneath({ paths }: CallTree, marked: Uint8Array): Uint8Array {
  const beneath = new Uint8Array(paths.size);
  for (let node = 1; node < paths.size; node++)
    beneath[node] = beneath[paths.parent[node]] | marked[paths.subject[node]];
  return beneath;
}

interface Target {
  context: ViewContext;
  paths: PathTree;
  side: Selection;
  ids: Int32Array;
  /** Of the tree. */
  subjectCount: number;
}

/** For each subject of a run, its id in the tree; −1 for a producer's own total, which would count time twice. */
function treeIds(side: Selection, { subjectIds }: ScopedDataset, renumbering?: Uint32Array): Int32Array {
  const isTotal = subjectsOfKind(side, 'summary');
  return new Int32Array(subjectIds).map((id) => (isTotal[id] ? -1 : (renumbering?.[id] ?? id)));
}

function addCalls(
  { context, paths, side, ids, subjectCount }: Target,
  source: ScopedDataset,
  { depth, self }: NestedCalls,
  first: number,
  end: number,
): void {
  const {
    picked,
    dataset: { subject },
  } = source;
  const mayStartPath = picked && rootTest(side, source);
  const calls = { depth, self, first, end, subject, ids, picked, mayStartPath, foldsRepeats: isGrouped(side) };
  mergeCalls(paths, subjectCount, calls, context.checkCancelled);
}

function addSamples(
  { context, paths, side, ids }: Target,
  { picked }: ScopedDataset,
  { parent, subject, ofRow }: Stacks,
  weights: Float64Array,
): void {
  const grouped = isGrouped(side);
  const nodes = new Int32Array(parent.length);
  for (let stack = 0; stack < parent.length; stack++) {
    if ((stack & CHECK_EVERY) === 0) context.checkCancelled();
    const caller = parent[stack] < 0 ? ROOT : nodes[parent[stack]];
    const id = ids[subject[stack]];
    nodes[stack] = id < 0 || (grouped && paths.subject[caller] === id) ? caller : paths.child(caller, id);
  }
  for (let row = 0; row < ofRow.length; row++) {
    if (picked === undefined || picked[row] === 1) paths.self[nodes[ofRow[row]]] += weights[row] || 0;
  }
}

/** Then a call that stays within its caller's group is no new frame. */
export function isGrouped({ scope }: Selection): boolean {
  return (scope.groupBy ?? 'name') !== 'name';
}

/** 1 for each subject of the kind. */
export function subjectsOfKind(side: Selection, kind: Subject['kind']): Uint8Array {
  return side.memo(`subjects of kind ${kind}`, () => Uint8Array.from(side.subjects, (each) => +(each.kind === kind)));
}

/** Under a chosen function, paths start at its calls. Grouping has renamed the rows, so this asks the run as read. */
function rootTest({ scope, runs }: Selection, source: ScopedDataset): ((row: number) => boolean) | undefined {
  const { subjects, datasets } = runs[source.runIndex];
  const original = datasets.find(({ depth }) => depth === source.dataset.depth);
  if (scope.under === undefined || !original) return undefined;
  const isRoot = Uint8Array.from(subjects, ({ name }) => +(name === scope.under));
  return (row) => isRoot[original.subject[row]] === 1;
}
