import type { Dataset } from '../../../model';
import { RowTable } from '../../shared/rowTable';
import type { Intervals } from './timeline';

/** What sets the rows of one table apart from those of another. */
export interface CountShape {
  unit: string;
  /** The rows are intervals, not whole runs. */
  timed: boolean;
  placed: boolean;
  /** Each row is what `-r` printed for several runs. */
  repeated: boolean;
}

/** Counts of one shape. Rows of one tick stand together, so ticks are kept as stretches of rows. */
export class CountTable {
  readonly rows: RowTable;
  tick = -1;
  private readonly stretchStarts: number[] = [];
  private readonly stretchTicks: number[] = [];

  constructor(
    readonly shape: CountShape,
    expectedRows: number,
    memoryBudget: number,
  ) {
    const metric = { metric: 'value', unit: shape.unit };
    const ownProcess = shape.timed || shape.placed ? undefined : 'row';
    const columns = shape.placed ? (['lane'] as const) : [];
    this.rows = new RowTable(
      { grain: 'interval', metric, columns: [...columns], ownProcess, expectedRows },
      memoryBudget,
    );
  }

  startTick(tick: number): void {
    this.tick = tick;
    this.stretchStarts.push(this.rows.length);
    this.stretchTicks.push(tick);
  }

  /** The row after the last one that shares a stretch with `row`. */
  endOfStretch(row: number): number {
    return this.stretchStarts.find((start) => start > row) ?? this.rows.length;
  }

  /** `stampOfTick` indexes the columns of `intervals`, which has no `at` for whole runs. */
  finish(stampOfTick: readonly number[], { at, elapsed, short }: Partial<Intervals>): Dataset {
    const dataset = this.rows.finish();
    const { length } = this.rows;
    const { stretchStarts, stretchTicks } = this;
    const filled = <T extends Uint8Array | Uint32Array | Float64Array>(column: T, of: (tick: number) => number): T => {
      stretchTicks.forEach((tick, i) => {
        const value = of(tick);
        if (value !== 0) column.fill(value, stretchStarts[i], stretchStarts[i + 1]);
      });
      return column;
    };
    onFirstUse(dataset, 'tick', () => filled(new Uint32Array(length), (tick) => tick));
    if (at) onFirstUse(dataset, 'at', () => filled(new Float64Array(length), (tick) => at[stampOfTick[tick]]));
    if (elapsed) {
      onFirstUse(dataset, 'elapsed', () => filled(new Float64Array(length), (tick) => elapsed[stampOfTick[tick]]));
    }
    if (short !== undefined) dataset.sumOnly = filled(new Uint8Array(length), (tick) => +(stampOfTick[tick] === short));
    return dataset;
  }
}

/** These columns would double the memory of a run, and plain percentiles need none of them. A copy gets them whole. */
function onFirstUse<Key extends keyof Dataset>(dataset: Dataset, key: Key, expand: () => Dataset[Key]): void {
  let column: Dataset[Key] | undefined;
  Object.defineProperty(dataset, key, { enumerable: true, get: () => (column ??= expand()) });
}
