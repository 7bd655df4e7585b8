import type { Dataset, Grain, Metric } from '../../model';
import { checkMemory } from './limits';

type Column = Uint8Array | Uint32Array | Int32Array | Float64Array;

/** A longer copy of the first `used` entries. Pages that are never written cost no memory, so room is cheap. */
export function grown<T extends Column>(column: T, length: number, used = column.length): T {
  const copy = new (column.constructor as new (length: number) => T)(length);
  copy.set(column.subarray(0, used));
  return copy;
}

export type OptionalColumn = 'lane' | 'at' | 'tick' | 'elapsed' | 'sumOnly';

export interface RowTableShape extends Pick<Dataset, 'acrossLanes' | 'ownProcess'> {
  grain: Grain;
  metric: Metric;
  columns?: OptionalColumn[];
  /** A guess at the number of rows, which saves copying as the table grows. */
  expectedRows?: number;
}

/** Collects the rows of a dataset with one measure. After `add`, write the shape's columns at the row it returns. */
export class RowTable {
  length = 0;
  subject: Uint32Array;
  values: Float64Array;
  lane = new Uint32Array(0);
  at = new Float64Array(0);
  tick = new Uint32Array(0);
  elapsed = new Float64Array(0);
  sumOnly = new Uint8Array(0);

  constructor(
    private readonly shape: RowTableShape,
    private readonly memoryBudget: number,
  ) {
    this.subject = new Uint32Array(0);
    this.values = new Float64Array(0);
    this.resize(Math.max(16, Math.min(Math.ceil(shape.expectedRows ?? 0), 1 << 26)));
  }

  add(subject: number, value: number): number {
    const row = this.length;
    if (row === this.subject.length) {
      checkMemory(row, 48, this.memoryBudget);
      this.resize(row * 2);
    }
    this.subject[row] = subject;
    this.values[row] = value;
    this.length = row + 1;
    return row;
  }

  finish(): Dataset {
    const { grain, metric, columns = [], acrossLanes, ownProcess } = this.shape;
    return {
      grain,
      subject: this.subject.subarray(0, this.length),
      measures: [{ ...metric, values: this.values.subarray(0, this.length) }],
      reported: [],
      acrossLanes,
      ownProcess,
      ...Object.fromEntries(columns.map((name) => [name, this[name].subarray(0, this.length)])),
    };
  }

  private resize(length: number): void {
    for (const name of ['subject', 'values', ...(this.shape.columns ?? [])] as const) {
      Object.assign(this, { [name]: grown(this[name], length, this.length) });
    }
  }
}
