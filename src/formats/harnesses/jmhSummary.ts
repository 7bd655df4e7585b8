// JMH's outputs that hold only scores: its CSV results, and the table that ends a run.
import type { Metric } from '../../model';
import type { Figures } from '../../protocol';
import { findTable } from '../shared/delimited';
import type { FileFormat } from '../shared/format';
import { parseNumber } from '../shared/localeNumber';
import { bareLine } from '../shared/logLine';
import { noteUnreadable, notThisFormat } from '../shared/resultProblems';
import type { RunBuilder } from '../shared/runBuilder';
import { jmhMetric, percentileIn } from './jmhMetric';

const MODES = ['thrpt', 'avgt', 'sample', 'ss'];
/** How many rows of profilers may stand between a score and its percentiles. */
const MOST_SECONDARY_METRICS = 100;

interface Score {
  /** `benchmark`, or `benchmark:key` for a secondary metric. */
  label: string;
  params: [key: string, value: string][];
  mode: string;
  count: number;
  score: number;
  unit: string;
  line: number;
}

/** In `sample` mode, the rows of percentiles join the score above them. */
function reportScores(out: RunBuilder, scores: Score[]): void {
  const results: { subject: number; metric: Metric; figures: Figures }[] = [];
  for (const { label, params, mode, count, score, unit, line } of scores) {
    if (Number.isNaN(score)) {
      noteUnreadable(out, line);
      continue;
    }
    const [, benchmark, key = mode] = /^([^:]*)(?::(.*))?/.exec(label) ?? [];
    const used = params.filter(([, value]) => value && value !== 'N/A');
    const subject = out.subject(benchmark, used.map((pair) => pair.join('=')).join(','), { leadingMetric: mode });
    out.foundAt(subject, line);
    const percentile = percentileIn(key);
    const { metric, scale } = jmhMetric(percentile ? mode : key, unit);
    const figure = percentile ?? (/gc\.(count|time)$/.test(key) ? 'sum' : 'mean');
    const above =
      percentile &&
      results
        .slice(-MOST_SECONDARY_METRICS)
        .findLast((result) => result.subject === subject && result.metric.metric === mode);
    if (above) above.figures[figure] = score * scale;
    else results.push({ subject, metric, figures: { count: percentile ? NaN : count, [figure]: score * scale } });
  }
  for (const { subject, metric, figures } of results) out.report('trial', subject, metric, figures, 'JMH’s score');
}

const isHeader = (keys: string[]): boolean =>
  ['benchmark', 'mode', 'threads', 'samples', 'score', 'unit'].every((key) => keys.includes(key));

export const jmhCsv: FileFormat = {
  id: 'jmh-csv',
  title: 'JMH CSV',
  sniff: (head) => (findTable(head, isHeader) ? 3 : 0),

  async read(input, out) {
    const table = findTable(input.head, isHeader);
    if (!table) throw notThisFormat('header with Benchmark, Mode, Threads, Samples, Score and Unit');
    const scores: Score[] = [];
    const threadCounts = new Set(
      table.sample
        .filter((cells) => MODES.includes(cells[table.column('mode')]))
        .map((cells) => cells[table.column('threads')]),
    );
    await table.forEachRow(input, (cells, line) => {
      if (cells.length === 1) return;
      const cell = (name: string): string => cells[table.column(name)] ?? '';
      const number = (name: string): number => table.number(cells, table.column(name), line);
      if (cells.length !== table.header.length || !cell('unit')) return noteUnreadable(out, line);
      const params = table.header.flatMap((title, i): Score['params'] =>
        /^param: /i.test(title) ? [[title.slice(7), cells[i]]] : [],
      );
      if (threadCounts.size > 1) params.push(['threads', cell('threads')]);
      scores.push({
        label: cell('benchmark'),
        params,
        mode: cell('mode').toLowerCase(),
        count: number('samples'),
        score: number('score'),
        unit: cell('unit'),
        line,
      });
    });
    reportScores(out, scores);
  },
};

const HEADER = /^Benchmark\s+((?:\(\S+\)\s+)*)Mode\s+Cnt\s+Score\s+Error\s+Units$/;

/** Count, score, error and unit. A single value has no count or error, and a terminal may have garbled the ±. */
const FIGURES = /^(?:(\d+) )?(-?\d[\d.,]*) (?:\S{1,3} ?(?:\d[\d.,]*|NaN) )?([^\s\d±]\S*)(?: |$)/;

export const jmhText: FileFormat = {
  id: 'jmh-text',
  title: 'JMH console output',
  sniff: ({ text, lines }) =>
    text.includes('# JMH version') || (/Mode\s+Cnt/.test(text) && lines.some((line) => HEADER.test(bareLine(line))))
      ? 3
      : 0,

  async read(input, out) {
    const scores: Score[] = [];
    let keys: string[] | undefined;
    await input.forEachLine((raw, line) => {
      const text = bareLine(raw);
      const header = HEADER.exec(text);
      if (header) return void (keys = header[1].match(/[^\s()]+/g) ?? []);
      const fields = text.split(/\s+/);
      const modeAt = fields.findLastIndex(
        (field, i) => MODES.includes(field) && /^([-\d≈]|NaN|$)/.test(fields[i + 1] ?? ''),
      );
      if (!keys || modeAt < 1 || text.startsWith('#')) return;
      // A parameter's value may hold a space, but two stand between columns.
      const values = modeAt === keys.length + 1 ? fields.slice(1, modeAt) : text.split(/\s{2,}/).slice(1);
      const figures = fields.slice(modeAt + 1).join(' ');
      if (figures.includes('≈')) {
        const message = '{n} {score is|scores are} too small for JMH to print, and left out.';
        return out.problem('score-too-small', 'loss', message, line);
      }
      const [, count, score = '', unit = ''] = FIGURES.exec(figures) ?? [];
      scores.push({
        label: fields[0],
        params: keys.map((key, i) => [key, values[i]]),
        mode: fields[modeAt],
        count: Number(count),
        score: parseNumber(score, 'either'),
        unit,
        line,
      });
    });
    reportScores(out, scores);
  },
};
