import type { Subject } from '../../../model';
import { rowKey } from '../../../protocol';
import { comparisonsOf } from '../../compare/comparison';
import type { Selection } from '../../select/selection';
import type { ViewContext } from '../../view';
import { type CallTree, callTreeOf, type TreeWeight } from '../tree/callTree';
import { PathTree, ROOT } from '../tree/pathTree';

/** The paths of both sides in one tree. A side of several runs counts as their mean. */
export function differentialTree(context: ViewContext, side: Selection, weight: TreeWeight): CallTree {
  const [base] = context.sides;
  const known = side.memo(`differential ${weight.grain} ${weight.metric}`, () => new WeakMap<Selection, CallTree>());
  let tree = known.get(base);
  if (tree) return tree;

  const subjects = [...side.subjects];
  const ids = new Map(subjects.map((subject, id) => [subject, id]));
  const byKey = new Map(subjects.map((subject, id) => [rowKey(subject), id]));
  const partners = new Map<Subject, number | undefined>();
  for (const { base: before, next } of comparisonsOf(context)[context.sides.indexOf(side) - 1].changes)
    if (before && next) partners.set(before.subject, ids.get(next.subject));
  // A caller that is out of scope has no row to match, but still stands on the paths.
  const baseIds = base.subjects.map((each) => partners.get(each) ?? byKey.get(rowKey(each)) ?? subjects.push(each) - 1);
  const paths = new PathTree();
  const graft = (from: PathTree, idOf: (subject: number) => number): Int32Array => {
    context.checkCancelled();
    const nodes = new Int32Array(from.size).fill(ROOT);
    for (let node = 1; node < from.size; node++)
      nodes[node] = paths.child(nodes[from.parent[node]], idOf(from.subject[node]));
    return nodes;
  };
  const [before, after] = [base, side].map((each) => callTreeOf(context, each, weight).paths);
  graft(after, (id) => id).forEach((node, original) => {
    paths.self[node] = after.self[original] / side.runs.length;
    paths.calls[node] = after.calls[original] / side.runs.length;
  });
  const baseNodes = graft(before, (id) => baseIds[id]);
  const baseSelf = new Float64Array(paths.size);
  baseNodes.forEach((node, original) => (baseSelf[node] += before.self[original] / base.runs.length));
  known.set(base, (tree = { paths, subjects, baseSelf }));
  return tree;
}
