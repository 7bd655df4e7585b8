import { TIME } from '../../../model';
import type { StatId } from '../../../protocol';
import { columnKey } from '../../shared/delimited';
import type { FileFormat } from '../../shared/format';
import { type FigureColumn, numberIn, OVERLAP, type ReportedRow, ReportedRows } from './reportedRows';

const HEADER = /^\s*#\s*\[(Procs|Parameter)\]\s.*\[[TC]Runs\]/i;
const SETTING = /^\s*#\s*(Benchmark|Time scale|Variable parameter):\s*(\S+)/i;

/** The first of the titles that a report has gives the figure. */
const TIME_COLUMNS: [titles: string[], metric: string, StatId][] = [
  [['mean', 'total'], 'time', 'mean'],
  [['min'], 'time', 'min'],
  [['max'], 'time', 'max'],
  [['fruns', 'cruns'], 'time', 'count'],
  [['init'], 'init', 'mean'],
  [['wait'], 'wait', 'mean'],
  [['blockingtime'], 'blocking_time', 'mean'],
];

function columnsOf(keys: string[], scale: number): FigureColumn[] {
  const columns = TIME_COLUMNS.map(([titles, metric, figure]) => ({
    index: keys.indexOf(titles.find((title) => keys.includes(title)) ?? titles[0]),
    metric: { ...TIME, metric },
    figure,
    scale: figure === 'count' ? 1 : scale,
  }));
  const overlap: FigureColumn = { index: keys.indexOf('overlap'), metric: OVERLAP, figure: 'mean', scale: 100 };
  return [...columns, overlap].filter(({ index }) => index >= 0);
}

function rowOf(keys: string[], cells: string[], settings: Map<string, string>, line: number): ReportedRow {
  const cell = (key: string): string | undefined => cells[keys.indexOf(key)];
  // A per-process file names no time scale, but seconds have six decimals and microseconds two.
  const hasSixDecimals = /[.,]\d{6}$/.test(cell('mean') ?? cell('total') ?? '');
  const inSeconds = settings.has('timescale') ? /^sec/i.test(settings.get('timescale') ?? '') : hasSixDecimals;
  const variesProcesses = /^commsize/i.test(settings.get('variableparameter') ?? '');
  const rank = cell('rank') ?? cell('proc');
  const unit = inSeconds ? 's' : 'µs';
  return {
    name: settings.get('benchmark') ?? 'mpiperf',
    size: cell('count') ?? (variesProcesses ? undefined : cell('parameter')),
    settings: { procs: variesProcesses ? cell('parameter') : cell('procs') },
    qualifiers: [rank ? `rank=${rank}` : '', cell('comptime') ? `compute=${cell('comptime')}` : ''],
    line,
    cells,
    columns: columnsOf(keys, inSeconds ? 1e9 : 1e3),
    definition: numberIn(cell('fruns')) < numberIn(cell('cruns')) ? 'after trimming 25%' : 'not trimmed',
    help:
      numberIn(cell('err')) > 0
        ? `Reported 95% interval of the mean: ${cell('cilb')} to ${cell('ciub')} ${unit}; standard error ${cell('stderr')} ${unit}, RSE ${cell('rse')}.`
        : undefined,
  };
}

export const mpiperf: FileFormat = {
  id: 'mpiperf',
  title: 'mpiperf report',
  sniff: ({ text, lines }) =>
    /^# mpiperf \S+ report/m.test(text) || (/Runs\]/i.test(text) && lines.some((line) => HEADER.test(line))) ? 3 : 0,

  async read(input, out) {
    const rows = new ReportedRows(out);
    const settings = new Map<string, string>();
    let keys: string[] = [];
    await input.forEachLine((text, line, ended) => {
      const [, setting, value] = SETTING.exec(text) ?? [];
      if (setting) settings.set(columnKey(setting), value);
      else if (HEADER.test(text)) keys = text.split('[').slice(1).map(columnKey);
      const cells = keys.length > 0 ? rows.cellsOf(text, keys.length, line, ended) : undefined;
      if (!cells) return;
      if (numberIn(cells[keys.indexOf('cruns')]) !== 0) return rows.add(rowOf(keys, cells, settings, line));
      out.problem('no-valid-run', 'loss', '{n} {row has|rows have} no valid run and {is|are} left out.', line);
    });
    rows.finish();
  },
};
