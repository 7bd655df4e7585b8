// The one call tree of calls and of samples: self time, or weight, summed by call path.
import type { Stacks, Subject } from '../../../model';
import type { Selection } from '../../select/selection';
import type { ScopedDataset } from '../../select/series';
import type { ViewContext } from '../../view';
import { type NestedCalls, nestedCalls, type NestedPart } from './callRows';
import { PathTree, ROOT } from './pathTree';

/** Rows between two checks for cancellation. */
export const CHECK_EVERY = 0x3ffff;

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
    const paths = new PathTree();
    addSide(context, paths, side, weight);
    return { paths, subjects: side.subjects, totals: paths.summedUp(paths.self) };
  });
}

/** `renumbering` gives the tree's id for each subject of the side, where the two differ. */
export function addSide(
  context: ViewContext,
  paths: PathTree,
  side: Selection,
  weight: TreeWeight,
  renumbering?: Uint32Array,
): void {
  for (const source of side.datasets) {
    const { stacks, measures } = source.dataset;
    const nested = weight.grain === 'call' && nestedCalls(source.dataset);
    const weights = weight.grain === 'sample' && measures.find(({ metric }) => metric === weight.metric);
    const target = { context, paths, side, ids: treeIds(side, source, renumbering) };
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
    { context, paths, side, ids: treeIds(side, part.source) },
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
}

/** For each subject of a run, its id in the tree; −1 for a producer's own total, which would count time twice. */
function treeIds(side: Selection, { subjectIds }: ScopedDataset, renumbering?: Uint32Array): Int32Array {
  const isTotal = subjectsOfKind(side, 'summary');
  return new Int32Array(subjectIds).map((id) => (isTotal[id] ? -1 : (renumbering?.[id] ?? id)));
}

/** Calls out of scope add nothing, but keep their place on the paths of the calls beneath them. */
function addCalls(
  { context, paths, side, ids }: Target,
  source: ScopedDataset,
  { depth, self }: NestedCalls,
  first: number,
  end: number,
): void {
  const { picked } = source;
  const { subject } = source.dataset;
  const grouped = isGrouped(side);
  const mayStartPath = picked && rootTest(side, source);
  const top = depth[first];
  const open = [ROOT];
  for (let row = first; row < end; row++) {
    if ((row & CHECK_EVERY) === 0) context.checkCancelled();
    const level = depth[row] - top;
    const caller = open[level];
    const id = ids[subject[row]];
    if (id < 0 || (caller === ROOT && mayStartPath !== undefined && !mayStartPath(row))) {
      open[level + 1] = caller;
      continue;
    }
    const node = grouped && paths.subject[caller] === id ? caller : paths.child(caller, id);
    open[level + 1] = node;
    if ((picked !== undefined && picked[row] === 0) || Number.isNaN(self[row])) continue;
    paths.self[node] += self[row];
    paths.calls[node]++;
  }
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
