import { rowKey } from '../../../protocol';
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
  const ids = new Map(subjects.map((subject, id) => [rowKey(subject), id]));
  const baseIds = base.subjects.map((subject) => ids.get(rowKey(subject)) ?? subjects.push(subject) - 1);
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
