import { groupRows, type RowGroups } from '../../model';
import type { GroupedColumn } from './groupedColumn';
import type { ScopedDataset } from './series';
import { callTotals } from './totals';

/** Grouping all rows costs as much as several scans for one subject, and far more memory. */
const MOST_SCANS = 2;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** The rows in scope of one dataset, by subject. Each thing is worked out for all subjects, when first asked for. */
export class Grouping {
  private readonly scanned = new Map<number, Uint32Array>();
  private rowGroups?: RowGroups;
  private totals?: Float64Array;

  constructor(
    private readonly source: ScopedDataset,
    private readonly subjectCount: number,
  ) {}

  /** Ascending. */
  rowsOf(id: number): Uint32Array {
    const { dataset, subjectIds, picked } = this.source;
    const scanned = this.scanned.get(id);
    if (scanned) return scanned;
    if (!this.rowGroups && this.scanned.size < MOST_SCANS) {
      const rows = scan(this.source, id);
      this.scanned.set(id, rows);
      return rows;
    }
    const { order, starts } = (this.rowGroups ??= groupRows(dataset.subject, this.subjectCount, subjectIds, picked));
    return order.subarray(starts[id], starts[id + 1]);
  }

  /** The sum of a subject's durations, with recursion counted once. */
  totalOf(id: number, depth: Uint32Array, durations: Float64Array): number {
    return (this.totals ??= callTotals(this.source, depth, durations, this.subjectCount))[id];
  }
}

function scan({ dataset: { subject }, subjectIds, picked }: ScopedDataset, id: number): Uint32Array {
  // Only the pages that are filled take memory.
  const rows = new Uint32Array(subject.length);
  let count = 0;
  for (let row = 0; row < subject.length; row++) {
    if (subjectIds[subject[row]] === id && (picked === undefined || picked[row] === 1)) rows[count++] = row;
  }
  return rows.slice(0, count);
}

/** The part of a series that is all of one subject's rows in scope. It holds no list of them until one is asked for. */
export class WholePart {
  readonly source: ScopedDataset;
  readonly values: Float64Array;

  constructor(
    private readonly grouping: Grouping,
    readonly column: GroupedColumn,
    readonly id: number,
  ) {
    this.source = column.source;
    this.values = column.values;
  }

  get rows(): Uint32Array {
    return this.grouping.rowsOf(this.id);
  }

  /** About one in `step` of the rows, found without listing them all. */
  sampledRows(step: number): Uint32Array {
    const { dataset, subjectIds, picked } = this.source;
    const rows: number[] = [];
    // One from each stretch of the dataset, at a place in it that never falls in step with a periodic workload.
    for (let stretch = 0; (stretch + 1) * step <= dataset.subject.length; stretch++) {
      const row = stretch * step + Math.floor(((stretch * GOLDEN_RATIO) % 1) * step);
      if (subjectIds[dataset.subject[row]] === this.id && picked?.[row] !== 0) rows.push(row);
    }
    return Uint32Array.from(rows);
  }

  /** As `SeriesPart.total`. */
  total(): number | undefined {
    const { depth, measures } = this.source.dataset;
    return depth && this.values === measures[0].values ? this.grouping.totalOf(this.id, depth, this.values) : undefined;
  }
}
