// Raw timings, one row per size, rank and run. A run of a collective lasts as long as its slowest rank.
import { TIME } from '../../../model';
import { UserError } from '../../../protocol';
import { columnKey, type DelimitedTable, findTable } from '../../shared/delimited';
import type { FileFormat } from '../../shared/format';
import type { Head } from '../../shared/head';
import { isMissing, isNumber } from '../../shared/localeNumber';
import { noteCutOff, notThisFormat, noteUnreadable } from '../../shared/resultProblems';
import { timeScale } from '../../shared/resultUnits';
import type { RowTable } from '../../shared/rowTable';
import type { RunBuilder } from '../../shared/runBuilder';
import { type RowSink, scanTable } from '../tableScanner';

/** `time` is in seconds, as MPI_Wtime gives it; `time_us` or `Time (ms)` say otherwise. */
function scaleOf(key: string): number | undefined {
  return key === 'time' ? 1e9 : key.startsWith('time') ? timeScale(key.slice('time'.length)) : undefined;
}

function tableOf(head: Head): DelimitedTable | undefined {
  return findTable(head, (keys) => keys.includes('rank') && keys.includes('run') && keys.some(scaleOf));
}

/** The rows of one benchmark at one size. */
interface Group {
  subject: number;
  ticks: Map<number | string, number>;
  lanes: Set<number>;
}

interface Target {
  group: Group;
  lane: number;
}

class RankRows implements RowSink<Target> {
  readonly layout: RowSink<Target>['layout'];
  private readonly columns: Record<'name' | 'size' | 'procs' | 'rank' | 'run' | 'time', number>;
  /** The line of a row of units under the header. */
  private readonly unitsLine?: number;
  private readonly scale: number;
  private readonly rows: RowTable;
  private readonly groups = new Map<number, Group>();
  private readonly rowsOfTick: number[] = [];

  constructor(
    private readonly table: DelimitedTable,
    private readonly out: RunBuilder,
  ) {
    const { name, size, procs, rank, run, time } = (this.columns = {
      name: table.column('name', 'benchmark', 'operation', 'op', 'collective'),
      size: table.column('size', 'bytes', 'count'),
      procs: table.column('procs', 'nprocs', 'processes'),
      rank: table.column('rank'),
      run: table.column('run'),
      time: table.keys.findIndex(scaleOf),
    });
    const identifying = [name, size, procs, rank].filter((column) => column >= 0);
    this.layout = { width: table.header.length, identifying, numbers: [run, time], counters: [] };
    const unitBelow = timeScale(columnKey(table.sample[0]?.[time] ?? ''));
    this.unitsLine = unitBelow && table.headerLine + 1;
    this.scale = unitBelow ?? scaleOf(table.keys[time]) ?? NaN;
    this.rows = out.rows({ grain: 'trial', metric: TIME, columns: ['lane', 'tick'], acrossLanes: 'max' });
  }

  add(cells: string[], line: number, ended: boolean): Target | undefined {
    const { table, out, columns } = this;
    const { width } = this.layout;
    const time = cells[columns.time] ?? '';
    if (line === this.unitsLine || cells[0].startsWith('#') || (cells.length < 2 && ended)) return undefined;
    if (!ended && (cells.length < width || !time || table.endsMidNumber(cells))) return void noteCutOff(out, line);
    const value = table.number(cells, columns.time, line);
    const isRow =
      isNumber(cells[columns.rank] ?? '') && cells[columns.run] && !cells[width] && !/^total$/i.test(cells[0]);
    if (!isRow || !(Number.isFinite(value) || isMissing(time))) return void noteUnreadable(out, line);

    const spelled = (column: number): number | string =>
      isNumber(cells[column] ?? '') ? table.number(cells, column, line) : (cells[column] ?? '');
    const param = `${spelled(columns.size)}${columns.procs < 0 ? '' : ` procs=${spelled(columns.procs)}`}`.trim();
    const subject = out.subject(cells[columns.name] || 'time', param);
    const group = this.groups.get(subject) ?? { subject, ticks: new Map(), lanes: new Set() };
    this.groups.set(subject, group);
    const id = String(spelled(columns.rank));
    const lane = out.lane({ kind: 'rank', name: `rank ${id}`, id });
    group.lanes.add(lane);
    this.addTime({ group, lane }, spelled(columns.run), value, line);
    return { group, lane };
  }

  store(target: Target, values: Float64Array, line: number): void {
    if (Number.isNaN(values[0])) noteUnreadable(this.out, line);
    else this.addTime(target, values[0], values[1], line);
  }

  finish(): void {
    markIncompleteRuns([...this.groups.values()], this.rowsOfTick, this.rows, this.out);
  }

  private addTime({ group, lane }: Target, run: number | string, time: number, line: number): void {
    if (Number.isNaN(time)) return;
    const { rows, rowsOfTick } = this;
    let tick = group.ticks.get(run);
    if (tick === undefined) group.ticks.set(run, (tick = rowsOfTick.push(0) - 1));
    rowsOfTick[tick]++;
    const row = rows.add(group.subject, time * this.scale);
    rows.lane[row] = lane;
    rows.tick[row] = tick;
    this.out.foundAt(group.subject, line);
  }
}

export const rankTimings: FileFormat = {
  id: 'mpi-raw',
  title: 'Per-rank MPI timings',
  sniff: (head) => (tableOf(head) ? 3 : 0),

  async read(input, out) {
    const table = tableOf(input.head);
    if (!table) throw notThisFormat('header with rank, run and time');
    const rows = new RankRows(table, out);
    await scanTable(input, table, rows);
    rows.finish();
  },
};

/** A run that lacks a rank may lack its slowest. A row with no value for that rank keeps it out of the maximum. */
function markIncompleteRuns(groups: Group[], rowsOfTick: number[], rows: RowTable, out: RunBuilder): void {
  const incomplete = new Map<number, { group: Group; present: Set<number> }>();
  for (const group of groups) {
    for (const [run, tick] of group.ticks) {
      if (rowsOfTick[tick] < group.lanes.size) incomplete.set(tick, { group, present: new Set() });
      if (rowsOfTick[tick] <= group.lanes.size) continue;
      const { param } = out.subjects[group.subject];
      throw new UserError(
        `Run ${run}${param && ` of size ${param}`} has more rows than there are ranks, so it is unclear which belong ` +
          'together. Number the runs apart, or tell the measurements apart in a column called name.',
      );
    }
  }
  if (incomplete.size === 0) return;
  for (let row = 0; row < rows.length; row++) incomplete.get(rows.tick[row])?.present.add(rows.lane[row]);
  for (const [tick, { group, present }] of incomplete) {
    const row = rows.add(group.subject, NaN);
    rows.tick[row] = tick;
    for (const lane of group.lanes) {
      rows.lane[row] = lane;
      if (!present.has(lane)) break;
    }
  }
  const message = '{n} {run lacks|runs lack} the time of some rank, and {is|are} left out of the slowest-rank figures.';
  out.problem('rank-missing', 'loss', message, undefined, incomplete.size);
}
