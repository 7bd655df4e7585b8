import type { ScopedDataset } from './series';

const WORTH_A_VIEW = 32;

/** The values, subject after subject and in row order within each. Most durations are small whole numbers of ns. */
interface Stores {
  narrow: Uint32Array;
  wide: Float64Array;
  /** Where each subject's values end in its store. */
  ends: Uint32Array;
}

/**
 * One column's values in scope, by subject. It works for all subjects at once: one pass in row order takes a fraction
 * of the time of fetching each subject's rows from all over memory.
 */
export class GroupedColumn {
  /** Count, sum, min and max of each subject in turn, so that a row touches one cache line however many there are. */
  private readonly figures: Float64Array;
  /** The rows that are marked `sumOnly` add up apart, to NaN where there are none. */
  private readonly apart: Float64Array;
  /** 1 for each subject with a value that 32 bits cannot hold. */
  private readonly isWide: Uint8Array;
  private stores?: Stores;

  constructor(
    readonly source: ScopedDataset,
    readonly values: Float64Array,
    readonly subjectCount: number,
  ) {
    this.figures = new Float64Array(4 * subjectCount);
    this.apart = new Float64Array(source.dataset.sumOnly ? subjectCount : 0).fill(NaN);
    this.isWide = new Uint8Array(subjectCount);
    for (let at = 0; at < this.figures.length; at += 4) {
      this.figures[at + 2] = Infinity;
      this.figures[at + 3] = -Infinity;
    }
    this.measure();
  }

  has(id: number): boolean {
    return this.count(id) > 0 || (id < this.apart.length && !Number.isNaN(this.apart[id]));
  }

  count(id: number): number {
    return this.figures[4 * id];
  }

  sum(id: number): number {
    return this.figures[4 * id + 1];
  }

  sumApart(id: number): number {
    return (id < this.apart.length && this.apart[id]) || 0;
  }

  min(id: number): number {
    return this.figures[4 * id + 2];
  }

  max(id: number): number {
    return this.figures[4 * id + 3];
  }

  /** Copies a subject's values in row order, and returns where they end. */
  copy(id: number, into: Float64Array, start: number): number {
    const { narrow, wide, ends } = (this.stores ??= this.store());
    const count = this.count(id);
    const store = this.isWide[id] ? wide : narrow;
    const first = ends[id] - count;
    if (count > WORTH_A_VIEW) into.set(store.subarray(first, ends[id]), start);
    else for (let i = 0; i < count; i++) into[start + i] = store[first + i];
    return start + count;
  }

  private measure(): void {
    const { figures, apart, isWide, values } = this;
    const { dataset, subjectIds, picked } = this.source;
    const { subject, sumOnly } = dataset;
    for (let row = 0; row < subject.length; row++) {
      const value = values[row];
      if (value !== value || (picked !== undefined && picked[row] === 0)) continue;
      const id = subjectIds[subject[row]];
      if (sumOnly !== undefined && sumOnly[row] === 1) {
        apart[id] = (apart[id] || 0) + value;
        continue;
      }
      const at = id << 2;
      figures[at]++;
      figures[at | 1] += value;
      if (value < figures[at | 2]) figures[at | 2] = value;
      if (value > figures[at | 3]) figures[at | 3] = value;
      if (value >>> 0 !== value) isWide[id] = 1;
    }
  }

  private store(): Stores {
    const sizes = [0, 0];
    const ends = new Uint32Array(this.subjectCount);
    for (let id = 0; id < ends.length; id++) {
      ends[id] = sizes[this.isWide[id]];
      sizes[this.isWide[id]] += this.count(id);
    }
    const stores = { narrow: new Uint32Array(sizes[0]), wide: new Float64Array(sizes[1]), ends };
    this.scatter(stores);
    return stores;
  }

  /** Moves each entry of `ends` from the start of its subject's values to their end. */
  private scatter({ narrow, wide, ends }: Stores): void {
    const { isWide, values } = this;
    const { dataset, subjectIds, picked } = this.source;
    const { subject, sumOnly } = dataset;
    for (let row = 0; row < subject.length; row++) {
      const value = values[row];
      if (value !== value || (picked !== undefined && picked[row] === 0)) continue;
      if (sumOnly !== undefined && sumOnly[row] === 1) continue;
      const id = subjectIds[subject[row]];
      if (isWide[id] === 0) narrow[ends[id]++] = value;
      else wide[ends[id]++] = value;
    }
  }
}
