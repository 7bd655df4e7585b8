import type { Metric } from '../../model';
import { checkMemory } from '../shared/limits';
import { grown } from '../shared/rowTable';
import type { RunBuilder } from '../shared/runBuilder';

/** The parent of an outermost frame. */
export const ROOT = -1;

const BYTES_PER_NODE = 32;

/** Collects stack samples as a prefix tree and a row for each. After `add`, write the row's weights, lane and time. */
export class SampleBuilder {
  /** One column for each metric. */
  weights: Float64Array[];
  lane = new Uint32Array(0);
  at = new Float64Array(0);
  private rows = 0;
  private nodeOfRow = new Uint32Array(0);
  private nodes = 0;
  private parent = new Int32Array(64);
  private subject = new Uint32Array(64);
  /** Open addressing on parent and subject: a node plus one, or 0 for a free slot. */
  private slots = new Int32Array(128);

  constructor(
    private readonly out: RunBuilder,
    weightCount: number,
    private readonly columns: ('lane' | 'at')[] = [],
  ) {
    this.weights = Array.from({ length: weightCount }, () => new Float64Array(0));
  }

  /** The node for `subject` called from `parent`. */
  node(parent: number, subject: number): number {
    const slot = this.slotOf(parent, subject);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    const node = this.nodes++;
    this.parent[node] = parent;
    this.subject[node] = subject;
    this.slots[slot] = node + 1;
    if (this.nodes === this.parent.length) this.growTree();
    return node;
  }

  /** The row of a new sample whose leaf is `node`. */
  add(node: number): number {
    if (this.rows === this.nodeOfRow.length) this.growRows();
    this.nodeOfRow[this.rows] = node;
    return this.rows++;
  }

  /** `metrics` names the weights in order. One that is undefined is left out. Times count from `origin`. */
  finish(metrics: (Metric | undefined)[], origin = 0): void {
    const { rows, nodes, subject, columns } = this;
    const ofRow = this.nodeOfRow.subarray(0, rows);
    this.out.addDataset({
      grain: 'sample',
      subject: ofRow.map((node) => subject[node]),
      measures: metrics.flatMap((metric, i) =>
        metric ? { ...metric, values: this.weights[i].subarray(0, rows) } : [],
      ),
      reported: [],
      stacks: { parent: this.parent.subarray(0, nodes), subject: subject.subarray(0, nodes), ofRow },
      lane: columns.includes('lane') ? this.lane.subarray(0, rows) : undefined,
      at: columns.includes('at') ? this.at.subarray(0, rows).map((time) => time - origin) : undefined,
    });
  }

  private slotOf(parent: number, subject: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    const hash = Math.imul(Math.imul(parent, 0x85ebca6b) ^ subject, 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const node = slots[slot] - 1;
      if (this.parent[node] === parent && this.subject[node] === subject) break;
    }
    return slot;
  }

  private growTree(): void {
    checkMemory(this.nodes, BYTES_PER_NODE, this.out.memoryBudget);
    this.parent = grown(this.parent, 2 * this.nodes);
    this.subject = grown(this.subject, 2 * this.nodes);
    this.slots = new Int32Array(4 * this.nodes);
    for (let node = 0; node < this.nodes; node++)
      this.slots[this.slotOf(this.parent[node], this.subject[node])] = node + 1;
  }

  private growRows(): void {
    checkMemory(this.rows, 32 + 16 * this.weights.length, this.out.memoryBudget);
    const length = Math.max(16, 2 * this.rows);
    this.nodeOfRow = grown(this.nodeOfRow, length);
    this.weights = this.weights.map((column) => grown(column, length));
    if (this.columns.includes('lane')) this.lane = grown(this.lane, length);
    if (this.columns.includes('at')) this.at = grown(this.at, length);
  }
}
