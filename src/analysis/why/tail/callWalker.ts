import type { ViewContext } from '../../view';
import { CHECK_EVERY, type NestedPart } from '../tree/callRows';
import { subjectsOfKind } from '../tree/callTree';
import { ABSENT, PathTree, ROOT } from '../tree/pathTree';

/**
 * Sums the self time of one call at a time by path, in a tree that all of the function's calls share. A function that
 * is already on the stack adds to the path where it first stands, so a cause is one path at any depth of recursion.
 * Time off the CPU is likewise one path, wherever it fell.
 */
export class CallWalker {
  /** Its `self` and `calls` are those of the last call walked. */
  readonly paths: PathTree;
  /** Starts with the nodes that the last call reached. */
  readonly reached: number[] = [];
  /** For each off-CPU node that the last call reached, the node of the function with the longest such wait. */
  readonly waitedIn = new Map<number, { node: number; time: number }>();
  private readonly isOffCpu: Uint8Array;
  /** For each subject, 1 + the level of its outermost call on the stack; stale unless that level still holds it. */
  private readonly levelOf: Uint32Array;
  /** By level, the subject of each call on the stack, and its node or ABSENT. */
  private readonly openSubjects: number[] = [];
  private readonly open: number[] = [];
  /** For each subject. Most have one caller, which saves searching for them. */
  private readonly latestNode: Int32Array;
  private reachedCount = 0;
  private rowsWalked = 0;

  constructor(
    private readonly context: ViewContext,
    subject: number,
  ) {
    this.paths = new PathTree(subject);
    this.levelOf = new Uint32Array(context.sides[0].subjects.length);
    this.latestNode = new Int32Array(this.levelOf.length);
    this.isOffCpu = subjectsOfKind(context.sides[0], 'offCpu');
  }

  /** Returns how many nodes the call reached. Unless it `learns`, it passes over the paths that the tree lacks. */
  walk({ source, depth, self }: NestedPart, first: number, learns: boolean): number {
    const { paths, reached, levelOf, open, openSubjects, isOffCpu, waitedIn } = this;
    for (let i = 0; i < this.reachedCount; i++) paths.self[reached[i]] = paths.calls[reached[i]] = 0;
    if (waitedIn.size > 0) waitedIn.clear();
    const { subjectIds } = source;
    const { subject } = source.dataset;
    const top = depth[first];
    let count = 0;
    for (let row = first; row === first || (row < depth.length && depth[row] > top); row++) {
      if ((this.rowsWalked++ & CHECK_EVERY) === 0) this.context.checkCancelled();
      const level = depth[row] - top;
      const id = subjectIds[subject[row]];
      const outer = levelOf[id] - 1;
      let node = ROOT;
      if (outer >= 0 && outer < level && openSubjects[outer] === id) node = open[outer];
      else if (isOffCpu[id] === 1 && level > 0) {
        node = learns ? paths.child(ROOT, id) : paths.find(ROOT, id);
        if (learns && self[row] > (waitedIn.get(node)?.time ?? -1))
          waitedIn.set(node, { node: open[level - 1], time: self[row] });
      } else {
        if (level > 0) node = this.nodeOf(open[level - 1], id, learns);
        levelOf[id] = level + 1;
      }
      open[level] = node;
      openSubjects[level] = id;
      if (node === ABSENT) continue;
      if (paths.calls[node]++ === 0) reached[count++] = node;
      paths.self[node] += self[row] || 0;
    }
    return (this.reachedCount = count);
  }

  private nodeOf(caller: number, id: number, learns: boolean): number {
    if (caller === ABSENT) return ABSENT;
    const latest = this.latestNode[id];
    if (this.paths.parent[latest] === caller) return latest;
    const node = learns ? this.paths.child(caller, id) : this.paths.find(caller, id);
    if (node !== ABSENT) this.latestNode[id] = node;
    return node;
  }
}
