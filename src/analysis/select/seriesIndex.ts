import type { Metric, Subject } from '../../model';
import { type Options, parseRowKey, rowKey } from '../../protocol';
import { type ScopedDataset, Series, type SeriesKind } from './series';
import { forEachPart } from './seriesParts';

const NONE: Series[] = [];

/** The series of a side, by subject. Subjects that share a name and a param become one. */
export class SeriesIndex {
  readonly subjects: Subject[] = [];
  private readonly subjectIds = new Map<string, number>();
  private readonly idsOfLists = new Map<Subject[], Uint32Array>();
  private readonly bySubject: (Series[] | undefined)[] = [];

  constructor(private readonly options: Options) {}

  idsOf(subjects: Subject[]): Uint32Array {
    let ids = this.idsOfLists.get(subjects);
    if (!ids) this.idsOfLists.set(subjects, (ids = Uint32Array.from(subjects, (subject) => this.idOf(subject))));
    return ids;
  }

  add(source: ScopedDataset): void {
    const { better: overrides = {}, percentileMethod: method = 'linear' } = this.options;
    const directions = new Map(Object.entries(overrides));
    const { grain } = source.dataset;
    let last: { metric: Metric; kind: SeriesKind } | undefined;
    forEachPart(source, this.subjects.length, (id, metric, part) => {
      const siblings = this.bySubject[id] ?? NONE;
      for (const series of siblings) {
        if (series.metric === metric.metric && series.unit === metric.unit && series.grain === grain)
          return void series.parts.push(part);
      }
      const subject = this.subjects[id];
      const better = directions.get(metric.metric) ?? directions.get(subject.name) ?? subject.better ?? metric.better;
      if (last?.metric !== metric || last.kind.better !== better) {
        const { unit, exact } = metric;
        last = { metric, kind: { metric: metric.metric, unit, exact, better, grain, method } };
      }
      const series = new Series(subject, id, last.kind, [part]);
      // `push` would reserve room for sixteen more, for each of perhaps a million lists, and `concat` is slow.
      this.bySubject[id] =
        siblings.length === 0 ? [series] : siblings.length === 1 ? [siblings[0], series] : siblings.concat(series);
    });
  }

  /** Subject by subject in order of first appearance. */
  all(): Series[] {
    const all: Series[] = [];
    for (const siblings of this.bySubject) if (siblings) for (const series of siblings) all.push(series);
    return all;
  }

  ofSubject(id: number): Series[] {
    return this.bySubject[id] ?? NONE;
  }

  find(subject: Pick<Subject, 'name' | 'param'>): number | undefined {
    return this.subjectIds.get(rowKey(subject));
  }

  ofRow(key: string): Series[] {
    const { name, param, metric } = parseRowKey(key);
    const siblings = this.ofSubject(this.find({ name, param }) ?? -1);
    return metric ? siblings.filter((series) => series.metric === metric) : siblings;
  }

  private idOf(subject: Subject): number {
    const key = rowKey(subject);
    let id = this.subjectIds.get(key);
    if (id === undefined) {
      this.subjectIds.set(key, (id = this.subjects.push(subject) - 1));
      this.bySubject.push(undefined);
    } else if (subject.failed || subject.note) {
      // A caveat from any run holds for the pooled figures.
      const known = this.subjects[id];
      this.subjects[id] = { ...known, failed: known.failed || subject.failed, note: known.note ?? subject.note };
      for (const series of this.ofSubject(id)) series.subject = this.subjects[id];
    }
    return id;
  }
}
