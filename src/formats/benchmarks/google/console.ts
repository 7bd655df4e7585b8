import { type Direction, nanosecondsIn } from '../../../protocol';
import type { FileFormat } from '../../shared/format';
import { parseNumber } from '../../shared/localeNumber';
import type { RunBuilder } from '../../shared/runBuilder';
import { cutShort, unreadableRow } from '../faults';
import { CPU_TIME, GoogleResults, REAL_TIME, type ResultRow } from './results';

const HEADER = /^Benchmark\s+Time\s+CPU\s+Iterations\b(.*)/i;
/** What GitHub Actions, CTest and a quoting mail put before each line. */
const LOG_PREFIX = /^\s*(?:\d{4}-\d\d-\d\dT[\d:.]+Z |\d+: |> )?\s*/;
const TIME = String.raw`(\d[\d.,]*(?:e[+-]?\d+)?)\s+([nuµμm]?s)(?=\s|$)`;
const TIMES = new RegExp(String.raw`\s${TIME}(?:\s+${TIME}(?:\s+(\d[\d,.]*)(?=\s|$))?)?`);
const FAILURE = /\s(ERROR OCCURRED|SKIPPED): '/;
const COUNTER_VALUE = /^(-?(?:\d[\d.,]*(?:e[+-]?\d+)?|inf|nan))(?:([kKMGTPEZY])(i?)|([munpfazy]))?(\/s|s|%)?$/;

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
  const rest = text.slice(match.index + whole.length).trim();
  // Without an iteration count, only its name tells a result from a log line such as "took 12 ms".
  if (!iterations && (!isBenchmarkName(name) || /^[\p{L}\d]/u.test(rest))) return undefined;
  const times = cpu ? [inNs(real, realUnit), inNs(cpu, cpuUnit)] : [inNs(real, realUnit)];
  return { name, times, iterations: parseNumber(iterations, 'either'), rest };
}

/** "56.2Gi/s", "420u", "60.6ns": as the JSON would give it. Undefined for a word of the label. */
function counterValue(name: string, text: string): { value: number; better?: Direction } | undefined {
  const [, digits, large, binary, small, kind] = COUNTER_VALUE.exec(text) ?? [];
  if (!digits) return undefined;
  // Before 1.8.3, multiples of 1024 had no "i".
  const base = binary || name === 'bytes_per_second' ? 1024 : 1000;
  const scale = large ? base ** ('KMGTPEZY'.indexOf(large.toUpperCase()) + 1) : 1;
  const divisor = small ? 1000 ** ('munpfazy'.indexOf(small) + 1) : 1;
  const better = kind === '/s' ? 'higher' : kind === 's' ? 'lower' : undefined;
  return { value: (parseNumber(digits, 'either') * scale) / divisor, better };
}

class ConsoleReader {
  readonly results: GoogleResults;
  /** The counters' names, with `--benchmark_counters_tabular`. */
  private columns: string[] = [];
  private readonly rates = new Set<string>();
  private hasWholeRows = false;

  constructor(private readonly out: RunBuilder) {
    this.results = new GoogleResults(out);
  }

  read(text: string, line: number, ended: boolean): void {
    const header = HEADER.exec(text);
    if (header) {
      this.columns = header[1].split(/\s+/).filter((name) => name && name !== 'UserCounters...');
      return;
    }
    const failure = FAILURE.exec(text);
    if (failure) {
      const name = text.slice(0, failure.index).trimEnd();
      const reason = text
        .slice(failure.index + failure[0].length)
        .trimEnd()
        .replace(/'$/, '');
      return this.results.leaveOut(failure[1] === 'SKIPPED' ? 'skipped' : 'failed', name, reason, line);
    }
    const found = timesLine(text);
    if (found && found.iterations >= 0) this.hasWholeRows = true;
    else if (!ended && this.hasWholeRows && startsLikeRow(text)) return cutShort(this.out, line);
    if (!found) return this.hasWholeRows && isGarbledRow(text) ? unreadableRow(this.out, line) : undefined;
    const { name, times, iterations, rest } = found;
    if (times.some(Number.isNaN)) return unreadableRow(this.out, line);
    const row = { name, line, iterations, metrics: [REAL_TIME, CPU_TIME].slice(0, times.length), values: times };
    this.addCounters(row, rest.split(/\s+/), ended);
    this.results.add(row);
  }

  /** Counters stand before the label, which may hold `=` too. */
  private addCounters(row: ResultRow, words: string[], ended: boolean): void {
    for (const [i, word] of words.entries()) {
      const equals = word.lastIndexOf('=');
      const name = equals > 0 ? word.slice(0, equals) : this.columns[i];
      const counter = name === undefined ? undefined : counterValue(name, word.slice(equals + 1));
      if (!counter) return;
      if (counter.better === 'higher') this.rates.add(name);
      else if (!ended && this.rates.has(name)) return cutShort(this.out, row.line);
      row.metrics.push(this.results.counter(name, counter.better));
      row.values.push(counter.value);
    }
  }
}

function isGarbledRow(text: string): boolean {
  const [name, ...rest] = text.split(/\s+/, 6);
  return isBenchmarkName(name) && /^[num]?s$/.test(rest[1]) && /^[num]?s$/.test(rest[3]);
}

function startsLikeRow(text: string): boolean {
  const [name, ...rest] = text.trimEnd().split(/\s+/);
  return (
    isBenchmarkName(name) && !/_(cv|BigO|RMS)$/.test(name) && rest.every((word) => /^([\d.,]+|[num]?s?)$/.test(word))
  );
}

export const googleConsole: FileFormat = {
  id: 'gbench-console',
  title: 'Google Benchmark console output',

  sniff({ lines }) {
    const texts = lines.filter((line) => line.trim()).map((line) => line.replace(LOG_PREFIX, ''));
    if (texts.some((text) => HEADER.test(text))) return 3;
    const rows = texts.slice(0, 200).flatMap((text) => timesLine(text) ?? []);
    const isWhole = ({ name, iterations }: TimesLine): boolean =>
      iterations > 0 && (!name.includes(' ') || isBenchmarkName(name));
    return rows.some(isWhole) || rows.length > Math.min(texts.length, 200) / 2 ? 2 : 0;
  },

  async read(input, out) {
    const reader = new ConsoleReader(out);
    await input.forEachLine((text, line, ended) => reader.read(text.replace(LOG_PREFIX, ''), line, ended));
    reader.results.finish();
  },
};
