import type { ViewContext } from '../../view';
import { endsOf, type NestedPart } from '../tree/callRows';
import { CHECK_EVERY, subjectsOfKind } from '../tree/callTree';
import { PathTree, ROOT } from '../tree/pathTree';

/**
 * Sums the self time of one call at a time by path, in a tree that all of the function's calls share. A function that
 * is already on the stack adds to the path where it first stands, so a cause is one path at any depth of recursion.
 * Time off the CPU is likewise one path, wherever it fell.
 */
export class CallWalker {
  /** Its `self` and `calls` are those of the last call walked. */
  readonly paths: PathTree;
  /** The nodes that the last call reached. */
  readonly reached: number[] = [];
  /** For each off-CPU node that the last call reached, the node of the function with the longest such wait. */
  readonly waitedIn = new Map<number, { node: number; time: number }>();
  private readonly isOffCpu: Uint8Array;
  /** For each subject, 1 + the level of its outermost call on the stack; stale unless that level still holds it. */
  private readonly levelOf: Uint32Array;
  private readonly open: number[] = [];
  private rowsWalked = 0;

  constructor(
    private readonly context: ViewContext,
    subject: number,
  ) {
    this.paths = new PathTree(subject);
    this.levelOf = new Uint32Array(context.sides[0].subjects.length);
    this.isOffCpu = subjectsOfKind(context.sides[0], 'offCpu');
  }

  walk({ source, depth, self }: NestedPart, first: number): void {
    const { paths, reached, levelOf, open, isOffCpu, waitedIn } = this;
    for (const node of reached) paths.self[node] = paths.calls[node] = 0;
    reached.length = 0;
    if (waitedIn.size > 0) waitedIn.clear();
    const { subjectIds } = source;
    const { subject } = source.dataset;
    const end = endsOf(depth)[first];
    for (let row = first; row < end; row++) {
      if ((++this.rowsWalked & CHECK_EVERY) === 0) this.context.checkCancelled();
      const level = depth[row] - depth[first];
      const id = subjectIds[subject[row]];
      const outer = levelOf[id] - 1;
      let node: number;
      if (outer >= 0 && outer < level && paths.subject[open[outer]] === id) node = open[outer];
      else if (isOffCpu[id] === 1 && level > 0) {
        node = paths.child(ROOT, id);
        if (self[row] > (waitedIn.get(node)?.time ?? -1))
          waitedIn.set(node, { node: open[level - 1], time: self[row] });
      } else {
        node = level === 0 ? ROOT : paths.child(open[level - 1], id);
        levelOf[id] = level + 1;
      }
      open[level] = node;
      if (paths.calls[node]++ === 0) reached.push(node);
      paths.self[node] += self[row] || 0;
    }
  }
}
