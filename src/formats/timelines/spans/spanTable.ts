// Spans name their parents, run in parallel and may outlast them, so they make a tree in another way than calls do.
import { DURATION, groupRows, SELF } from '../../../model';
import type { LoadFilter } from '../../../protocol';
import { sortByStart } from '../../shared/calls/rowOrder';
import { checkMemory } from '../../shared/limits';
import { grown } from '../../shared/rowTable';
import type { RunBuilder } from '../../shared/runBuilder';

/** These columns, the ids behind them, and the dataset. */
const BYTES_PER_SPAN = 160;
export const NO_ID = -1;

/** Spans in the order of their arrival. An id is a small number that stands for a trace id and a span id. */
export class SpanTable {
  length = 0;
  subject = new Uint32Array(64);
  private parentId = new Int32Array(64);
  private start = new Float64Array(64);
  private duration = new Float64Array(64);
  /** By id, the row plus one. */
  private rowOfId = new Uint32Array(64);

  constructor(private readonly out: RunBuilder) {}

  /** False for a span that is already there, as after an export that was tried twice. */
  add(id: number, parentId: number, start: number, duration: number): boolean {
    const twin = (this.rowOfId[id] ?? 0) - 1;
    if (twin >= 0 && this.start[twin] === start && Object.is(this.duration[twin], duration)) return false;
    const row = this.length++;
    if (row === this.subject.length) {
      checkMemory(row, BYTES_PER_SPAN, this.out.memoryBudget);
      for (const name of ['subject', 'parentId', 'start', 'duration'] as const) {
        Object.assign(this, { [name]: grown(this[name], 2 * row) });
      }
    }
    if (id >= this.rowOfId.length) this.rowOfId = grown(this.rowOfId, 2 * id);
    if (id !== NO_ID && twin < 0) this.rowOfId[id] = row + 1;
    this.parentId[row] = parentId;
    this.start[row] = start;
    this.duration[row] = duration;
    return true;
  }

  finish({ from = 0, to = Infinity }: LoadFilter = {}): void {
    const { length, start, duration } = this;
    // The roots are the children of an extra row, after the last.
    const { order, starts } = groupRows(this.parents(), length + 1);
    const childrenOf = (row: number): Uint32Array => order.subarray(starts[row], starts[row + 1]);
    const origin = start.subarray(0, length).reduce((least, time) => Math.min(least, time), Infinity);
    const [subject, depth] = [0, 1].map(() => new Uint32Array(length));
    const [at, durations, self] = [0, 1, 2].map(() => new Float64Array(length));
    let kept = 0;
    // Pairs of a row and its depth.
    for (const pending = [length, 0]; pending.length > 0;) {
      let level = pending.pop() ?? 0;
      const row = pending.pop() ?? 0;
      const children = childrenOf(row);
      sortByStart(children, start);
      if (row < length && start[row] - origin >= from && start[row] - origin < to) {
        subject[kept] = this.subject[row];
        depth[kept] = level++;
        at[kept] = start[row] - origin;
        durations[kept] = duration[row];
        self[kept++] = duration[row] - this.timeCovered(row, children);
      }
      for (let i = children.length - 1; i >= 0; i--) pending.push(children[i], level);
    }
    this.out.addDataset({
      grain: 'call',
      subject: subject.subarray(0, kept),
      depth: depth.subarray(0, kept),
      at: at.subarray(0, kept),
      measures: [
        { ...DURATION, values: durations.subarray(0, kept) },
        { ...SELF, values: self.subarray(0, kept) },
      ],
      reported: [],
    });
    if (kept === length) return;
    const message = '{n} {span starts|spans start} outside the time range that was loaded.';
    this.out.problem('not-loaded', 'loss', message, undefined, length - kept);
  }

  /** The parent of each row, or `length` for a span whose parent is not in the file or is its own descendant. */
  private parents(): Uint32Array {
    const { length } = this;
    const parents = new Uint32Array(length).map((_, row) => (this.rowOfId[this.parentId[row]] || length + 1) - 1);
    const firstSeenFrom = new Int32Array(length).fill(-1);
    for (let row = 0; row < length; row++) {
      let ancestor = row;
      for (; ancestor < length && firstSeenFrom[ancestor] < 0; ancestor = parents[ancestor])
        firstSeenFrom[ancestor] = row;
      if (ancestor < length && firstSeenFrom[ancestor] === row) parents[ancestor] = length;
    }
    return parents;
  }

  /** How much of a span has at least one of its children running. They come in order of their starts. */
  private timeCovered(row: number, children: Uint32Array): number {
    const { start, duration } = this;
    const end = start[row] + duration[row];
    let reached = start[row];
    let covered = 0;
    for (const child of children) {
      const childEnd = Math.min(end, start[child] + duration[child]);
      if (!(childEnd > Math.max(reached, start[child]))) continue;
      covered += childEnd - Math.max(reached, start[child]);
      reached = childEnd;
    }
    return covered;
  }
}
