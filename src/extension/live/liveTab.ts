import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { LiveClient } from '../../engine/live/client';
import {
  type Action,
  type Detail,
  type Outcome,
  type PanelHost,
  type PanelPage,
  type Query,
  type Report,
  type Row,
  UserError,
} from '../../protocol';
import { answerOf, inertText } from '../messages';
import { startingQuery } from '../settings';
import { openResult } from '../tabAddress';

/** The host of a live tab's page. It polls from its creation to its disposal, also while the tab is hidden. */
export class LiveTab implements PanelHost {
  private readonly client: LiveClient;

  constructor(address: URL, intervalMs: number, page: PanelPage) {
    this.client = new LiveClient({ address: address.href, intervalMs }, () => page.refresh());
  }

  async ready(saved: Query | null): Promise<Query> {
    return saved ?? startingQuery();
  }

  report(query: Query): Promise<Outcome<Report>> {
    return this.client.ask((live) => live.report(query));
  }

  rows(query: Query, _table: string, start: number, end: number): Promise<Outcome<Row[]>> {
    return this.client.ask((live) => live.rows(query, start, end));
  }

  detail(query: Query): Promise<Outcome<Detail | null>> {
    return this.client.ask((live) => live.detail(query));
  }

  async perform(action: Action): Promise<void> {
    const command = action.kind === 'command' ? action.command : undefined;
    if (command === 'pause' || command === 'resume')
      await this.client.ask((live) => live.setPaused(command === 'pause'));
    if (command === 'resetBaseline') await this.client.ask((live) => live.resetBaseline());
    if (command === 'saveRecording') await this.save();
  }

  async export(): Promise<void> {
    throw new UserError('Save the recording and open it: its tab has every export.');
  }

  async cancel(): Promise<void> {
    await this.client.ask((live) => live.setPaused(true));
  }

  dispose(): void {
    this.client.dispose();
  }

  private async save(): Promise<void> {
    const folder = vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file')?.uri;
    const stamp = new Date().toISOString().slice(0, 19).replaceAll(':', '');
    const file = await vscode.window.showSaveDialog({
      title: 'Save Recording',
      defaultUri: vscode.Uri.joinPath(folder ?? vscode.Uri.file(homedir()), `counters-${stamp}.jsonl`),
      filters: { 'JSON Lines': ['jsonl'] },
    });
    if (!file) return;
    if (file.scheme !== 'file') throw new UserError('A recording can be saved only to a folder on disk.');
    const fault = answerOf(await this.client.ask((live) => live.save(file.fsPath)));
    if (fault) throw new UserError(fault);
    const saved = inertText(`Saved ${vscode.workspace.asRelativePath(file)}.`);
    void vscode.window.showInformationMessage(saved, 'Open').then((open) => open && openResult([[file]]));
  }
}
