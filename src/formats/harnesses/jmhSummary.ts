// JMH's outputs that hold only scores: its CSV results, and the table that ends a run.
import { findTable } from '../shared/delimited';
import type { FileFormat } from '../shared/format';
import { parseNumber } from '../shared/localeNumber';
import type { RunBuilder } from '../shared/runBuilder';
import { jmhMetric, repeatsPercentile } from './jmhMetric';
import { bareLine } from './logLine';
import { noteUnreadable } from './problems';

const MODES = ['thrpt', 'avgt', 'sample', 'ss'];

interface Score {
  /** `benchmark`, or `benchmark:key` for a secondary metric. */
  label: string;
  params: [key: string, value: string][];
  mode: string;
  count: number;
  score: number;
  unit: string;
}

function addScore(out: RunBuilder, { label, params, mode, count, score, unit }: Score, line: number): void {
  const [, benchmark, key = mode] = /^([^:]*)(?::(.*))?/.exec(label) ?? [];
  if (repeatsPercentile(key)) return;
  if (Number.isNaN(score)) return noteUnreadable(out, line);
  const used = params.filter(([, value]) => value && value !== 'N/A');
  const subject = out.subject(benchmark, used.map((pair) => pair.join('=')).join(','), { leadingMetric: mode });
  out.foundAt(subject, line);
  const { metric, scale } = jmhMetric(key, unit);
  const isSum = /gc\.(count|time)$/.test(key);
  out.report('trial', subject, metric, { count, [isSum ? 'sum' : 'mean']: score * scale }, 'JMH’s score');
}

const isHeader = (keys: string[]): boolean =>
  ['benchmark', 'mode', 'threads', 'samples', 'score', 'unit'].every((key) => keys.includes(key));

export const jmhCsv: FileFormat = {
  id: 'jmh-csv',
  title: 'JMH CSV',
  sniff: (head) => (findTable(head, isHeader) ? 3 : 0),

  async read(input, out) {
    const table = findTable(input.head, isHeader);
    if (!table) return;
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
      const score = {
        label: cell('benchmark'),
        params,
        mode: cell('mode').toLowerCase(),
        count: number('samples'),
        score: number('score'),
        unit: cell('unit'),
      };
      addScore(out, score, line);
    });
  },
};

const HEADER = /^Benchmark\s+((?:\(\S+\)\s+)*)Mode\s+Cnt\s+Score\s+Error\s+Units$/;

export const jmhText: FileFormat = {
  id: 'jmh-text',
  title: 'JMH console output',
  sniff: ({ text, lines }) =>
    text.includes('# JMH version') || lines.some((line) => HEADER.test(bareLine(line))) ? 3 : 0,

  async read(input, out) {
    let keys: string[] | undefined;
    await input.forEachLine((raw, line) => {
      const text = bareLine(raw);
      const header = HEADER.exec(text);
      if (header) return void (keys = header[1].match(/[^\s()]+/g) ?? []);
      const fields = text.split(/\s+/);
      const modeAt = fields.findLastIndex((field) => MODES.includes(field));
      if (!keys || modeAt < 1 || text.startsWith('#')) return;
      // A parameter's value may hold a space, but two stand between columns.
      const wide = text.split(/\s{2,}/).slice(1, keys.length + 1);
      const values = modeAt === keys.length + 1 ? fields.slice(1, modeAt) : wide;
      // The count and the error are left blank for a single value. A score too small to print reads "≈ 10⁻⁵".
      const figures = fields.slice(modeAt + 1, -1);
      if (figures.includes('≈'))
        return out.problem(
          'score-too-small',
          'loss',
          '{n} {score is|scores are} too small for JMH to print, and left out.',
          line,
        );
      const hasCount = figures.length > 1;
      const score = parseNumber(figures[+hasCount] ?? '', 'either');
      const params = keys.map((key, i): [string, string] => [key, values[i]]);
      addScore(
        out,
        {
          label: fields[0],
          params,
          mode: fields[modeAt],
          count: hasCount ? Number(figures[0]) : NaN,
          score,
          unit: fields[fields.length - 1],
        },
        line,
      );
    });
  },
};
