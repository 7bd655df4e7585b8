import * as vscode from 'vscode';
import type { Action, HostCommand, Query } from '../protocol';
import { addRuns, compareInputsWith, compareWithPrevious } from './commands/compare';
import { loadLess, pickFormat } from './commands/remedies';
import type { ResultTab } from './resultTab';
import { goToSource } from './source/goToSource';

const COMMANDS: Partial<Record<HostCommand, (tab: ResultTab, query: Query) => PromiseLike<unknown>>> = {
  compareWith: (tab) => compareInputsWith(tab.sides[0], tab.services),
  compareWithPrevious,
  addRuns,
  pickFormat,
  loadLess,
  toggleSourceHints: () => vscode.commands.executeCommand('tracestat.toggleSourceHints'),
};

/** Carries out a click that the page cannot. */
export async function performAction(action: Action, query: Query, tab: ResultTab): Promise<void> {
  if (action.kind === 'source') await goToSource(action.name, action.code, query, tab);
  if (action.kind === 'command') await COMMANDS[action.command]?.(tab, query);
}
