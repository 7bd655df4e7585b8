// The one place where begins, ends and whole calls become a call tree with self times.
import { type Dataset, DURATION, groupRows, SELF } from '../../../model';
import type { LoadFilter } from '../../../protocol';
import type { RowTable } from '../rowTable';
import type { RunBuilder } from '../runBuilder';
import { CallRows } from './callRows';
import { CallStack } from './callStack';
import { nestByTime } from './nesting';
import { reordered } from './rowOrder';

export interface CallOptions {
  filter?: LoadFilter;
  /** A generous guess: room that is never written costs no memory, and growing costs a copy. */
  expectedCalls?: number;
  /** The format has no start times; pass 0 for them. */
  untimed?: boolean;
  /** Spans that are not bound to a thread's stack: they keep their order of arrival and have no self time. */
  async?: boolean;
}

export class CallBuilder {
  private readonly rows: CallRows;
  private readonly stacks: (CallStack | undefined)[] = [];
  private strayEnds = 0;

  constructor(
    private readonly out: RunBuilder,
    private readonly options: CallOptions = {},
  ) {
    const filter = options.untimed ? undefined : options.filter;
    this.rows = new CallRows(options.expectedCalls ?? 0, out.memoryBudget, filter);
  }

  /** Of a lane from `RunBuilder.lane`. Lanes may take turns in any way. Times are whole ns on any one clock. */
  stack(lane: number): CallStack {
    return (this.stacks[lane] ??= new CallStack(this.rows, lane));
  }

  /** Counts an end that had no begin. */
  strayEnd(): void {
    this.strayEnds++;
  }

  /** Before any call: the time that the load filter counts from, in place of the first call's start. */
  startAt(time: number): void {
    this.rows.startAt(time);
  }

  /** The first start on the reader's clock; Infinity without calls. */
  get earliest(): number {
    return this.rows.earliest;
  }

  /** Adds the calls to the run. `origin` becomes time 0; see `startTogether` for a run that has more than these calls. */
  finish(origin = this.earliest): void {
    const { rows, out, options } = this;
    let unfinished = 0;
    for (const stack of this.stacks) {
      stack?.abandonAll();
      unfinished += stack?.unfinished ?? 0;
    }
    const overlapping = options.async ? 0 : this.arrange();
    const used = <T extends Uint32Array | Float64Array>(column: T): T => column.subarray(0, rows.length) as T;
    const dataset: Dataset = {
      grain: 'call',
      subject: used(rows.subject),
      lane: used(rows.lane),
      depth: used(rows.depth),
      at: options.untimed ? undefined : shifted(used(rows.at), origin),
      measures: [{ ...DURATION, values: used(rows.duration) }],
      reported: [],
    };
    if (!options.async) dataset.measures.push({ ...SELF, values: used(rows.self) });
    out.addDataset(dataset);

    const counts = { unfinished, 'stray-ends': this.strayEnds, overlapping, 'not-loaded': rows.filteredOut };
    for (const [code, count] of Object.entries(counts)) {
      const { severity, message } = PROBLEMS[code as keyof typeof counts];
      if (count > 0) out.problem(code, severity, message, undefined, count);
    }
  }

  /** Brings each lane's rows together, in depth-first order. Returns how many calls overlap others. */
  private arrange(): number {
    const { rows, stacks } = this;
    const lanes = rows.lane.subarray(0, rows.length);
    if (!stacks.some((stack) => stack?.needsNesting) && standTogether(lanes, stacks.length)) return 0;
    const { order, starts } = groupRows(lanes, stacks.length);
    let overlapping = 0;
    stacks.forEach((stack, lane) => {
      if (stack?.needsNesting) overlapping += nestByTime(order.subarray(starts[lane], starts[lane + 1]), rows);
    });
    // Each column moves into the memory that the one before it left.
    const { at, duration, self, subject, depth, lane } = rows;
    rows.at = reordered(at, order, new Float64Array(rows.length));
    rows.duration = reordered(duration, order, at);
    rows.self = reordered(self, order, duration);
    rows.subject = reordered(subject, order, lane);
    rows.depth = reordered(depth, order, subject);
    rows.lane = depth;
    for (let id = 0; id < stacks.length; id++) rows.lane.fill(id, starts[id], starts[id + 1]);
    return overlapping;
  }
}

const PROBLEMS = {
  unfinished: {
    severity: 'loss',
    message: '{n} {call has|calls have} no end and {is|are} left out; the calls inside still count.',
  },
  'stray-ends': { severity: 'info', message: '{n} {end has|ends have} no begin and {is|are} left out.' },
  overlapping: {
    severity: 'info',
    message:
      '{n} {call overlaps|calls overlap} another on the same thread without nesting. ' +
      'Such a call keeps its duration, but has no caller or callee.',
  },
  'not-loaded': { severity: 'loss', message: '{n} {call starts|calls start} outside the time range that was loaded.' },
} as const;

/** Finishes the calls and counter tables of one clock, so that the earliest of them all is at time 0. */
export function startTogether(builders: CallBuilder[], counters: RowTable[] = []): void {
  const times = counters.map(({ at, length }) => at.subarray(0, length));
  const firsts = [...builders.map(({ earliest }) => earliest), ...times.map(smallest)];
  const origin = smallest(Float64Array.from(firsts));
  for (const builder of builders) builder.finish(origin);
  for (const at of times) shifted(at, origin);
}

function smallest(values: Float64Array): number {
  return values.reduce((least, value) => Math.min(least, value), Infinity);
}

function shifted(at: Float64Array, origin: number): Float64Array {
  if (origin !== 0) for (let row = 0; row < at.length; row++) at[row] -= origin;
  return at;
}

function standTogether(lanes: Uint32Array, laneCount: number): boolean {
  const left = new Uint8Array(laneCount);
  for (let row = 1; row < lanes.length; row++) {
    if (lanes[row] === lanes[row - 1]) continue;
    if (left[lanes[row]]) return false;
    left[lanes[row - 1]] = 1;
  }
  return true;
}
