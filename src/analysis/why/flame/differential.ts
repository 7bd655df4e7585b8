import type { Subject } from '../../../model';
import { comparisonsOf } from '../../compare/comparison';
import type { Selection } from '../../select/selection';
import type { ViewContext } from '../../view';
import { addSide, type CallTree, emptyTreeFor, type TreeWeight } from '../tree/callTree';

/** The paths of both sides in one tree. A side of several runs counts as their mean. */
export function differentialTree(context: ViewContext, side: Selection, weight: TreeWeight): CallTree {
  const [base] = context.sides;
  const known = side.memo(`differential ${weight.grain} ${weight.metric}`, () => new WeakMap<Selection, CallTree>());
  let tree = known.get(base);
  if (tree) return tree;

  const { subjects, baseIds } = sharedSubjects(context, side);
  const paths = emptyTreeFor([base, side]);
  addSide(context, paths, base, weight, subjects.length, baseIds);
  const before = paths.self.slice(0, paths.size);
  paths.self.fill(0, 0, paths.size);
  paths.calls.fill(0, 0, paths.size);
  addSide(context, paths, side, weight, subjects.length);
  const self = new Float64Array(paths.size);
  for (let node = 0; node < paths.size; node++) {
    if (node < before.length) self[node] = before[node] / base.runs.length;
    paths.self[node] /= side.runs.length;
    paths.calls[node] /= side.runs.length;
  }
  tree = { paths, subjects, totals: paths.summedUp(paths.self), base: { self, totals: paths.summedUp(self) } };
  known.set(base, tree);
  return tree;
}

/** The side's subjects and then those that only the base has, matched as the comparison matches its rows. */
function sharedSubjects(context: ViewContext, side: Selection): { subjects: Subject[]; baseIds: Uint32Array } {
  const { sides } = context;
  const subjects = [...side.subjects];
  const baseIds = new Int32Array(sides[0].subjects.length).fill(-1);
  for (const { base, next, grain } of comparisonsOf(context)[sides.indexOf(side) - 1].changes) {
    if (base && next && next.grain === grain && (grain === 'call' || grain === 'sample'))
      baseIds[base.subjectId] = next.subjectId;
  }
  // A function that has no row on a side, as none of its calls is in scope, may still be on the paths of others.
  const idOf = (subject: Subject): number => side.idOf(subject) ?? subjects.push(subject) - 1;
  return { subjects, baseIds: Uint32Array.from(baseIds, (id, i) => (id < 0 ? idOf(sides[0].subjects[i]) : id)) };
}
