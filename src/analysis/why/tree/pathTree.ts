/** The node that stands for no function at all, or for the function that a tree is about. */
export const ROOT = 0;

/** A prefix tree of call paths in columns. A node comes after its parent. Columns are replaced as the tree grows. */
export class PathTree {
  size = 1;
  parent = new Int32Array(64);
  subject = new Int32Array(64);
  self = new Float64Array(64);
  calls = new Float64Array(64);
  /** An open-addressed index of the nodes by parent and subject. 0 is free, as the root is nobody's child. */
  private slots = new Int32Array(128);

  constructor(rootSubject = -1) {
    this.parent[ROOT] = -1;
    this.subject[ROOT] = rootSubject;
  }

  /** The node of `subject` when called from `parent`, added if it is new. */
  child(parent: number, subject: number): number {
    const slot = this.slotOf(parent, subject);
    if (this.slots[slot] !== 0) return this.slots[slot];
    const node = this.size++;
    this.slots[slot] = node;
    this.parent[node] = parent;
    this.subject[node] = subject;
    if (this.size === this.parent.length) this.grow();
    return node;
  }

  /** The subjects from just below the root down to `node`. */
  pathTo(node: number): number[] {
    const path: number[] = [];
    for (; node > ROOT; node = this.parent[node]) path.push(this.subject[node]);
    return path.reverse();
  }

  /** The deepest node that is on the paths of both. */
  commonAncestor(a: number, b: number): number {
    while (a !== b) [a, b] = a > b ? [this.parent[a], b] : [a, this.parent[b]];
    return a;
  }

  /** For each node, the sum of `values` over it and all nodes beneath it. */
  summedUp(values: Float64Array): Float64Array {
    const totals = values.slice(0, this.size);
    for (let node = this.size - 1; node > ROOT; node--) totals[this.parent[node]] += totals[node];
    return totals;
  }

  /** Each node's children as a chain in order of first appearance. 0 ends a chain. */
  links(): { firstChild: Int32Array; nextSibling: Int32Array } {
    const firstChild = new Int32Array(this.size);
    const nextSibling = new Int32Array(this.size);
    for (let node = this.size - 1; node > ROOT; node--) {
      nextSibling[node] = firstChild[this.parent[node]];
      firstChild[this.parent[node]] = node;
    }
    return { firstChild, nextSibling };
  }

  private slotOf(parent: number, subject: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    const hash = Math.imul(Math.imul(parent, 0x85ebca6b) + subject, 0x9e3779b1);
    let slot = hash >>> Math.clz32(mask);
    for (let node; (node = slots[slot]) !== 0; slot = (slot + 1) & mask) {
      if (this.parent[node] === parent && this.subject[node] === subject) break;
    }
    return slot;
  }

  private grow(): void {
    const capacity = this.size * 2;
    const copied = <T extends Int32Array | Float64Array>(from: T, to: T): T => (to.set(from), to);
    this.parent = copied(this.parent, new Int32Array(capacity));
    this.subject = copied(this.subject, new Int32Array(capacity));
    this.self = copied(this.self, new Float64Array(capacity));
    this.calls = copied(this.calls, new Float64Array(capacity));
    this.slots = new Int32Array(capacity * 2);
    for (let node = 1; node < this.size; node++) this.slots[this.slotOf(this.parent[node], this.subject[node])] = node;
  }
}
