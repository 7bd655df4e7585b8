import type { Grain, Run, Subject } from '../../model';
import type { Options, Problem, Scope } from '../../protocol';
import { type RatioPlan, planRatios } from '../counters/ratios';
import { combineLanes } from './combineLanes';
import { withOriginsApart } from './origins';
import { pickRows } from './pickRows';
import { regroup } from './regroup';
import type { ScopedDataset, Series } from './series';
import { SeriesIndex } from './seriesIndex';

export type NameTest = (subject: Pick<Subject, 'name' | 'param'>) => boolean;

/**
 * One side's runs with a scope applied. Filters apply here and nowhere else, in one order:
 * pick rows → combine lanes → derive ratios → group. Statistics come last, from `Series`.
 */
export class Selection {
  /** The measured datasets; derived ratios are not among them. */
  readonly datasets: ScopedDataset[] = [];
  readonly problems: Problem[];
  /** The parts of the scope that some of the data cannot honour, and so stays whole for. */
  readonly ignoredScope = new Set<string>();
  private readonly measured: SeriesIndex;
  private readonly measuredSeries: Series[];
  private readonly ratioPlans: RatioPlan[] = [];
  private ratioIndex?: SeriesIndex;
  private readonly memos = new Map<string, unknown>();

  constructor(
    readonly label: string,
    readonly runs: Run[],
    readonly scope: Scope,
    /** Only the options that change figures are sure to be current; a view reads the rest from its query. */
    readonly options: Options,
  ) {
    this.measured = new SeriesIndex(options);
    withOriginsApart(runs).forEach((run, runIndex) => {
      const datasets = run.datasets.map((original) => {
        const { dataset, picked, ignored } = pickRows(run, original, scope);
        for (const part of ignored) this.ignoredScope.add(part);
        const how = scope.acrossLanes ?? (scope.groupBy === 'thread' ? 'each' : dataset.acrossLanes);
        const combined = how === 'sum' || how === 'max' ? combineLanes(dataset, how) : dataset;
        this.datasets.push(this.addTo(this.measured, { run, runIndex, dataset: combined, picked }));
        return combined;
      });
      this.ratioPlans.push(planRatios({ ...run, datasets }, options));
    });
    this.measuredSeries = this.measured.all();
    this.problems = runs.flatMap((run, i) => [...run.problems, ...this.ratioPlans[i].problems]);
  }

  /** What `ScopedDataset.subjectIds` of the measured datasets index. */
  get subjects(): Subject[] {
    return this.measured.subjects;
  }

  /** The place in `subjects` of the one with this name and param. */
  idOf(subject: Subject): number | undefined {
    return this.measured.find(subject);
  }

  /** Derived ratios first, then the rest in order of first appearance. Ratios that nobody asks for are not derived. */
  series(matches?: NameTest): Series[] {
    const wantsRatios = this.ratioPlans.some(({ subjects }) =>
      subjects.some((subject) => !matches || matches(subject)),
    );
    const all = wantsRatios ? [...this.ratios().all(), ...this.measuredSeries] : this.measuredSeries;
    return matches ? all.filter(matches) : all;
  }

  /** The series of a subject, by its place in `subjects`. */
  seriesOf(subjectId: number): Series[] {
    return this.measured.ofSubject(subjectId);
  }

  /** Another metric of a measured series' subject. */
  sibling({ subjectId }: Series, metric: string): Series | undefined {
    return this.seriesOf(subjectId).find((series) => series.metric === metric);
  }

  /** The series of a row: of `metric` if given, else of the key's own metric, else the first. */
  find(key: string, metric?: string): Series | undefined {
    const measured = this.measured.ofRow(key);
    const candidates = measured.length > 0 ? measured : this.ratios().ofRow(key);
    return candidates.find((series) => metric === undefined || series.metric === metric);
  }

  /** Some run has data of this grain, whether or not any is in scope. */
  has(grain: Grain): boolean {
    return this.datasets.some(({ dataset }) => dataset.grain === grain);
  }

  /** Keeps a result for as long as this selection lives. Only for a bounded set of keys: never one per row. */
  memo<T>(key: string, compute: () => T): T {
    if (!this.memos.has(key)) this.memos.set(key, compute());
    return this.memos.get(key) as T;
  }

  private ratios(): SeriesIndex {
    if (this.ratioIndex) return this.ratioIndex;
    const index = new SeriesIndex(this.options);
    this.ratioPlans.forEach(({ subjects, derive }, runIndex) => {
      const run = { ...this.runs[runIndex], subjects, datasets: derive() };
      for (const dataset of run.datasets) this.addTo(index, { run, runIndex, dataset });
    });
    return (this.ratioIndex = index);
  }

  private addTo(index: SeriesIndex, source: Omit<ScopedDataset, 'subjectIds'>): ScopedDataset {
    const { subjects, dataset } = regroup(source.run, source.dataset, this.scope);
    const scoped = { ...source, run: { ...source.run, subjects }, dataset, subjectIds: index.idsOf(subjects) };
    index.add(scoped);
    return scoped;
  }
}
