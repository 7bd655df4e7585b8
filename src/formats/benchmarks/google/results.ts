// What Google Benchmark's JSON, CSV and console output have in common: rows that are repetitions, aggregates or failures.
import { directionOf, type Metric } from '../../../model';
import type { Direction, Figures, StatId } from '../../../protocol';
import { noteFailure, noteNamed } from '../../shared/resultProblems';
import type { RowTable } from '../../shared/rowTable';
import type { RunBuilder } from '../../shared/runBuilder';

export const REAL_TIME: Metric = { metric: 'real_time', unit: 'ns', better: 'lower' };
export const CPU_TIME: Metric = { metric: 'cpu_time', unit: 'ns', better: 'lower' };

export interface ResultRow {
  name: string;
  line?: number;
  /** `mean`, `cv`…; empty for a repetition; undefined when only the name can tell. */
  aggregate?: string;
  /** For an aggregate, the number of repetitions. */
  iterations: number;
  metrics: Metric[];
  values: number[];
}

const FIGURES = new Map<string, StatId>([
  ['mean', 'mean'],
  ['median', 'p50'],
  ['stddev', 'stddev'],
  ['min', 'min'],
  ['max', 'max'],
]);
const COUNTER_UNITS = new Map([
  ['bytes_per_second', 'B/s'],
  ['items_per_second', 'items/s'],
]);
/** Before 1.5 an aggregate repeated the iteration count, which is nearly always above this. */
const MOST_REPETITIONS = 1000;

const withReason = (name: string, reason: string): string => (reason ? `${name} (${reason})` : name);

export class GoogleResults {
  private readonly rows: ResultRow[] = [];
  private readonly counters = new Map<string, Metric>();
  private readonly failed = new Set<string>();

  constructor(private readonly out: RunBuilder) {}

  /** A user counter has no unit, as JSON gives none and the three layouts must match each other. */
  counter(name: string, better?: Direction): Metric {
    let metric = this.counters.get(name);
    if (!metric) {
      const unit = COUNTER_UNITS.get(name) ?? '';
      this.counters.set(name, (metric = { metric: name, unit, better: better ?? directionOf(name, unit) }));
    }
    return metric;
  }

  /** Rows of a complexity fit hold coefficients, not times. */
  add(row: ResultRow): void {
    if (row.aggregate === undefined ? !/_(BigO|RMS)$/.test(row.name) : !/^(BigO|RMS)$/.test(row.aggregate))
      this.rows.push(row);
  }

  fail(name: string, reason: string, line?: number): void {
    this.failed.add(name);
    noteFailure(this.out, withReason(name, reason), line);
  }

  skip(name: string, reason: string, line?: number): void {
    const message = '{n} {benchmark was|benchmarks were} skipped';
    noteNamed(this.out, { code: 'benchmark-skipped', severity: 'loss', message }, withReason(name, reason), line);
  }

  finish(): void {
    const { out } = this;
    const subjects = new Map<string, number>();
    const tables = new Map<Metric, RowTable>();
    const repeated = new Set<number>();
    const aggregates = new Map<number, ResultRow[]>();
    for (const row of withAggregatesTold(this.rows)) {
      let subject = subjects.get(row.name);
      if (subject === undefined) subjects.set(row.name, (subject = this.subjectOf(row.name)));
      if (row.line) out.foundAt(subject, row.line);
      if (row.aggregate) {
        if (!aggregates.get(subject)?.push(row)) aggregates.set(subject, [row]);
        continue;
      }
      repeated.add(subject);
      for (let i = 0; i < row.metrics.length; i++) {
        if (!Number.isFinite(row.values[i])) continue;
        const metric = row.metrics[i];
        let table = tables.get(metric);
        if (!table) tables.set(metric, (table = out.rows({ grain: 'trial', metric })));
        table.add(subject, row.values[i]);
      }
    }
    for (const [subject, rows] of aggregates) if (!repeated.has(subject)) this.report(subject, rows);
  }

  /** CPU time is the steadier, unless the benchmark's author asked for the clock to be what counts. */
  private subjectOf(name: string): number {
    const leadingMetric = /\/(real|manual)_time(\/|$)/.test(name) ? REAL_TIME.metric : CPU_TIME.metric;
    return this.out.subject(name, '', { leadingMetric, failed: this.failed.has(name) || undefined });
  }

  /** An aggregate that comes round again starts another result of the same benchmark. */
  private report(subject: number, rows: ResultRow[]): void {
    const results = new Map<Metric, Figures[]>();
    for (const { aggregate = '', iterations, metrics, values } of rows) {
      const id = FIGURES.get(aggregate);
      if (!id) continue;
      metrics.forEach((metric, i) => {
        if (!Number.isFinite(values[i])) return;
        const list = results.get(metric) ?? [];
        results.set(metric, list);
        if (list.length === 0 || id in list[list.length - 1])
          list.push({ count: iterations > 0 && iterations <= MOST_REPETITIONS ? iterations : undefined });
        list[list.length - 1][id] = values[i];
      });
    }
    for (const [metric, list] of results)
      for (const figures of list) this.out.report('trial', subject, metric, figures, 'aggregates of the repetitions');
  }
}

/**
 * A benchmark's own name may end in `_mean`. A suffix marks an aggregate when the row's iteration count is the number
 * of repetitions seen, or is shared with a `_stddev` row that has a `_mean` or `_median` beside it.
 */
function withAggregatesTold(rows: ResultRow[]): ResultRow[] {
  if (rows.every(({ aggregate }) => aggregate !== undefined)) return rows;
  const named = new Map<string, { rows: number; iterations: Set<number> }>();
  for (const { name, iterations } of rows) {
    const entry = named.get(name) ?? { rows: 0, iterations: new Set() };
    named.set(name, entry);
    entry.rows++;
    entry.iterations.add(iterations);
  }
  return rows.map((row) => {
    const cut = row.name.lastIndexOf('_');
    if (row.aggregate !== undefined || cut < 1) return row;
    const [name, aggregate] = [row.name.slice(0, cut), row.name.slice(cut + 1)];
    const has = (suffix: string): boolean => named.get(`${name}_${suffix}`)?.iterations.has(row.iterations) ?? false;
    const isUsual = FIGURES.has(aggregate) || aggregate === 'cv';
    const inFamily = has('stddev') && (has('mean') || has('median'));
    // One of the user's own statistics has a single row and no aggregates of its own.
    const isAggregate = isUsual
      ? inFamily || (row.iterations > 1 && row.iterations === named.get(name)?.rows)
      : inFamily && !named.has(`${row.name}_stddev`) && named.get(row.name)?.rows === 1;
    return isAggregate ? { ...row, name, aggregate } : row;
  });
}
