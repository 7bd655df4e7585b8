// hyperfine's outputs that hold only its summary: the CSV export, and what it prints.
import { nanosecondsIn } from '../../protocol';
import { findTable } from '../shared/delimited';
import type { FileFormat } from '../shared/format';
import { parseNumber } from '../shared/localeNumber';
import { bareLine } from '../shared/logLine';
import { noteUnreadable, notThisFormat } from '../shared/resultProblems';
import { type Command, commandSubjects, markFailed, reportSeconds } from './hyperfineCommands';

const isHeader = (keys: string[]): boolean =>
  ['command', 'mean', 'stddev', 'median', 'user', 'system'].every((key) => keys.includes(key));

export const hyperfineCsv: FileFormat = {
  id: 'hyperfine-csv',
  title: 'hyperfine CSV',
  sniff: (head) => (findTable(head, isHeader) ? 3 : 0),

  async read(input, out) {
    const table = findTable(input.head, isHeader);
    if (!table) throw notThisFormat('header with command, mean, stddev, median, user and system');
    const parameters = table.header.flatMap((title, column) =>
      /^parameter_/i.test(title) ? { key: title.slice(10), column } : [],
    );
    const commands: (Command & { cells: string[] })[] = [];
    let sumOfMeans = 0;
    await table.forEachRow(input, (cells, line) => {
      const name = cells[table.column('command')];
      if (cells.length === 1) return;
      const mean = table.number(cells, table.column('mean'), line);
      if (cells.length !== table.header.length || Number.isNaN(mean)) return noteUnreadable(out, line);
      if (/^(total|sum)\b/i.test(name) && commands.length > 1 && Math.abs(mean / sumOfMeans - 1) < 1e-4) {
        return out.problem('total-row', 'info', 'A row of totals is left out.', line);
      }
      sumOfMeans += mean;
      commands.push({
        name,
        origin: parameters.map(({ key, column }) => `${key}=${cells[column]}`).join(','),
        line,
        cells,
      });
    });
    commandSubjects(out, commands).forEach((subject, i) => {
      const { cells, line } = commands[i];
      const seconds = (key: string): number => table.number(cells, table.column(key), line);
      // A single run is exported with a deviation of 0.
      reportSeconds(out, subject, (key) => (key === 'stddev' ? seconds(key) || NaN : seconds(key)));
    });
  },
};

const TIMES = /(?<![\d.,])(\d[\d.,]*) +([nµμum]?s)\b/g;

export const hyperfineText: FileFormat = {
  id: 'hyperfine-text',
  title: 'hyperfine console output',
  sniff: ({ text }) =>
    /Benchmark\s#?\d+:\s/.test(text) && /Time\s\((mean|abs)\s[^\n]{0,80}\[User:/.test(text) ? 3 : 0,

  async read(input, out) {
    const invocations: (Command & { seconds: Map<string, number>; count: number; failed?: boolean })[][] = [];
    await input.forEachLine((raw, line) => {
      const text = bareLine(raw);
      const [, ordinal, name] = /^Benchmark #?(\d+): (.*)/.exec(text) ?? [];
      if (ordinal === '1' || (ordinal && invocations.length === 0)) invocations.push([]);
      if (ordinal) return void invocations.at(-1)?.push({ name, origin: '', line, seconds: new Map(), count: NaN });
      const command = invocations.at(-1)?.at(-1);
      if (!command) return;
      const take = (...keys: string[]): void => {
        const times = [...text.matchAll(TIMES)].map(
          ([, digits, unit]) => (parseNumber(digits, 'either') * (nanosecondsIn(unit) ?? NaN)) / 1e9,
        );
        keys.forEach((key, i) => command.seconds.set(key, times[i]));
      };
      if (text.startsWith('Time (mean')) take('mean', 'stddev', 'user', 'system');
      else if (text.startsWith('Time (abs')) {
        take('mean', 'user', 'system');
        command.count = 1;
      } else if (text.startsWith('Range (min')) {
        take('min', 'max');
        command.count = Number(/ (\d+) runs/.exec(text)?.[1]);
      } else if (text.startsWith('Warning: Ignoring non-zero exit code')) command.failed = true;
    });
    for (const commands of invocations) {
      commandSubjects(out, commands).forEach((subject, i) => {
        const { seconds, count, line, failed } = commands[i];
        if (!Number.isFinite(seconds.get('mean'))) return noteUnreadable(out, line);
        reportSeconds(out, subject, (key) => seconds.get(key) ?? NaN, false, count);
        if (failed) markFailed(out, subject, 'failed in some runs', line);
      });
    }
  },
};
