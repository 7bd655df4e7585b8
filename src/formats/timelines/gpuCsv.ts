// The CSV files of AMD's rocprof and of NVIDIA's `nsys stats`.
import { DURATION, type Lane } from '../../model';
import { type Figures, UserError } from '../../protocol';
import { CallBuilder } from '../shared/calls/callBuilder';
import type { CallStack } from '../shared/calls/callStack';
import { columnKey, type DelimitedTable, findTable } from '../shared/delimited';
import type { FileFormat } from '../shared/format';
import type { Head } from '../shared/head';
import { isNumber } from '../shared/localeNumber';
import type { RunBuilder } from '../shared/runBuilder';
import { gpuColumns, type SummaryColumns, type TraceColumns } from './gpuColumns';
import { Timestamps } from './timestamps';

const FEWEST_TITLES = 4;
const FEWEST_BYTES_PER_ROW = 48;

const tableIn = (head: Head): DelimitedTable | undefined => findTable(head, (keys) => gpuColumns(keys) !== undefined);

export const gpuCsv: FileFormat = {
  id: 'gpu-csv',
  title: 'rocprof or Nsight Systems CSV',

  sniff: (head) => (tableIn(head) ? 3 : 0),

  async read(input, out, { filter }) {
    const table = tableIn(input.head);
    if (!table) throw new UserError('It has no header of a rocprof or Nsight Systems table.', 'pickFormat');
    const calls = new CallBuilder(out, { filter, expectedCalls: Math.ceil(input.source.size / FEWEST_BYTES_PER_ROW) });
    const rows = new GpuRows(table, calls, out);
    await table.forEachRow(input, (cells, line, ended) => rows.read(cells, line, ended));
    calls.finish();
    for (const [subject, { figures }] of rows.summaries) out.report('call', subject, DURATION, figures);
  },
};

class GpuRows {
  readonly summaries = new Map<number, { figures: Figures; columns: SummaryColumns }>();
  /** `nsys stats` prints one table after another. Undefined within one that holds no times. */
  private columns?: TraceColumns | SummaryColumns;
  private width: number;
  private readonly times = new Timestamps();
  private readonly subjects = new Map<string, number>();
  private readonly stacks = new Map<string | undefined, Map<string, CallStack>>();
  private readonly dispatches = new Set<string>();

  constructor(
    private readonly table: DelimitedTable,
    private readonly calls: CallBuilder,
    private readonly out: RunBuilder,
  ) {
    this.columns = gpuColumns(table.keys);
    this.width = table.keys.length;
  }

  read(cells: string[], line: number, ended: boolean): void {
    const { columns, out } = this;
    if (columns && cells.length >= this.width && !cells[this.width] && cells[columns.name] !== '') {
      if (columns.kind === 'trace' ? this.addCall(cells, columns, line) : this.addSummary(cells, columns, line)) return;
    }
    const isText = ended && !cells.some(isNumber);
    if (isText && cells.filter((cell) => /\p{L}{3}/u.test(cell)).length >= FEWEST_TITLES) {
      this.columns = gpuColumns(cells.map(columnKey));
      this.width = cells.length;
    } else if (isText) {
      out.problem('other-lines', 'info', '{n} {line is|lines are} not part of a table and {is|are} skipped.', line);
    } else if (columns) {
      out.problem(
        'bad-rows',
        'loss',
        '{n} {row has|rows have} no name, no time or too few cells, and {is|are} left out.',
        line,
      );
    } else {
      out.problem('other-tables', 'info', '{n} {row is|rows are} in a table without times and {is|are} skipped.', line);
    }
  }

  private addCall(cells: string[], columns: TraceColumns, line: number): boolean {
    const { length, lengthIsEnd, queue, device } = columns;
    const start = this.timestamp(cells, columns.start.index, columns.start.nanoseconds, line);
    const duration = lengthIsEnd
      ? this.timestamp(cells, length.index, length.nanoseconds, line) - start
      : Math.round(this.table.number(cells, length.index, line) * length.nanoseconds);
    if (Number.isNaN(start) || !(duration >= 0)) return false;
    if (columns.dispatch >= 0) {
      const dispatch = `${cells[columns.dispatch]} ${start}`;
      if (this.dispatches.has(dispatch)) return true;
      this.dispatches.add(dispatch);
    }
    const subject = this.subject(cells[columns.name]);
    if (queue < 0 && device < 0 && columns.thread >= 0) {
      this.stack(undefined, cells[columns.thread]).complete(subject, start, duration);
      return true;
    }
    // Work on a GPU may overlap, but one kernel never calls another.
    const stack = this.stack(device < 0 ? '' : cells[device], queue < 0 ? '' : cells[queue]);
    stack.open(subject, start);
    stack.closeAfter(duration);
    return true;
  }

  private timestamp(cells: string[], column: number, nanoseconds: number, line: number): number {
    const text = cells[column];
    const time = this.times.ofDigits(text, nanoseconds);
    if (!Number.isNaN(time)) return time;
    const value = this.table.number(cells, column, line);
    const [, mantissa = text, exponent] = /^(.*)e\+?(\d+)$/i.exec(text) ?? [];
    const digits = mantissa.normalize('NFKC').replace(/\D/g, '');
    // A spreadsheet saves a number that is too long for its column with few digits, and so too coarse to subtract.
    if (exponent && 10 ** (Number(exponent) + 1 - digits.length) * nanoseconds >= 1000) {
      throw new UserError(
        `Line ${line}: the time ${text} has lost its digits, as in a spreadsheet. Open the original file.`,
      );
    }
    if (!(value >= 2 ** 53 && value < 2 ** 64)) return this.times.of(value, nanoseconds);
    const length = String(BigInt(value)).length;
    return this.times.ofDigits(digits.padEnd(length, '0').slice(0, length), nanoseconds);
  }

  private addSummary(cells: string[], columns: SummaryColumns, line: number): boolean {
    const figures: Figures = { count: this.table.number(cells, columns.count, line) };
    for (const [figure, { index, nanoseconds }] of Object.entries(columns.figures)) {
      figures[figure as keyof Figures] = this.table.number(cells, index, line) * nanoseconds;
    }
    if (!Number.isFinite(figures.count) || !Number.isFinite(figures.sum)) return false;
    if (figures.count === 1) delete figures.stddev;
    const subject = this.subject(cells[columns.name]);
    this.out.foundAt(subject, line);
    // One table may list a kernel once for each grid size; another table lists the same calls again.
    const earlier = this.summaries.get(subject);
    if (!earlier) this.summaries.set(subject, { figures, columns });
    else if (earlier.columns === columns) earlier.figures = pooled(earlier.figures, figures);
    return true;
  }

  private subject(name: string): number {
    let subject = this.subjects.get(name);
    if (subject === undefined) this.subjects.set(name, (subject = this.out.subject(name)));
    return subject;
  }

  /** Of a queue on a device or, without a device, of a thread. */
  private stack(device: string | undefined, id: string): CallStack {
    let stacks = this.stacks.get(device);
    if (!stacks) this.stacks.set(device, (stacks = new Map()));
    let stack = stacks.get(id);
    if (!stack) stacks.set(id, (stack = this.calls.stack(this.out.lane(laneOf(device, id)))));
    return stack;
  }
}

function laneOf(device: string | undefined, id: string): Lane {
  if (device === undefined) return { kind: 'thread', name: `thread ${id}`, id };
  const gpu = /^\d*$/.test(device) ? `GPU ${device}`.trim() : device;
  return { kind: 'thread', name: id ? `${gpu} queue ${id}` : gpu };
}

/** Medians and deviations cannot be pooled. */
function pooled(a: Figures, b: Figures): Figures {
  const count = (a.count ?? NaN) + (b.count ?? NaN);
  const sum = (a.sum ?? NaN) + (b.sum ?? NaN);
  return {
    count,
    sum,
    mean: sum / count,
    min: Math.min(a.min ?? NaN, b.min ?? NaN),
    max: Math.max(a.max ?? NaN, b.max ?? NaN),
  };
}
