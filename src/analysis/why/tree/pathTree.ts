/** The node that stands for no function at all, or for the function that a tree is about. */
export const ROOT = 0;
export const ABSENT = -1;

/** Up to this many children are found by following their chain, which lies close in memory. More are indexed. */
const SHORT_CHAIN = 4;

type Column = Uint8Array | Int32Array | Float64Array;

function doubled<T extends Column>(column: T): T {
  const copy = new (column.constructor as new (length: number) => T)(column.length * 2);
  copy.set(column);
  return copy;
}

/** A prefix tree of call paths in columns. A node comes after its parent. Columns are replaced as the tree grows. */
export class PathTree {
  size = 1;
  parent: Int32Array;
  subject: Int32Array;
  self: Float64Array;
  calls: Float64Array;
  /** A node's children form a chain from the newest to the oldest. 0 ends it, as the root is nobody's child. */
  lastChild: Int32Array;
  olderSibling: Int32Array;
  /** Counts no further than one past SHORT_CHAIN. */
  private childCount: Uint8Array;
  /** An open-addressed index in pairs of a hash and a node, so that a miss never has to look at the node. */
  private slots = new Int32Array(128);
  private indexed = 0;

  /** `room` is how many nodes may come. Only the pages that they fill take memory. */
  constructor(rootSubject = -1, room = 64) {
    this.parent = new Int32Array(room + 2);
    this.subject = new Int32Array(room + 2);
    this.self = new Float64Array(room + 2);
    this.calls = new Float64Array(room + 2);
    this.lastChild = new Int32Array(room + 2);
    this.olderSibling = new Int32Array(room + 2);
    this.childCount = new Uint8Array(room + 2);
    this.parent[ROOT] = -1;
    this.subject[ROOT] = rootSubject;
  }

  /** The node of `subject` when called from `parent`, added if it is new. */
  child(parent: number, subject: number): number {
    const known = this.find(parent, subject);
    return known === ABSENT ? this.indexChild(this.append(parent, subject)) : known;
  }

  find(parent: number, subject: number): number {
    if (this.childCount[parent] <= SHORT_CHAIN) {
      for (let node = this.lastChild[parent]; node !== 0; node = this.olderSibling[node])
        if (this.subject[node] === subject) return node;
      return ABSENT;
    }
    const { slots } = this;
    const hash = hashOf(parent, subject);
    for (let slot = this.slotOf(hash); slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      // For one parent, no two subjects share a hash.
      if (slots[slot] === hash && this.parent[slots[slot + 1]] === parent) return slots[slot + 1];
    }
    return ABSENT;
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
    const { parent } = this;
    const totals = values.slice(0, this.size);
    for (let node = this.size - 1; node > ROOT; node--) totals[parent[node]] += totals[node];
    return totals;
  }

  /** Adds a child that the caller knows to be new. A tree that grows this way must not be asked to `find` one. */
  append(parent: number, subject: number): number {
    const node = this.size++;
    this.parent[node] = parent;
    this.subject[node] = subject;
    this.olderSibling[node] = this.lastChild[parent];
    this.lastChild[parent] = node;
    if (this.size === this.parent.length) {
      for (const name of ['parent', 'subject', 'self', 'calls', 'lastChild', 'olderSibling', 'childCount'] as const)
        Object.assign(this, { [name]: doubled<Column>(this[name]) });
    }
    return node;
  }

  private indexChild(node: number): number {
    const parent = this.parent[node];
    if (this.childCount[parent] > SHORT_CHAIN) this.index(hashOf(parent, this.subject[node]), node);
    else if (++this.childCount[parent] > SHORT_CHAIN) {
      for (let child = node; child !== 0; child = this.olderSibling[child])
        this.index(hashOf(parent, this.subject[child]), child);
    }
    return node;
  }

  private slotOf(hash: number): number {
    return (hash >>> Math.clz32(this.slots.length - 1)) & ~1;
  }

  private index(hash: number, node: number): void {
    const { slots } = this;
    let slot = this.slotOf(hash);
    while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
    slots[slot] = hash;
    slots[slot + 1] = node;
    if (++this.indexed * 4 <= slots.length) return;
    this.slots = new Int32Array(slots.length * 2);
    this.indexed = 0;
    for (let old = 0; old < slots.length; old += 2) if (slots[old + 1] !== 0) this.index(slots[old], slots[old + 1]);
  }
}

function hashOf(parent: number, subject: number): number {
  return Math.imul(Math.imul(parent, 0x85ebca6b) + subject, 0x9e3779b1);
}
