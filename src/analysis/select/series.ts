import type { Dataset, Grain, Metric, Run, Subject } from '../../model';
import { type Direction, type Figures, rowKey, type StatId } from '../../protocol';
import { type PercentileMethod, percentiles } from '../../stats/percentiles';
import { isKnown, type KnownFigures, type Plan, planFor, planForOne, slotOf, withFigures } from './costlyFigures';
import { borrowedValues, copiedValues, isRunning, runningStat } from './partValues';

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

/** What many series share. */
export interface SeriesKind extends Metric {
  grain: Grain;
  method: PercentileMethod;
}

/** One metric of one subject, over every run of a side. Figures that take a pass over the values are kept. */
export class Series implements Metric {
  private known?: KnownFigures;
  private given?: Figures;

  constructor(
    public subject: Subject,
    /** The place of a measured series' subject in `Selection.subjects`. */
    readonly subjectId: number,
    private readonly kind: SeriesKind,
    readonly parts: SeriesPart[],
  ) {}

  get metric(): string {
    return this.kind.metric;
  }

  get unit(): string {
    return this.kind.unit;
  }

  get exact(): boolean | undefined {
    return this.kind.exact;
  }

  get better(): Direction | undefined {
    return this.kind.better;
  }

  get grain(): Grain {
    return this.kind.grain;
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
    return rowKey(sharesRow ? this.subject : { name: this.name, param: this.param, metric: this.metric });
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
    if (!this.hasValues) return (this.given ??= combinedFigures(this.parts))[id];
    if (id === 'total') return this.parts.reduce(withTotalOf, 0);
    if (isRunning(id)) return runningStat(this.parts, id);
    const slot = slotOf(id);
    if (this.known?.[slot] === undefined) this.compute(planForOne(id));
    const figure = this.known?.[slot];
    return figure === figure ? figure : undefined;
  }

  /** Several figures in one pass over the values. Those that the input cannot give are left out. */
  figures(ids: readonly StatId[]): Figures {
    return this.addFigures(ids, {});
  }

  addFigures<Target extends Figures>(ids: readonly StatId[], target: Target): Target {
    this.prepare(ids);
    for (const id of ids) {
      const value = this.stat(id);
      if (value !== undefined) (target as Figures)[id] = value;
    }
    return target;
  }

  /** Computes figures that are about to be asked for one by one. */
  prepare(ids: readonly StatId[]): void {
    if (this.hasValues) this.compute(planFor(ids));
  }

  /** Any number of percentiles of a series with values. They are not kept. */
  percentiles(percents: number[]): number[] {
    return percentiles(this.borrowValues(), percents, this.kind.method);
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
    return new Series(this.subject, this.subjectId, this.kind, parts);
  }

  /** The same metric with other values, of which only figures may be asked. */
  withValues(values: Float64Array): Series {
    const rows = new Uint32Array(values.length);
    for (let i = 0; i < rows.length; i++) rows[i] = i;
    return this.withParts([{ source: this.parts[0].source, rows, values }]);
  }

  private compute(plan: Plan): void {
    if (!isKnown(this.known, plan)) this.known = withFigures(this.known, plan, this.borrowValues(), this.kind.method);
  }
}

function isMeasured({ figures }: SeriesPart): boolean {
  return figures === undefined;
}

function withTotalOf(sum: number, part: SeriesPart): number {
  return sum + (part.total?.() ?? runningStat([part], 'sum') ?? 0);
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
