// Adds calls to a tree of paths. Taking them row by row would look each one up in a tree far larger than any cache.
// So it goes node by node: all calls on one path are opened together, and their callees sorted by function.
import { CHECK_EVERY, endsOf, type NestedCalls } from './callRows';
import { type PathTree, ROOT } from './pathTree';

export interface Calls extends NestedCalls {
  /** The rows to add: whole calls, with all that lies beneath them. */
  first: number;
  end: number;
  subject: Uint32Array;
  /** For each subject of the run, its id in the tree; −1 to leave its calls out and keep those beneath them. */
  ids: Int32Array;
  /** Calls out of scope add nothing, but keep their place on the paths of the calls beneath them. */
  picked?: Uint8Array;
  mayStartPath?: (row: number) => boolean;
  /** A call with the id of its caller is no new frame. */
  foldsRepeats: boolean;
}

export function mergeCalls(paths: PathTree, subjectCount: number, calls: Calls, checkCancelled: () => void): void {
  new Merger(paths, subjectCount, calls, checkCancelled).run();
}

class Merger {
  private readonly ends: Uint32Array;
  /** For each id, its latest node. That is a child of the node being opened, or else stale. */
  private readonly nodeOf: Int32Array;
  private readonly parentOf: Int32Array;
  /** A stack of rows that have callees, node after node, and a stack of those nodes with where their rows start. */
  private readonly waiting: Uint32Array;
  private readonly waitingNodes: number[] = [];
  private readonly waitingStarts: number[] = [];
  /** The callees of the node being opened that have callees in turn; their distinct ids, and how many each has. */
  private readonly found: Uint32Array;
  private foundCount = 0;
  private readonly foundIds: Uint32Array;
  private idCount = 0;
  private readonly sizes: Uint32Array;
  private untilCheck = 0;

  constructor(
    private readonly paths: PathTree,
    subjectCount: number,
    private readonly calls: Calls,
    private readonly checkCancelled: () => void,
  ) {
    this.ends = endsOf(calls.depth);
    this.nodeOf = new Int32Array(subjectCount);
    this.parentOf = new Int32Array(subjectCount).fill(-1);
    this.foundIds = new Uint32Array(subjectCount);
    this.sizes = new Uint32Array(subjectCount);
    this.waiting = new Uint32Array(calls.end - calls.first);
    this.found = new Uint32Array(calls.end - calls.first);
  }

  run(): void {
    const { waiting, waitingNodes, waitingStarts, ends } = this;
    this.recallChildren(ROOT);
    this.addCallees(ROOT, this.calls.first, this.calls.end);
    for (let top = this.stackFound(0); top > 0;) {
      const node = waitingNodes.pop() ?? ROOT;
      const start = waitingStarts.pop() ?? 0;
      this.recallChildren(node);
      for (let i = start; i < top; i++) this.addCallees(node, waiting[i] + 1, ends[waiting[i]]);
      top = this.stackFound(start);
    }
  }

  /** Those that earlier datasets gave it. */
  private recallChildren(node: number): void {
    const { lastChild, olderSibling, subject } = this.paths;
    for (let child = lastChild[node]; child !== 0; child = olderSibling[child]) {
      this.nodeOf[subject[child]] = child;
      this.parentOf[subject[child]] = node;
    }
  }

  /** Adds the outermost calls among the rows `first` to `end`. */
  private addCallees(caller: number, first: number, end: number): void {
    const { paths, ends, nodeOf, parentOf, sizes } = this;
    const { subject, ids, picked, self, mayStartPath, foldsRepeats } = this.calls;
    for (let row = first, next; row < end; row = next) {
      if (--this.untilCheck < 0) this.check();
      const id = ids[subject[row]];
      next = row + 1;
      if (id < 0 || (caller === ROOT && mayStartPath !== undefined && !mayStartPath(row))) continue;
      let node = caller;
      if (!foldsRepeats || paths.subject[caller] !== id) {
        if (parentOf[id] !== caller) {
          nodeOf[id] = paths.append(caller, id);
          parentOf[id] = caller;
        }
        node = nodeOf[id];
        next = ends[row];
        if (next > row + 1) {
          this.found[this.foundCount++] = row;
          if (sizes[id]++ === 0) this.foundIds[this.idCount++] = id;
        }
      }
      if ((picked !== undefined && picked[row] === 0) || Number.isNaN(self[row])) continue;
      paths.self[node] += self[row];
      paths.calls[node]++;
    }
  }

  /** Moves the rows found onto the stack from `top`, by node, and returns the new top. */
  private stackFound(top: number): number {
    const { found, foundIds, sizes, waiting } = this;
    const { subject, ids } = this.calls;
    for (let i = 0; i < this.idCount; i++) {
      const id = foundIds[i];
      const start = top;
      top += sizes[id];
      sizes[id] = start;
      this.waitingNodes.push(this.nodeOf[id]);
      this.waitingStarts.push(start);
    }
    for (let i = 0; i < this.foundCount; i++) waiting[sizes[ids[subject[found[i]]]]++] = found[i];
    for (let i = 0; i < this.idCount; i++) sizes[foundIds[i]] = 0;
    this.foundCount = this.idCount = 0;
    return top;
  }

  private check(): void {
    this.untilCheck = CHECK_EVERY;
    this.checkCancelled();
  }
}
