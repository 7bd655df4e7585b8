// A call tree as seen from its roots or from its leaves, unfolded only as far as it is drawn.
import type { CallTree } from '../tree/callTree';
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
  /** In order of first appearance, and without those that have no value. */
  children(): Branch[];
}

/** `matched` has a 1 for each subject that the search finds. */
export function topDown({ paths, baseSelf }: CallTree, matched?: Uint8Array): Branch {
  const totals = paths.summedUp(paths.self);
  const baseTotals = baseSelf && paths.summedUp(baseSelf);
  const matches =
    matched &&
    paths.summedUp(totals.map((total, node) => (node > ROOT && total > 0 ? matched[paths.subject[node]] : 0)));
  const { firstChild, nextSibling } = paths.links();
  function children(this: Branch): Branch[] {
    const found: Branch[] = [];
    for (let child = firstChild[this.node]; child !== 0; child = nextSibling[child]) {
      if (totals[child] > 0) found.push(branchOf(child));
    }
    return found;
  }
  const branchOf = (node: number): Branch => ({
    subject: paths.subject[node],
    value: totals[node],
    self: paths.self[node],
    calls: paths.calls[node],
    baseValue: baseTotals?.[node],
    holdsMatch: matches !== undefined && matches[node] > 0,
    node,
    children,
  });
  return branchOf(ROOT);
}

/** Each function with its self value, and beyond it the callers that the value came through. */
export function bottomUp(tree: CallTree, checkCancelled: () => void, matched?: Uint8Array): Branch {
  const { paths, baseSelf } = tree;
  const beneathMatch = matched && nodesBeneath(tree, matched);
  /** A stack is followed from its leaf, which has the value, to its cursor, which is the frame reached so far. */
  type Gathered = Branch & { leaves: number[]; cursors: number[] };
  const gathered = (subject: number, node: number): Gathered => ({
    subject,
    value: 0,
    self: 0,
    calls: 0,
    baseValue: baseSelf && 0,
    holdsMatch: false,
    node,
    leaves: [],
    cursors: [],
    children,
  });
  function add(branch: Gathered, leaf: number, cursor: number): void {
    branch.value += paths.self[leaf];
    branch.calls += paths.calls[leaf];
    if (baseSelf) branch.baseValue = (branch.baseValue ?? 0) + baseSelf[leaf];
    if (beneathMatch?.[cursor] && paths.self[leaf] > 0) branch.holdsMatch = true;
    if (leaf === cursor) branch.self = branch.value;
    branch.leaves.push(leaf);
    branch.cursors.push(cursor);
  }
  function children(this: Gathered): Branch[] {
    checkCancelled();
    const bySubject = new Map<number, Gathered>();
    this.leaves.forEach((leaf, i) => {
      const cursor = this === root ? leaf : paths.parent[this.cursors[i]];
      if (cursor === ROOT) return;
      const subject = paths.subject[cursor];
      let branch = bySubject.get(subject);
      if (!branch) bySubject.set(subject, (branch = gathered(subject, leaf)));
      add(branch, leaf, cursor);
    });
    return [...bySubject.values()].filter(({ value }) => value > 0);
  }
  const root = gathered(-1, ROOT);
  for (let node = 1; node < paths.size; node++) {
    if (paths.self[node] > 0 || paths.calls[node] > 0 || baseSelf?.[node]) add(root, node, ROOT);
  }
  return root;
}

/** 1 for each node with a marked subject anywhere on its path. */
export function nodesBeneath({ paths }: CallTree, marked: Uint8Array): Uint8Array {
  const beneath = new Uint8Array(paths.size);
  for (let node = 1; node < paths.size; node++)
    beneath[node] = beneath[paths.parent[node]] | marked[paths.subject[node]];
  return beneath;
}
