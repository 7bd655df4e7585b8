import type { Dataset, Grain, Metric, Run, Subject } from '../../model';
import { type Direction, type Figures, percentileOf, rowKey, type StatId } from '../../protocol';
import { geomean, stddev } from '../../stats/moments';
import { type PercentileMethod, percentiles } from '../../stats/percentiles';
import { borrowedValues, copiedValues, type RunningStat, runningStat } from './partValues';

/** A dataset of one of a side's runs, with the scope applied. */
export interface ScopedDataset {
  run: Run;
  /** Which of the side's runs. */
  runIndex: number;
  dataset: Dataset;
  /** 1 for each row in scope; absent when all are. Calls out of scope keep their rows, so that the tree stays whole. */
  picked?: Uint8Array;
  /** For each subject of the run, its place in `Selection.subjects`. */
  subjectIds: Uint32Array;
}

/** What one dataset adds to a series: rows, or figures that stand in for them. Spreading one does not copy `rows`. */
export interface SeriesPart {
  source: ScopedDataset;
  /** Ascending rows of the dataset, and the column that they index. */
  rows: Uint32Array;
  values: Float64Array;
  /** The producer's own figures, or the sum of a sampled function. */
  figures?: Figures;
  /** Present when `figures` are the producer's. */
  reported?: string;
  /** The sum of the calls that are not inside another call of the same function; undefined where calls do not nest. */
  total?(): number | undefined;
}

const NOTHING_KNOWN: Readonly<Figures> = {};

/** One metric of one subject, over every run of a side. Figures that take a pass over the values are kept. */
export class Series implements Metric {
  readonly metric: string;
  readonly unit: string;
  readonly exact?: boolean;
  readonly better?: Direction;
  private known?: Figures;

  constructor(
    public subject: Subject,
    /** The place of a measured series' subject in `Selection.subjects`. */
    readonly subjectId: number,
    metric: Metric,
    readonly grain: Grain,
    readonly parts: SeriesPart[],
    private readonly method: PercentileMethod,
  ) {
    this.metric = metric.metric;
    this.unit = metric.unit;
    this.exact = metric.exact;
    this.better = metric.better;
  }

  get name(): string {
    return this.subject.name;
  }

  get param(): string {
    return this.subject.param;
  }

  /** The key of its row. The series of one function share a row. */
  get key(): string {
    const sharesRow = this.grain === 'call' || this.grain === 'sample';
    return rowKey({ name: this.name, param: this.param, metric: sharesRow ? undefined : this.metric });
  }

  /** It has values of its own, and so every figure. Otherwise it has only what was reported, or a sum of samples. */
  get hasValues(): boolean {
    return this.parts.some(isMeasured);
  }

  /** A few words when the figures are the producer's own; undefined when they are ours. */
  get reported(): string | undefined {
    const definition = this.hasValues ? undefined : this.parts[0].reported;
    return definition && this.parts.length > 1
      ? `${definition}; combined over ${this.parts.length} results`
      : definition;
  }

  /** Undefined when the input cannot give the figure. */
  stat(id: StatId): number | undefined {
    if (!this.hasValues) return (this.known ??= combinedFigures(this.parts))[id];
    if (id === 'total') return this.parts.reduce(withTotalOf, 0);
    if (isRunning(id)) return runningStat(this.parts, id);
    return (this.known && id in this.known ? this.known : this.compute([id]))[id];
  }

  /** Several figures in one pass over the values. Those that the input cannot give are left out. */
  figures(ids: readonly StatId[]): Figures {
    const figures: Figures = {};
    this.prepare(ids);
    for (const id of ids) {
      const value = this.stat(id);
      if (value !== undefined) figures[id] = value;
    }
    return figures;
  }

  /** Computes figures that are about to be asked for one by one. */
  prepare(ids: readonly StatId[]): void {
    if (this.hasValues) this.compute(ids);
  }

  /** A fresh copy of the values, run by run in row order: for calls, by thread and then by start. */
  values(): Float64Array {
    return copiedValues(this.parts);
  }

  /** The same values, which the caller may reorder, in memory that is valid until any series is asked for more. */
  borrowValues(): Float64Array {
    return borrowedValues(this.parts);
  }

  /** The same series in each run that has it. */
  perRun(): Series[] {
    const runs = [...new Set(this.parts.map(({ source }) => source.runIndex))];
    if (runs.length === 1) return [this];
    return runs.map((runIndex) => this.withParts(this.parts.filter(({ source }) => source.runIndex === runIndex)));
  }

  withParts(parts: SeriesPart[]): Series {
    return new Series(this.subject, this.subjectId, this, this.grain, parts, this.method);
  }

  /** The same metric with other values, of which only figures may be asked. */
  withValues(values: Float64Array): Series {
    const rows = new Uint32Array(values.length);
    for (let i = 0; i < rows.length; i++) rows[i] = i;
    return this.withParts([{ source: this.parts[0].source, rows, values }]);
  }

  private compute(ids: readonly StatId[]): Figures {
    const { known: before = NOTHING_KNOWN } = this;
    const isMissing = (id: StatId): boolean => id !== 'total' && !isRunning(id) && !(id in before);
    if (!ids.some(isMissing)) return before;
    const known = (this.known ??= {});
    const missing = ids.filter(isMissing);
    const values = this.borrowValues();
    if (missing.includes('stddev')) known.stddev = stddev(values);
    if (missing.includes('geomean')) known.geomean = geomean(values);
    const ranks = missing.filter((id) => id[0] === 'p');
    if (ranks.length > 0) {
      const found = values.length > 0 ? percentiles(values, ranks.map(percentileOf) as number[], this.method) : [];
      ranks.forEach((id, i) => (known[id] = found[i]));
    }
    return known;
  }
}

function isMeasured({ figures }: SeriesPart): boolean {
  return figures === undefined;
}

function withTotalOf(sum: number, part: SeriesPart): number {
  return sum + (part.total?.() ?? runningStat([part], 'sum') ?? 0);
}

function isRunning(id: StatId): id is RunningStat {
  return id === 'count' || id === 'sum' || id === 'min' || id === 'max' || id === 'mean';
}

/** Of several reported results, only what can be combined exactly: never percentiles or spread. */
function combinedFigures(parts: SeriesPart[]): Figures {
  const all = parts.map(({ figures = {} }): Figures => ({ total: figures.sum, ...figures }));
  if (all.length === 1) return all[0];
  const combine = (id: StatId, step: (a: number, b: number) => number): number | undefined => {
    const values = all.map((figures) => figures[id]);
    return values.every((value) => value !== undefined) ? values.reduce((a, b) => step(a, b)) : undefined;
  };
  const add = (a: number, b: number): number => a + b;
  const count = combine('count', add);
  const weighted = all.reduce(
    (sum, figures) => sum + (figures.mean ?? NaN) * (count ? (figures.count ?? 0) / count : 1 / all.length),
    0,
  );
  return {
    count,
    sum: combine('sum', add),
    total: combine('total', add),
    min: combine('min', Math.min),
    max: combine('max', Math.max),
    mean: Number.isNaN(weighted) ? undefined : weighted,
  };
}
