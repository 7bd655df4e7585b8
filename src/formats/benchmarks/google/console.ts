import { nanosecondsIn } from '../../../protocol';
import type { FileFormat } from '../../shared/format';
import { parseNumber } from '../../shared/localeNumber';
import { bareLine } from '../../shared/logLine';
import { noteCutOff, noteUnreadable } from '../../shared/resultProblems';
import type { RunBuilder } from '../../shared/runBuilder';
import { type Counter, countersIn, countersUnder } from './consoleCounters';
import { CPU_TIME, GoogleResults, REAL_TIME, type ResultRow } from './results';

const HEADER = /^Benchmark\s+Time\s+CPU\s+Iterations\b(.*)/i;
const TIME = String.raw`(\d[\d.,]*(?:e[+-]?\d+)?)\s+([nuµμm]?s)(?=\s|$)`;
const TIMES = new RegExp(String.raw`\s${TIME}(?:\s+${TIME}(?:\s+(\d[\d,.]*)(?=\s|$))?)?`);
const FAILURE = /\s(ERROR OCCURRED|SKIPPED): '/;
interface TimesLine {
  name: string;
  times: number[];
  /** NaN in a row that was cut after a time, as results pasted into a review often are. */
  iterations: number;
  rest: string;
}

function isBenchmarkName(name: string): boolean {
  return /^[^\s/_<]*[/_<]/.test(name) && !/[:=]$/.test(name) && (!/\s/.test(name) || name.includes('<'));
}

function timesLine(text: string): TimesLine | undefined {
  const match = TIMES.exec(text);
  if (!match || /^\d[\d.,]*(\s|$)/.test(text)) return undefined;
  const [whole, real, realUnit, cpu, cpuUnit, iterations = ''] = match;
  const inNs = (digits: string, unit: string): number => parseNumber(digits, 'either') * (nanosecondsIn(unit) ?? NaN);
  const name = text.slice(0, match.index).trimEnd();
  const rest = text.slice(match.index + whole.length);
  // Without an iteration count, only its name tells a result from a log line such as "took 12 ms".
  if (!iterations && (!isBenchmarkName(name) || /^\s*\w/.test(rest))) return undefined;
  const times = cpu ? [inNs(real, realUnit), inNs(cpu, cpuUnit)] : [inNs(real, realUnit)];
  return { name, times, iterations: parseNumber(iterations, 'either'), rest };
}

class ConsoleReader {
  readonly results: GoogleResults;
  /** What follows "Iterations" in the header: the counters' names, with `--benchmark_counters_tabular`. */
  private titles = '';
  private readonly rates = new Set<string>();
  private hasWholeRows = false;

  constructor(private readonly out: RunBuilder) {
    this.results = new GoogleResults(out);
  }

  read(text: string, line: number, ended: boolean): void {
    const header = HEADER.exec(text);
    if (header) {
      this.titles = header[1].replace(' UserCounters...', '');
      return;
    }
    const failure = FAILURE.exec(text);
    if (failure) {
      const name = text.slice(0, failure.index).trimEnd();
      const reason = text.slice(failure.index + failure[0].length).replace(/'$/, '');
      return failure[1] === 'SKIPPED' ? this.results.skip(name, reason, line) : this.results.fail(name, reason, line);
    }
    const found = timesLine(text);
    if (found && found.iterations >= 0) this.hasWholeRows = true;
    else if (!ended && this.hasWholeRows && startsLikeRow(text)) return noteCutOff(this.out, line);
    if (!found) return this.hasWholeRows && isGarbledRow(text) ? noteUnreadable(this.out, line) : undefined;
    const { name, times, iterations, rest } = found;
    if (times.some(Number.isNaN)) return noteUnreadable(this.out, line);
    const row = { name, line, iterations, metrics: [REAL_TIME, CPU_TIME].slice(0, times.length), values: times };
    this.addCounters(row, this.titles ? countersUnder(this.titles, rest) : countersIn(rest), ended);
    this.results.add(row);
  }

  private addCounters(row: ResultRow, counters: Counter[], ended: boolean): void {
    for (const { name, value, better } of counters) {
      if (better === 'higher') this.rates.add(name);
      else if (!ended && this.rates.has(name)) return noteCutOff(this.out, row.line);
      row.metrics.push(this.results.counter(name, better));
      row.values.push(value);
    }
  }
}

function isGarbledRow(text: string): boolean {
  const [name, ...rest] = text.split(/\s+/, 6);
  return isBenchmarkName(name) && /^[num]?s$/.test(rest[1]) && /^[num]?s$/.test(rest[3]);
}

function startsLikeRow(text: string): boolean {
  const [name, ...rest] = text.split(/\s+/);
  return (
    isBenchmarkName(name) && !/_(cv|BigO|RMS)$/.test(name) && rest.every((word) => /^([\d.,]+|[num]?s?)$/.test(word))
  );
}

export const googleConsole: FileFormat = {
  id: 'gbench-console',
  title: 'Google Benchmark console output',

  sniff({ text, lines }) {
    if (!/\d\s+[nuµμm]?s\s|Iterations/i.test(`${text}\n`)) return 0;
    const texts = lines.map(bareLine).filter(Boolean);
    if (texts.some((text) => HEADER.test(text))) return 3;
    const rows = texts.slice(0, 200).flatMap((text) => timesLine(text) ?? []);
    const isWhole = ({ name, iterations }: TimesLine): boolean =>
      iterations > 0 && (!name.includes(' ') || isBenchmarkName(name));
    return rows.some(isWhole) || rows.length > Math.min(texts.length, 200) / 2 ? 2 : 0;
  },

  async read(input, out) {
    const reader = new ConsoleReader(out);
    await input.forEachLine((text, line, ended) => reader.read(bareLine(text), line, ended));
    reader.results.finish();
  },
};
