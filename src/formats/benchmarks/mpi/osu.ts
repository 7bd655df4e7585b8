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

const TITLE = /^\s*#\s*(OSU\s.*)/i;
/** The non-blocking barrier's header has no `#`. */
const HEADER = /^\s*(?:#\s*)?((?:Size\s.*|(?:Avg )?Latency\s*|Overall\s*)(?:\(us\)|MB\/s|Messages\/s).*)/i;

function titlesOf(header: string): string[] {
  return header
    .trim()
    .split(/\s{2,}(?![\s(])|\t|(?<=\)|^Size|MB\/s|Iterations|Validation)\s+/i)
    .filter(Boolean);
}

function columnOf(title: string, index: number): FigureColumn | [] {
  const [words, unit = ''] = title.split(/[()]/).map((part) => part.trim());
  if (/MB\/s/i.test(title)) return { index, metric: BANDWIDTH, figure: 'mean', scale: 1 };
  if (/^Messages\/s/i.test(title)) return { index, metric: MESSAGE_RATE, figure: 'mean', scale: 1 };
  if (/^Overlap/i.test(title)) return { index, metric: OVERLAP, figure: 'mean', scale: 1 };
  const scale = timeScale(unit);
  if (scale === undefined) return [];
  const [, prefix = 'avg', rest] = /^(?:(avg|min|max|p\d\d)\s)?(.*)/.exec(words.toLowerCase()) ?? [];
  const figure = (prefix === 'avg' ? 'mean' : prefix) as StatId;
  if (/^(latency|tail lat|overall)/.test(rest)) return { index, metric: TIME, figure, scale };
  return { index, figure, ...scaledMetric(metricName(rest.replace(/^comm/, 'pure comm')), unit) };
}

export const osu: FileFormat = {
  id: 'osu',
  title: 'OSU micro-benchmarks',

  sniff({ text, lines }) {
    if (!/#\s*(OSU|Size)\s/i.test(text) || !lines.some((line) => HEADER.test(line.slice(0, 500)))) return 0;
    return lines.some((line) => TITLE.test(line)) ? 3 : lines.some((line) => /^#\s*Size\s\s/.test(line)) ? 2 : 0;
  },

  async read(input, out) {
    const rows = new ReportedRows(out);
    let name = 'OSU';
    let settings: Record<string, string | undefined> = { type: undefined, pairs: undefined };
    let titles: string[] = [];
    let columns: FigureColumn[] = [];
    await input.forEachLine((text, line, ended) => {
      const title = TITLE.exec(text)?.[1];
      const header = HEADER.exec(text.slice(0, 500))?.[1];
      if (title) {
        name = title
          .trim()
          .replace(/\s+/g, ' ')
          .replace(/ v\d\S*$/, '');
        titles = [];
      } else if (header) {
        titles = titlesOf(header);
        columns = titles.flatMap(columnOf);
      } else if (text.startsWith('#')) {
        const type = /^# Datatype: (\w+)/.exec(text)?.[1] ?? settings.type;
        settings = { type, pairs: /^# \[ pairs: (\d+)/.exec(text)?.[1] ?? settings.pairs };
      } else if (titles.length > 0) {
        const cells = rows.cellsOf(text, titles.length, line, ended);
        if (!cells) return;
        const note = cells.some((cell) => /^fail/i.test(cell)) ? 'The data failed validation.' : undefined;
        if (note)
          out.problem(
            'validation-failed',
            'info',
            '{n} {size|sizes} failed validation; the figures are shown as printed.',
            line,
          );
        const size = /^size/i.test(titles[0]) ? cells[0] : undefined;
        rows.add({ name, size, settings, line, cells, columns, note, definition: averageDefinition(columns) });
      }
    });
    rows.finish();
  },
};
