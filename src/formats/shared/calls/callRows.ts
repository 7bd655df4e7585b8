import type { LoadFilter } from '../../../protocol';
import { checkMemory } from '../limits';
import { grown } from '../rowTable';

/** The columns, and what sorting and selecting them takes. */
const BYTES_PER_CALL = 48;
const MOST_CALLS_EXPECTED = 2 ** 27;

/** The columns of calls while they are collected, in the order of their arrival. */
export class CallRows {
  length = 0;
  subject = new Uint32Array(0);
  lane = new Uint32Array(0);
  depth = new Uint32Array(0);
  at = new Float64Array(0);
  duration = new Float64Array(0);
  self = new Float64Array(0);
  /** The first start seen, whether or not its call was kept. */
  earliest = Infinity;
  /** How many calls the load filter left out. */
  filteredOut = 0;
  /** The load filter's range, on the reader's clock once the first call has set it. */
  from = -Infinity;
  to = Infinity;

  constructor(
    expected: number,
    private readonly memoryBudget: number,
    private readonly filter: LoadFilter = {},
  ) {
    this.resize(Math.max(64, Math.min(expected, MOST_CALLS_EXPECTED)));
  }

  /** The new row, whose other columns the caller fills; −1 when the load filter leaves the call out. */
  add(lane: number, subject: number, start: number): number {
    if (start < this.earliest) this.startAt(start);
    if (start < this.from || start >= this.to) {
      this.filteredOut++;
      return -1;
    }
    const row = this.length;
    if (row === this.subject.length) {
      checkMemory(row + 1, BYTES_PER_CALL, this.memoryBudget);
      this.resize(2 * row);
    }
    this.subject[row] = subject;
    this.lane[row] = lane;
    this.at[row] = start;
    this.length = row + 1;
    return row;
  }

  startAt(start: number): void {
    if (this.earliest === Infinity) {
      this.from = this.filter.from ? start + this.filter.from : -Infinity;
      this.to = start + (this.filter.to ?? Infinity);
    }
    this.earliest = start;
  }

  private resize(wanted: number): void {
    const length = Math.floor(Math.min(wanted, this.memoryBudget / BYTES_PER_CALL));
    for (const name of ['subject', 'lane', 'depth', 'at', 'duration', 'self'] as const) {
      Object.assign(this, { [name]: grown(this[name], length, this.length) });
    }
  }
}
