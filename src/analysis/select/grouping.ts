import { groupRows, type RowGroups } from '../../model';
import type { ScopedDataset } from './series';
import { callTotals } from './totals';

/** Per subject. Rows that are marked `sumOnly` add up apart, to NaN where there are none. */
export interface Extents {
  count: Uint32Array;
  sum: Float64Array;
  sumOnly: Float64Array;
  min: Float64Array;
  max: Float64Array;
}

/**
 * The rows in scope of one dataset, by subject. Each thing is worked out for all subjects at once, when first asked
 * for: one pass in row order takes a fraction of the time of fetching each subject's rows from all over memory.
 */
export class Grouping {
  private readonly extents = new Map<Float64Array, Extents>();
  private rowGroups?: RowGroups;
  private totals?: Float64Array;
  /** The values of one column, subject after subject. Only one is kept, to stay within the memory budget. */
  private grouped?: { column: Float64Array; values: Float64Array; ends: Uint32Array };
  private askedSinceGrouping = 0;

  constructor(
    readonly source: ScopedDataset,
    private readonly subjectCount: number,
  ) {}

  /** Ascending. */
  rowsOf(id: number): Uint32Array {
    const { dataset, subjectIds, picked } = this.source;
    const { order, starts } = (this.rowGroups ??= groupRows(dataset.subject, this.subjectCount, subjectIds, picked));
    return order.subarray(starts[id], starts[id + 1]);
  }

  extentsOf(column: Float64Array): Extents {
    let extents = this.extents.get(column);
    if (!extents) {
      const filled = (value: number): Float64Array => new Float64Array(this.subjectCount).fill(value);
      const count = new Uint32Array(this.subjectCount);
      extents = { count, sum: filled(0), sumOnly: filled(NaN), min: filled(Infinity), max: filled(-Infinity) };
      measure(this.source, column, extents);
      this.extents.set(column, extents);
    }
    return extents;
  }

  /** The sum of a subject's durations, with recursion counted once. */
  totalOf(id: number, depth: Uint32Array, durations: Float64Array): number {
    return (this.totals ??= callTotals(this.source, depth, durations, this.subjectCount))[id];
  }

  /**
   * A subject's values in any order, which the caller may reorder; valid until the next call. Undefined while another
   * column is grouped and has not yet paid for its pass, so that asking for two in turn stays linear.
   */
  valuesOf(id: number, column: Float64Array): Float64Array | undefined {
    const { count } = this.extentsOf(column);
    if (this.grouped?.column !== column) {
      const total = this.grouped?.ends.at(-1) ?? 0;
      if (2 * this.askedSinceGrouping < total) return void (this.askedSinceGrouping += count[id]);
      this.group(column, count);
    }
    this.askedSinceGrouping += count[id];
    return this.grouped?.values.subarray(this.grouped.ends[id] - count[id], this.grouped.ends[id]);
  }

  private group(column: Float64Array, count: Uint32Array): void {
    let total = 0;
    const ends = count.map((size) => (total += size) - size);
    const before = this.grouped?.values;
    const values = before && before.length >= total ? before : new Float64Array(total);
    scatter(this.source, column, ends, values);
    this.grouped = { column, values, ends };
    this.askedSinceGrouping = 0;
  }
}

function measure({ dataset, subjectIds, picked }: ScopedDataset, column: Float64Array, extents: Extents): void {
  const { subject, sumOnly } = dataset;
  const { count, sum, min, max, sumOnly: ofSumOnly } = extents;
  for (let row = 0; row < subject.length; row++) {
    const value = column[row];
    if (value !== value || (picked !== undefined && picked[row] === 0)) continue;
    const id = subjectIds[subject[row]];
    if (sumOnly !== undefined && sumOnly[row] === 1) {
      ofSumOnly[id] = (ofSumOnly[id] || 0) + value;
      continue;
    }
    count[id]++;
    sum[id] += value;
    if (value < min[id]) min[id] = value;
    if (value > max[id]) max[id] = value;
  }
}

/** Moves each entry of `next` from the start of its subject's values to their end. */
function scatter(
  { dataset, subjectIds, picked }: ScopedDataset,
  column: Float64Array,
  next: Uint32Array,
  into: Float64Array,
): void {
  const { subject, sumOnly } = dataset;
  for (let row = 0; row < subject.length; row++) {
    const value = column[row];
    if (value !== value || (picked !== undefined && picked[row] === 0)) continue;
    if (sumOnly === undefined || sumOnly[row] === 0) into[next[subjectIds[subject[row]]]++] = value;
  }
}

/** The part of a series that is all of one subject's rows in scope. It holds no list of them until one is asked for. */
export class WholePart {
  readonly source: ScopedDataset;

  constructor(
    readonly grouping: Grouping,
    readonly id: number,
    readonly values: Float64Array,
  ) {
    this.source = grouping.source;
  }

  get rows(): Uint32Array {
    return this.grouping.rowsOf(this.id);
  }

  /** As `SeriesPart.total`. */
  total(): number | undefined {
    const { depth, measures } = this.source.dataset;
    return depth && this.values === measures[0].values ? this.grouping.totalOf(this.id, depth, this.values) : undefined;
  }
}
