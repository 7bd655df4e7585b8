// A call tree as seen from its roots or from its leaves, unfolded only as far as it is drawn.
import { type CallTree, nodesBeneath } from '../tree/callTree';
import { ROOT } from '../tree/pathTree';

export interface Branch {
  subject: number;
  value: number;
  self: number;
  calls: number;
  baseValue?: number;
  /** The search matches it or something beyond it. */
  holdsMatch: boolean;
  /** A node whose call path holds this branch: the whole path top-down, and its last frames bottom-up. */
  node: number;
  /** Without those that have no value. Top-down they are in order of first appearance. */
  children(): readonly Branch[];
}

/** `matched` has a 1 for each subject that the search finds. */
export function topDown(tree: CallTree, matched?: Uint8Array): Branch {
  const { paths, totals, base } = tree;
  const matches = matched && nodesAbove(tree, matched);
  function children(this: Branch): Branch[] {
    const found: Branch[] = [];
    for (let child = paths.lastChild[this.node]; child !== 0; child = paths.olderSibling[child]) {
      if (totals[child] > 0) found.push(branchOf(child));
    }
    return found.reverse();
  }
  const branchOf = (node: number): Branch => ({
    subject: paths.subject[node],
    value: totals[node],
    self: paths.self[node],
    calls: paths.calls[node],
    baseValue: base?.totals[node],
    holdsMatch: matches?.[node] === 1,
    node,
    children,
  });
  return branchOf(ROOT);
}

/** 1 for each node with a marked subject, that has a value, at or beneath it. */
function nodesAbove({ paths, totals }: CallTree, marked: Uint8Array): Uint8Array {
  const above = new Uint8Array(paths.size);
  for (let node = paths.size - 1; node > ROOT; node--) {
    if (totals[node] > 0) above[paths.parent[node]] |= above[node] |= marked[paths.subject[node]];
  }
  return above;
}

/** Its stacks are members[start..end). */
interface Gathered extends Branch {
  start: number;
  end: number;
  unfolded?: Branch[];
}

/**
 * Each function with its self value, and beyond it the callers that the value came through. The whole inverted tree
 * can be quadratic in size, so each stack is followed only as far as the frames that hold it are unfolded.
 */
export function bottomUp(tree: CallTree, checkCancelled: () => void, matched?: Uint8Array): Branch {
  const { paths, totals, base, subjects } = tree;
  const beneathMatch = matched && nodesBeneath(tree, matched);
  const members = new Int32Array(paths.size - 1).map((_, i) => i + 1);
  /** For each member, the next node of its stack to be drawn. */
  const cursors = members.slice();
  const [spareMembers, spareCursors] = [new Int32Array(members.length), new Int32Array(members.length)];
  /** While a branch unfolds: 1 + the place of each subject among its children. */
  const placeOf = new Uint32Array(subjects.length);
  const gathered = (subject: number, node: number): Gathered => ({
    subject,
    value: 0,
    self: 0,
    calls: 0,
    baseValue: base && 0,
    holdsMatch: false,
    node,
    children,
    start: 0,
    end: 0,
    unfolded: undefined,
  });

  function children(this: Gathered): Branch[] {
    if (this.unfolded) return this.unfolded;
    checkCancelled();
    const { start, end } = this;
    const found: Gathered[] = [];
    for (let i = start; i < end; i++) {
      const leaf = members[i];
      const cursor = cursors[i];
      if (cursor === ROOT) continue;
      const subject = paths.subject[cursor];
      const branch = found[(placeOf[subject] ||= found.push(gathered(subject, leaf))) - 1];
      branch.end++;
      branch.value += paths.self[leaf];
      branch.calls += paths.calls[leaf];
      if (base) branch.baseValue = (branch.baseValue ?? 0) + base.self[leaf];
      if (leaf === cursor) branch.self = branch.value;
      if (beneathMatch?.[cursor] === 1 && paths.self[leaf] > 0) branch.holdsMatch = true;
    }
    let next = start;
    for (const branch of found) {
      const size = branch.end;
      branch.start = branch.end = next;
      next += size;
    }
    for (let i = start; i < end; i++) {
      if (cursors[i] === ROOT) continue;
      const slot = found[placeOf[paths.subject[cursors[i]]] - 1].end++;
      spareMembers[slot] = members[i];
      spareCursors[slot] = paths.parent[cursors[i]];
    }
    members.set(spareMembers.subarray(start, next), start);
    cursors.set(spareCursors.subarray(start, next), start);
    for (const { subject } of found) placeOf[subject] = 0;
    return (this.unfolded = found.filter(({ value }) => value > 0));
  }
  return { ...gathered(-1, ROOT), value: totals[ROOT], baseValue: base?.totals[ROOT], end: members.length } as Gathered;
}
