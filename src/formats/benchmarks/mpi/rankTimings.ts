// Raw timings, one row per size, rank and run. A run of a collective lasts as long as its slowest rank.
import { TIME } from '../../../model';
import { UserError } from '../../../protocol';
import { columnKey, type DelimitedTable, findTable } from '../../shared/delimited';
import type { FileFormat } from '../../shared/format';
import type { Head } from '../../shared/head';
import { isMissing, isNumber } from '../../shared/localeNumber';
import type { RowTable } from '../../shared/rowTable';
import type { RunBuilder } from '../../shared/runBuilder';
import { cutShort, notThisFormat, unreadableRow } from '../faults';
import { timeScale } from '../units';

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
  ticks: Map<string, number>;
  lanes: Set<number>;
}

export const rankTimings: FileFormat = {
  id: 'mpi-raw',
  title: 'Per-rank MPI timings',
  sniff: (head) => (tableOf(head) ? 3 : 0),

  async read(input, out) {
    const table = tableOf(input.head);
    if (!table) throw notThisFormat('header with rank, run and time');
    const [rank, run, time] = [table.column('rank'), table.column('run'), table.keys.findIndex(scaleOf)];
    const name = table.column('name', 'benchmark', 'operation', 'op', 'collective');
    const [size, procs] = [table.column('size', 'bytes', 'count'), table.column('procs', 'nprocs', 'processes')];
    const unitBelow = timeScale(columnKey(table.sample[0]?.[time] ?? ''));
    const scale = unitBelow ?? scaleOf(table.keys[time]) ?? NaN;
    const rows = out.rows({ grain: 'trial', metric: TIME, columns: ['lane', 'tick'], acrossLanes: 'max' });
    const groups = new Map<string, Group>();
    const lanes = new Map<string, number>();
    const rowsOfTick: number[] = [];
    const spelled = (cells: string[], column: number, line: number): string =>
      isNumber(cells[column] ?? '') ? String(table.number(cells, column, line)) : (cells[column] ?? '');
    let previous: { cells: string[]; group: Group } | undefined;

    const groupOf = (cells: string[], line: number): Group => {
      const last = previous?.cells;
      if (previous && last && cells[size] === last[size] && cells[name] === last[name] && cells[procs] === last[procs])
        return previous.group;
      const param = `${spelled(cells, size, line)}${procs < 0 ? '' : ` procs=${spelled(cells, procs, line)}`}`.trim();
      const key = `${cells[name]}\0${param}`;
      const group = groups.get(key) ?? {
        subject: out.subject(cells[name] || 'time', param),
        ticks: new Map(),
        lanes: new Set(),
      };
      groups.set(key, group);
      previous = { cells, group };
      return group;
    };

    await table.forEachRow(input, (cells, line, ended) => {
      if (unitBelow && line === table.headerLine + 1) return;
      if (cells[0].startsWith('#') || (cells.length < 2 && ended)) return;
      if (!ended && (cells.length < table.header.length || !cells[time])) return cutShort(out, line);
      if (Number.isNaN(table.number(cells, rank, line)) || !cells[run] || /^total$/i.test(cells[0]))
        return unreadableRow(out, line);
      if (cells.length > table.header.length && cells[table.header.length]) return unreadableRow(out, line);
      const value = table.number(cells, time, line) * scale;
      if (!Number.isFinite(value)) return isMissing(cells[time] ?? '') ? undefined : unreadableRow(out, line);
      const group = groupOf(cells, line);
      let lane = lanes.get(cells[rank]);
      if (lane === undefined) {
        const id = spelled(cells, rank, line);
        lanes.set(cells[rank], (lane = out.lane({ kind: 'rank', name: `rank ${id}`, id })));
      }
      let tick = group.ticks.get(cells[run]);
      if (tick === undefined) group.ticks.set(cells[run], (tick = rowsOfTick.push(0) - 1));
      group.lanes.add(lane);
      rowsOfTick[tick]++;
      const row = rows.add(group.subject, value);
      rows.lane[row] = lane;
      rows.tick[row] = tick;
      out.foundAt(group.subject, line);
    });
    markIncompleteRuns([...groups.values()], rowsOfTick, rows, out);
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
