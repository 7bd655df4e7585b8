import type { Dataset, Grain, Lane, Metric, Reported, Run, Subject } from '../../model';
import type { Figures, Problem } from '../../protocol';
import { MAX_SUBJECTS, tooManyNames } from './limits';
import { RowTable, type RowTableShape } from './rowTable';

/** Enough for diagnostics and hovers on any file that an editor shows, without an entry per row of a huge one. */
const MAX_NOTED_LINES = 1000;
const MAX_LINE_WORTH_NOTING = 100_000;
const MOST_ARGUMENT_KEYS = 100;

/** What a reader writes to. */
export class RunBuilder {
  /** A reader may fill in details of a subject or lane as it learns them. */
  readonly subjects: Subject[] = [];
  readonly lanes: Lane[] = [];
  readonly argumentKeys = new Set<string>();
  private readonly subjectIds = new Map<string, number>();
  private readonly laneIds = new Map<string, number>();
  private readonly tables = new Map<string, RowTable>();
  private readonly datasets: Dataset[] = [];
  private readonly reported = new Map<Grain, Reported[]>();
  private readonly problems = new Map<string, Problem>();

  constructor(
    private readonly source: string,
    private readonly format: Run['format'],
    /** The bytes that this load may use; see `checkMemory`. */
    readonly memoryBudget: number,
  ) {}

  /** The id of a subject. Name, param, category and argument identify it; other details count on first sight. */
  subject(name: string, param = '', details: Omit<Subject, 'name' | 'param'> = {}): number {
    const key = `${name}\0${param}\0${details.category ?? ''}\0${details.argument ?? '\0'}`;
    let id = this.subjectIds.get(key);
    if (id === undefined) {
      id = this.subjects.push({ name, param, ...details }) - 1;
      if (id >= MAX_SUBJECTS) throw tooManyNames();
      this.subjectIds.set(key, id);
    }
    return id;
  }

  /** Notes that a line of the input holds a result of `subject`. */
  foundAt(subject: number, line: number): void {
    if (line > MAX_LINE_WORTH_NOTING) return;
    const lines = (this.subjects[subject].lines ??= []);
    if (lines.length < MAX_NOTED_LINES && lines[lines.length - 1] !== line) lines.push(line);
  }

  /** Offers an argument to group calls by. */
  argumentKey(key: string): void {
    if (this.argumentKeys.size < MOST_ARGUMENT_KEYS) this.argumentKeys.add(key);
  }

  /** The id of the lane that `key` identifies within this run. */
  lane(lane: Lane, key = lane.name): number {
    let id = this.laneIds.get(key);
    if (id === undefined) this.laneIds.set(key, (id = this.lanes.push(lane) - 1));
    return id;
  }

  /** The table for rows of this shape: the same one for every call with an equal shape. Keep it, in a hot loop. */
  rows(shape: RowTableShape): RowTable {
    const { grain, metric, columns, acrossLanes, ownProcess } = shape;
    const key = `${metric.metric}\0${metric.unit}\0${metric.better}${metric.exact}${grain}${columns}${acrossLanes}${ownProcess}`;
    let table = this.tables.get(key);
    if (!table) this.tables.set(key, (table = new RowTable(shape, this.memoryBudget)));
    return table;
  }

  /** One repetition of a benchmark. A value that is not finite is no value. */
  trial(subject: number, metric: Metric, value: number, ownProcess?: 'row'): void {
    if (Number.isFinite(value)) this.rows({ grain: 'trial', metric, ownProcess }).add(subject, value);
  }

  /** The producer's own figures. They are used only for a series that has no rows; any that is not finite is dropped. */
  report(grain: Grain, subject: number, metric: Metric, figures: Figures, definition?: string): void {
    const known = Object.entries(figures).filter(([, value]) => Number.isFinite(value));
    if (known.length === 0) return;
    if (!this.reported.has(grain)) this.reported.set(grain, []);
    this.reported.get(grain)?.push({ ...metric, subject, figures: Object.fromEntries(known), definition });
  }

  /** A dataset built elsewhere, as calls and samples are. */
  addDataset(dataset: Dataset): void {
    this.datasets.push(dataset);
  }

  /** Counts a problem. All with one code share the latest message; see `Problem.message` for its placeholders. */
  problem(code: string, severity: Problem['severity'], message: string, line?: number, count = 1): void {
    const problem = this.problems.get(code) ?? { code, severity, message, count: 0, file: this.source, lines: [] };
    this.problems.set(code, problem);
    problem.message = message;
    problem.count += count;
    if (line !== undefined && problem.lines.length < MAX_NOTED_LINES) problem.lines.push(line);
  }

  /** For a reader that was given the file without its first `count` lines. */
  shiftLines(count: number): void {
    if (count === 0) return;
    for (const noted of [...this.problems.values(), ...this.subjects])
      noted.lines &&= noted.lines.map((line) => line + count);
  }

  finish(): Run {
    const summaries = [...this.reported].map(([grain, reported]): Dataset => ({
      grain,
      subject: new Uint32Array(0),
      measures: [],
      reported,
    }));
    const datasets = [...this.datasets, ...[...this.tables.values()].map((table) => table.finish()), ...summaries];
    return {
      source: this.source,
      format: this.format,
      subjects: this.subjects,
      lanes: this.lanes,
      datasets: datasets.filter((dataset) => dataset.subject.length > 0 || dataset.reported.length > 0),
      problems: [...this.problems.values()],
      argumentKeys: [...this.argumentKeys],
    };
  }
}
