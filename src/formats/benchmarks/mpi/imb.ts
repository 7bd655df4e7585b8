import { TIME } from '../../../model';
import type { StatId } from '../../../protocol';
import type { FileFormat } from '../../shared/format';
import { scaledMetric, timeScale } from '../../shared/resultUnits';
import {
  averageDefinition,
  BANDWIDTH,
  type FigureColumn,
  MESSAGE_RATE,
  metricName,
  OVERLAP,
  ReportedRows,
} from './reportedRows';

const TITLE = /^\s*#\s*Benchmarking\s+(\S+)/i;
const PROCESSES = /^\s*#\s*(?:#processes\s*=\s*(\d+)|\(\s*(\d+) groups of\s+(\d+) process)/i;
const NO_RESULT = /^\s*\d+\s+(out-of-mem|time-out|int-overflow)/i;
const TIME_FIGURES = new Map<string, StatId>([
  ['t', 'mean'],
  ['t_avg', 'mean'],
  ['t_ovrl', 'mean'],
  ['t_min', 'min'],
  ['t_max', 'max'],
]);

const isHeader = (text: string): boolean => /#repetitions\s/i.test(text) && /\[usec\]|\/sec/i.test(text);

function columnOf(title: string, index: number): FigureColumn | [] {
  const [name, unit = ''] = title.split(/[[\]]/);
  if (name === 'mbytes/sec') return { index, metric: BANDWIDTH, figure: 'mean', scale: 1 };
  if (name === 'msg/sec') return { index, metric: MESSAGE_RATE, figure: 'mean', scale: 1 };
  if (name === 'overlap') return { index, metric: OVERLAP, figure: 'mean', scale: 1 };
  const scale = timeScale(unit);
  if (scale === undefined) return [];
  const figure = TIME_FIGURES.get(name);
  return figure
    ? { index, metric: TIME, figure, scale }
    : { index, figure: 'mean', ...scaledMetric(metricName(name), unit) };
}

export const imb: FileFormat = {
  id: 'imb',
  title: 'Intel MPI Benchmarks',
  sniff: ({ text, lines }) => (/#repetitions/i.test(text) && lines.some(isHeader) ? 3 : 0),

  async read(input, out) {
    const rows = new ReportedRows(out);
    let name = 'IMB';
    let settings: Record<string, string | undefined> = {};
    let titles: string[] = [];
    let columns: FigureColumn[] = [];
    await input.forEachLine((text, line, ended) => {
      if (isHeader(text)) {
        titles = text.trim().toLowerCase().split(/\s+/);
        columns = titles.flatMap(columnOf);
      } else if (/^\s*#/.test(text)) {
        const title = TITLE.exec(text)?.[1];
        if (title) [name, titles, settings] = [title, [], { procs: undefined, groups: undefined, mode: undefined }];
        const processes = PROCESSES.exec(text);
        if (processes) settings = { ...settings, procs: processes[1] ?? processes[3], groups: processes[2] };
        settings = { ...settings, mode: /^\s*#\s*MODE: (\S+)/.exec(text)?.[1].toLowerCase() ?? settings.mode };
      } else if (titles.length > 0) {
        const reason = NO_RESULT.exec(text)?.[1];
        if (reason)
          return out.problem(`imb-${reason}`, 'loss', `{n} {size has|sizes have} no result: ${reason}.`, line);
        const cells = rows.cellsOf(text, titles.length, line, ended);
        if (!cells) return;
        const [size, group] = ['#bytes', 'group'].map((title) => cells[titles.indexOf(title)]);
        rows.add({
          name,
          size,
          settings: { ...settings, group },
          line,
          cells,
          columns,
          definition: averageDefinition(columns),
        });
      }
    });
    rows.finish();
  },
};
