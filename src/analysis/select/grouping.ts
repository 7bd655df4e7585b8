import { groupRows, type RowGroups } from '../../model';
import type { GroupedColumn } from './groupedColumn';
import type { ScopedDataset } from './series';
import { callTotals } from './totals';

/** The rows in scope of one dataset, by subject. Each thing is worked out for all subjects, when first asked for. */
export class Grouping {
  private rowGroups?: RowGroups;
  private totals?: Float64Array;

  constructor(
    private readonly source: ScopedDataset,
    private readonly subjectCount: number,
  ) {}

  /** Ascending. */
  rowsOf(id: number): Uint32Array {
    const { dataset, subjectIds, picked } = this.source;
    const { order, starts } = (this.rowGroups ??= groupRows(dataset.subject, this.subjectCount, subjectIds, picked));
    return order.subarray(starts[id], starts[id + 1]);
  }

  /** The sum of a subject's durations, with recursion counted once. */
  totalOf(id: number, depth: Uint32Array, durations: Float64Array): number {
    return (this.totals ??= callTotals(this.source, depth, durations, this.subjectCount))[id];
  }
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

  /** As `SeriesPart.total`. */
  total(): number | undefined {
    const { depth, measures } = this.source.dataset;
    return depth && this.values === measures[0].values ? this.grouping.totalOf(this.id, depth, this.values) : undefined;
  }
}
