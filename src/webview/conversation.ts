import { batch, signal } from '@preact/signals';
import {
  type Action,
  applyPatch,
  type Detail,
  EMPTY_QUERY,
  type Outcome,
  type PanelHost,
  type Progress,
  type Query,
  type QueryPatch,
  type Report,
  type Row,
} from '../protocol';

export type Failure = Extract<Outcome<never>, { status: 'failed' | 'cancelled' }>;

/** An answer with its question, so that nothing is ever labelled by a newer query than the one it answers. */
export interface Answer {
  query: Query;
  report: Report;
  /** How many selections had been made when it was asked for. */
  selections: number;
}

/** A held arrow key selects many rows a second; only the one it rests on is asked about. */
const SELECTION_REST_MS = 50;

/** The page's questions to the extension. What is on screen stays there until its replacement has come. */
export class Conversation {
  readonly query = signal(EMPTY_QUERY);
  readonly answer = signal<Answer | undefined>(undefined);
  readonly detail = signal<Detail | undefined>(undefined);
  readonly selected = signal<string | undefined>(undefined);
  readonly failure = signal<Failure | undefined>(undefined);
  readonly detailFailure = signal<Failure | undefined>(undefined);
  readonly progress = signal<Progress | undefined>(undefined);
  /**
   * The part that the user is waiting for: `rest` once nothing on screen is about to be replaced. New data for the same
   * query comes unannounced.
   */
  readonly awaited = signal<'report' | 'detail' | 'rest' | undefined>('report');

  /** Until it has, there is no telling whether the view has a detail pane. */
  hasAskedDetail = false;

  /** The row whose whole detail is on screen. */
  private detailed?: string;
  private selections = 0;
  private turn = 0;
  private asking = true;
  private outdated = false;
  private timer?: number;

  constructor(readonly host: PanelHost) {}

  start(query: Query): void {
    this.query.value = query;
    this.awaited.value = 'report';
    void this.ask(false);
  }

  readonly act = (action: Action): void => {
    if (action.kind === 'query') this.apply(action.patch);
    else void this.host.perform(action, this.query.value);
  };

  readonly apply = (patch: QueryPatch): void => {
    const query = applyPatch(this.query.value, patch);
    if (patch.focus) {
      this.selected.value = patch.focus;
      this.selections++;
    }
    const onlySelects = patch.focus && Object.keys(patch).length === 1 && this.awaited.value !== 'report';
    if (!onlySelects) return this.start(query);
    this.query.value = query;
    this.awaited.value = 'detail';
    this.beginTurn();
    this.timer = setTimeout(() => void this.ask(true), SELECTION_REST_MS);
  };

  /** Waits for the question under way, or data that changes faster than it is answered would never be shown. */
  refresh(): void {
    if (this.asking) this.outdated = true;
    else void this.ask(false);
  }

  showProgress(progress: Progress): void {
    if (this.asking) this.progress.value = progress;
  }

  async rows(query: Query, table: string, start: number, end: number): Promise<Row[] | undefined> {
    const outcome = await settled(this.host.rows(query, table, start, end));
    if (outcome.status === 'failed' && query === this.answer.value?.query) this.failure.value = outcome;
    return outcome.status === 'ready' ? outcome.value : undefined;
  }

  private beginTurn(): number {
    clearTimeout(this.timer);
    this.asking = true;
    return ++this.turn;
  }

  /** A new selection still needs the report: it finds the row in other tables, and some views follow it. */
  private async ask(detailFirst: boolean): Promise<void> {
    const turn = this.beginTurn();
    const isCurrent = (): boolean => turn === this.turn;
    const query = this.query.value;
    this.outdated = false;
    if (detailFirst) await this.askDetail(query, isCurrent);
    const report = isCurrent() ? await this.askReport(query, isCurrent) : undefined;
    if (report && !(detailFirst && report.focus === query.focus))
      await this.askDetail({ ...query, focus: report.focus }, isCurrent);
    if (!isCurrent()) return;
    this.asking = false;
    this.awaited.value = this.progress.value = undefined;
    if (this.outdated) this.refresh();
  }

  private async askReport(query: Query, isCurrent: () => boolean): Promise<Report | undefined> {
    const outcome = await settled(this.host.report(query));
    if (!isCurrent() || outcome.status === 'superseded') return undefined;
    return batch(() => {
      this.progress.value = undefined;
      if (outcome.status === 'ready') {
        this.answer.value = { query, report: outcome.value, selections: this.selections };
        this.selected.value = outcome.value.focus;
        this.failure.value = undefined;
        if (this.awaited.value === 'report') this.awaited.value = 'detail';
        return outcome.value;
      }
      // Cancelling a question takes the controls back to the one that is still on screen.
      if (outcome.status === 'cancelled' && this.answer.value) this.query.value = this.answer.value.query;
      else this.failure.value = outcome;
      return undefined;
    });
  }

  /** Another row's detail may come in two stages, its quick blocks first. One that is on screen must not shrink. */
  private async askDetail(
    query: Query,
    isCurrent: () => boolean,
    brief = query.focus !== this.detailed,
  ): Promise<void> {
    const question = brief ? applyPatch(query, { choices: { brief: 'yes' } }) : query;
    const outcome: Outcome<Detail | null> =
      query.focus === undefined ? { status: 'ready', value: null } : await settled(this.host.detail(question));
    if (!isCurrent() || outcome.status === 'superseded') return;
    const detail = outcome.status === 'ready' ? (outcome.value ?? undefined) : undefined;
    batch(() => {
      this.detail.value = detail;
      this.detailFailure.value = outcome.status === 'ready' ? undefined : outcome;
      this.detailed = detail && !detail.partial ? query.focus : undefined;
      this.hasAskedDetail = true;
      this.awaited.value &&= 'rest';
    });
    if (brief && detail?.partial) await this.askDetail(query, isCurrent, false);
  }
}

function settled<T>(outcome: Promise<Outcome<T>>): Promise<Outcome<T>> {
  return outcome.catch((error: Partial<Error>) => ({
    status: 'failed',
    message: `Tracestat could not answer: ${error.message ?? 'no reason was given'}`,
  }));
}
