// `go test -bench` output, plain or wrapped by `-json`.
import { directionOf, type Metric } from '../../model';
import type { FileFormat } from '../shared/format';
import type { Input } from '../shared/input';
import { readJson } from '../shared/json';
import { parseNumber } from '../shared/localeNumber';
import { bareLine } from '../shared/logLine';
import { noteCrash, noteFailure, noteUnreadable } from '../shared/resultProblems';
import type { RunBuilder } from '../shared/runBuilder';
import { addRepetitions } from './repetitions';

const NAME = /^Benchmark(?![a-z])/;
const RESULT = /^Benchmark(?![a-z])\S*\s+\d+\s+[-+]?\d[\d.,e+-]*\s+[^\s\d]/;
const JSON_EVENT = /^\{.{0,80}"Action": ?"output"/;
const STANDARD_UNITS = ['ns/op', 'MB/s', 'B/op', 'allocs/op'];

interface Benchmark {
  name: string;
  /** The package. */
  origin: string;
  lines: number[];
  /** By unit: the values of each process, and which process the last of them is. */
  values: Map<string, { byProcess: number[][]; process: number }>;
}

export const goBench: FileFormat = {
  id: 'go-bench',
  title: 'Go benchmark output',

  sniff({ text, lines }) {
    if (!/Benchmark|goarch: /.test(text)) return 0;
    if (lines.some((line) => JSON_EVENT.test(line))) return /ns\/op|"goarch: /.test(text) ? 3 : 0;
    const bare = lines.map(bareLine);
    const results = bare.filter((line) => RESULT.test(line));
    if (results.some((line) => /\/(op|s)\b/.test(line))) return 3;
    return results.length > 0 || (bare.some((line) => line.startsWith('goarch: ')) && /^\s*goos: /m.test(text)) ? 2 : 0;
  },

  async read(input, out) {
    const log = new GoLog(out);
    if (input.head.lines.some((line) => JSON_EVENT.test(line))) await readEvents(input, out, log);
    else await input.forEachLine((text, line, ended) => log.add(text, line, ended));
    log.finish();
  },
};

/** `-json` cuts the output into pieces, even within a line, and mixes those of several packages. */
async function readEvents(input: Input, out: RunBuilder, log: GoLog): Promise<void> {
  const unended = new Map<string, string>();
  for (const event of await readJson(input, out)) {
    const origin = event.get('Package').string ?? '';
    const lines = ((unended.get(origin) ?? '') + (event.get('Output').string ?? '')).split('\n');
    unended.set(origin, lines.pop() ?? '');
    if (origin) log.origin = origin;
    for (const text of lines) log.add(text, event.line, true);
  }
}

class GoLog {
  origin = '';
  private process = 0;
  /** A name whose figures have not come yet, because the benchmark printed something in between. */
  private waiting?: string;
  private latest?: Benchmark;
  private readonly benchmarks = new Map<string, Benchmark>();
  private readonly declared = new Map<string, Partial<Metric>>();
  private readonly units = new Set(STANDARD_UNITS);

  constructor(private readonly out: RunBuilder) {}

  add(text: string, line: number | undefined, ended: boolean): void {
    const fields = bareLine(text).match(/\S+/g) ?? [''];
    const [first, second] = fields;
    const failed = text.includes('--- FAIL: ') && /--- FAIL: (\S+)/.exec(text);
    if (failed) {
      this.waiting = undefined;
      if (NAME.test(failed[1])) noteFailure(this.out, failed[1], line);
    } else if (NAME.test(first) && /^\d+$/.test(second)) {
      this.waiting = undefined;
      this.addResult(first, fields.slice(2), line, ended);
    } else if (first.includes('Benchmark') || this.waiting) this.addInterrupted(fields, line, ended);

    if (first === 'pkg:') this.origin = second ?? '';
    else if (first === 'goos:' || (first === 'PASS' && fields.length === 1)) this.process++;
    else if (first === 'Unit') this.declare(second, fields.slice(2));
    else if (first === 'panic:') noteCrash(this.out, line);
  }

  finish(): void {
    const { out } = this;
    for (const { name, origin, lines, values } of this.benchmarks.values()) {
      const subject = out.subject(name, '', {
        category: origin || undefined,
        origin: origin || undefined,
        stableName: name.replace(/-\d+$/, ''),
        leadingMetric: values.has('ns/op') ? 'ns/op' : undefined,
      });
      for (const line of lines) out.foundAt(subject, line);
      for (const [unit, { byProcess }] of values)
        addRepetitions(out, subject, this.metricOf(unit, byProcess), byProcess);
    }
  }

  /** What a benchmark prints lands between its name and its figures, and without a line end before its name too. */
  private addInterrupted(fields: string[], line: number | undefined, ended: boolean): void {
    const start = fields[0].indexOf('Benchmark');
    if (start >= 0) this.waiting = /^\d+$/.test(fields[1]) ? undefined : fields[0].slice(start);
    const unit = fields.indexOf('ns/op');
    if (!this.waiting || !NAME.test(this.waiting) || !/\d$/.test(fields[unit - 2] ?? '')) return;
    this.addResult(this.waiting, fields.slice(unit - 1), line, ended);
    this.waiting = undefined;
  }

  private addResult(name: string, pairs: string[], line: number | undefined, ended: boolean): void {
    const last = pairs[pairs.length - 1];
    const cutInUnit = !ended && !this.units.has(last) && [...this.units].some((unit) => unit.startsWith(last));
    const figures: [unit: string, value: number][] = [];
    for (let i = 0; i + 1 < pairs.length - +cutInUnit; i += 2) {
      const value = parseNumber(pairs[i]);
      if (Number.isFinite(value)) figures.push([pairs[i + 1], value]);
      else if (!/^[-+]?(nan|inf)$/i.test(pairs[i])) break;
    }
    if (figures.length === 0) return noteUnreadable(this.out, line);
    if (figures.length * 2 < pairs.length) {
      this.out.problem(
        'figures-unreadable',
        'loss',
        'Some figures of {n} {result|results} could not be read and are left out.',
        line,
      );
    }

    const { lines, values } = this.benchmarkNamed(name);
    if (line) lines.push(line);
    const { process } = this;
    for (const [unit, value] of figures) {
      const series = values.get(unit);
      if (!series) {
        values.set(unit, { byProcess: [[value]], process });
        this.units.add(unit);
      } else if (series.process === process) series.byProcess[series.byProcess.length - 1].push(value);
      else {
        series.byProcess.push([value]);
        series.process = process;
      }
    }
  }

  private benchmarkNamed(name: string): Benchmark {
    const { origin, latest } = this;
    if (latest?.name === name && latest.origin === origin) return latest;
    const key = `${origin}\0${name}`;
    this.latest = this.benchmarks.get(key) ?? { name, origin, lines: [], values: new Map() };
    this.benchmarks.set(key, this.latest);
    return this.latest;
  }

  private declare(unit: string, settings: string[]): void {
    const declared = this.declared.get(unit) ?? {};
    this.declared.set(unit, declared);
    if (settings.includes('better=higher')) declared.better = 'higher';
    if (settings.includes('better=lower')) declared.better = 'lower';
    if (settings.includes('assume=exact')) declared.exact = true;
  }

  private metricOf(unit: string, processes: number[][]): Metric {
    const declared = this.declared.get(unit);
    // A count that the repetitions disagree on is not exact, whatever its unit promises.
    const isSteady = processes.every((values) => values.every((value) => value === processes[0][0]));
    return {
      metric: unit,
      unit: unit === 'ns/op' ? 'ns' : unit,
      better: declared?.better ?? (/(^|-)(ns|[uµm]s|sec)(\/|$)/.test(unit) ? 'lower' : directionOf(unit, unit)),
      exact: ((declared?.exact || unit === 'allocs/op') && isSteady) || undefined,
    };
  }
}
