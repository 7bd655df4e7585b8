import { randomUUID } from 'node:crypto';
import type * as vscode from 'vscode';
import type { EngineSession } from '../engine/client';
import {
  type Action,
  applyPatch,
  type Detail,
  type ExportFormat,
  type Outcome,
  type PanelHost,
  type PanelPage,
  type Query,
  type QueryPatch,
  type Report,
  type Row,
} from '../protocol';
import { exportResult } from './exportResult';
import { InputWatcher } from './inputWatcher';
import type { Services } from './services';
import { displayUnit, isEnabled, sessionSettings, startingQuery, withSettings } from './settings';
import { sideRequests } from './sideRequests';
import { exportSuggestion, type Sides, takeQuery } from './tabAddress';
import { performAction } from './tabActions';
import { withTabButtons } from './tabButtons';

/** One open summary or comparison: it passes the page's questions to the engine, and keeps the inputs up to date. */
export class ResultTab implements PanelHost {
  readonly id = randomUUID();
  /** The question behind the figures on screen, and when their inputs were read. */
  shown?: { query: Query; loadedAt: number };
  /** How many times new figures have replaced those on screen. */
  reloads = 0;
  /** Why the inputs, as they now are, could not replace those on screen. */
  reloadFailure?: string;
  sessionId?: number;
  private session?: Promise<EngineSession>;
  private watcher?: InputWatcher;
  private missedPatch: QueryPatch = {};
  private isDisposed = false;

  constructor(
    readonly sides: Sides,
    readonly panel: vscode.WebviewPanel,
    readonly page: PanelPage,
    readonly services: Services,
  ) {
    this.watchInputs();
  }

  async ready(saved: Query | null): Promise<Query> {
    const query = applyPatch(takeQuery(this.sides) ?? saved ?? startingQuery(), this.missedPatch);
    this.missedPatch = {};
    return query;
  }

  async report(query: Query): Promise<Outcome<Report>> {
    const outcome = await this.ask((session) => session.report(withSettings(query)));
    if (outcome.status === 'ready') this.noteShown(query);
    return withTabButtons(outcome, query, this);
  }

  rows(query: Query, table: string, start: number, end: number): Promise<Outcome<Row[]>> {
    return this.ask((session) => session.rows(withSettings(query), table, start, end));
  }

  detail(query: Query): Promise<Outcome<Detail | null>> {
    return this.ask((session) => session.detail(withSettings(query)));
  }

  perform(action: Action, query: Query): Promise<void> {
    return performAction(action, query, this);
  }

  async export(query: Query, format: ExportFormat, target: 'file' | 'clipboard'): Promise<void> {
    await exportResult(
      await this.open(),
      withSettings(query),
      format,
      target,
      exportSuggestion(this.sides, this.services.extensionUri),
    );
  }

  async cancel(): Promise<void> {
    this.withOpenSession((session) => session.cancel());
  }

  async ask<T>(question: (session: EngineSession) => Promise<Outcome<T>>): Promise<Outcome<T>> {
    if (this.isDisposed) return { status: 'superseded' };
    try {
      return await question(await this.open());
    } catch (error) {
      return { status: 'failed', message: (error as Error).message };
    }
  }

  /** Reads what has changed. Unless `isFinal`, inputs that look half-written are left alone, and the result is false. */
  async reload(isFinal: boolean): Promise<boolean> {
    if (!this.session) return true;
    const outcome = await this.ask((session) => session.reload(isFinal));
    const result = outcome.status === 'ready' ? outcome.value : outcome.status;
    if (result === 'superseded' || result === 'cancelled') return true;
    if (!isFinal && (result === 'damaged' || result === 'failed')) return false;
    const failure = outcome.status === 'failed' ? outcome.message : undefined;
    if (result === 'unchanged' && !this.reloadFailure) return true;
    this.reloadFailure = this.shown && failure;
    if (result === 'reloaded' && this.shown) {
      this.reloads++;
      this.shown = { ...this.shown, loadedAt: Date.now() };
      this.services.tabs.figuresChanged();
    }
    this.page.refresh();
    return true;
  }

  /** Brings the tab to the front, with its query changed. A hidden page hears nothing, so it gets the change on waking. */
  show(patch: QueryPatch): void {
    if (this.panel.visible) this.page.apply(patch);
    else this.missedPatch = patch;
    this.panel.reveal();
  }

  settingsChanged(change: vscode.ConfigurationChangeEvent): void {
    if (change.affectsConfiguration('tracestat.reloadOnChange')) this.watchInputs();
    if (change.affectsConfiguration('tracestat.unit')) this.page.apply({ options: { unit: displayUnit() } });
    this.withOpenSession((session) => session.configure(sessionSettings()));
    this.page.refresh();
  }

  dispose(): void {
    this.isDisposed = true;
    this.watcher?.dispose();
    this.withOpenSession((session) => session.close());
  }

  private open(): Promise<EngineSession> {
    return (this.session ??= sideRequests(this.sides, this.services).then(
      (requests) => {
        const session = this.services.engine.open(
          requests,
          (progress) => this.page.progress(progress),
          sessionSettings(),
        );
        this.sessionId = session.id;
        return session;
      },
      (error: unknown) => {
        this.session = undefined;
        throw error;
      },
    ));
  }

  private withOpenSession(act: (session: EngineSession) => void): void {
    this.session?.then(act, () => undefined);
  }

  private watchInputs(): void {
    this.watcher?.dispose();
    this.watcher = isEnabled('reloadOnChange')
      ? new InputWatcher(this.sides.flat(), (isFinal) => this.reload(isFinal))
      : undefined;
  }

  private noteShown(query: Query): void {
    const { recent, snapshots, tabs } = this.services;
    if (!this.shown) {
      recent.add(this.sides.flat());
      void snapshots.keep(this.sides.flat());
    }
    this.shown = { query, loadedAt: this.shown?.loadedAt ?? Date.now() };
    tabs.figuresChanged();
  }
}
