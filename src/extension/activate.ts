// The editor's side of Tracestat. It moves questions and answers about, and leaves all reading and computing to threads.
import * as vscode from 'vscode';
import { EngineClient } from '../engine/client';
import { compareSelected, compareWith } from './commands/compare';
import { compareWithRevision } from './commands/compareWithRevision';
import { greetInSamplesFolder, openSample } from './commands/openSample';
import { summarize, summarizeClipboard, summarizeSelection, summarizeTerminalSelection } from './commands/summarize';
import { registerLanguageClient } from './languageClient';
import { watchCounters } from './live/watchCounters';
import { showFailure } from './messages';
import { OpenTabs } from './openTabs';
import { RecentResults } from './recentResults';
import { registerResultEditor } from './resultEditor';
import type { Services } from './services';
import { Snapshots } from './snapshots';
import { LineShifts } from './source/lineShifts';
import { SourceFiles } from './source/sourceFiles';
import { registerSourceHints, toggleSourceHints } from './source/sourceHints';

const COMMANDS: Record<string, (services: Services, ...parameters: never[]) => Promise<void>> = {
  summarize,
  summarizeSelection,
  summarizeClipboard,
  summarizeTerminalSelection,
  compareSelected,
  compareWith,
  compareWithRevision,
  watchCounters,
  toggleSourceHints,
  openSample,
};

/** Only registers: any JSON or text file activates the extension, so this must cost next to nothing. */
export function activate(context: vscode.ExtensionContext): void {
  const services: Services = {
    extensionUri: context.extensionUri,
    engine: new EngineClient(),
    tabs: new OpenTabs(),
    snapshots: new Snapshots(vscode.Uri.joinPath(context.storageUri ?? context.globalStorageUri, 'snapshots')),
    recent: new RecentResults(context.workspaceState),
    sourceFiles: new SourceFiles(),
    lineShifts: new LineShifts(),
  };
  registerLanguageClient(context);
  context.subscriptions.push(
    services.engine,
    registerResultEditor(services),
    registerSourceHints(services),
    ...Object.entries(COMMANDS).map(([name, run]) =>
      vscode.commands.registerCommand(`tracestat.${name}`, (...parameters: never[]) =>
        run(services, ...parameters).catch(showFailure),
      ),
    ),
  );
  void greetInSamplesFolder();
}
