import * as vscode from 'vscode';
import type { Services } from '../services';
import { isEnabled } from '../settings';
import { hintDecorations, SHOW_IN_PANEL } from './hintDecorations';
import { placeHints } from './placeHints';

/** Typing, in the source or in the panel's filter, asks for hints once it pauses. */
const PAUSE_MS = 200;

/** Shows the figures of the open results at the ends of lines. Of several results, the one looked at last wins. */
export function registerSourceHints({ tabs, lineShifts }: Services): vscode.Disposable {
  let style: vscode.TextEditorDecorationType | undefined;
  let timer: NodeJS.Timeout | undefined;
  let latestRound = 0;

  async function decorationsOf(document: vscode.TextDocument): Promise<vscode.DecorationOptions[]> {
    for (const tab of tabs.all.filter(({ shown }) => shown)) {
      const placed = await placeHints(document, tab);
      if (placed.length > 0) return hintDecorations(placed, document, tab);
    }
    return [];
  }

  async function decorate(editor: vscode.TextEditor, round: number): Promise<void> {
    const decorations = await decorationsOf(editor.document);
    if (round !== latestRound) return;
    style ??= vscode.window.createTextEditorDecorationType({ after: { margin: '0 0 0 3ch', fontStyle: 'italic' } });
    editor.setDecorations(style, decorations);
  }

  function update(): void {
    const round = ++latestRound;
    clearTimeout(timer);
    if (tabs.all.length === 0) lineShifts.clear();
    if (tabs.all.length === 0 || !isEnabled('sourceHints.enabled')) {
      style?.dispose();
      style = undefined;
      return;
    }
    timer = setTimeout(() => {
      for (const editor of vscode.window.visibleTextEditors)
        if (isSource(editor.document)) void decorate(editor, round);
    }, PAUSE_MS);
  }

  const isVisible = (uri: vscode.Uri): boolean =>
    vscode.window.visibleTextEditors.some(({ document }) => String(document.uri) === String(uri));

  return vscode.Disposable.from(
    tabs.onDidChange(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('tracestat') && update()),
    vscode.workspace.onDidChangeTextDocument((change) => {
      if (tabs.all.length === 0 || !isSource(change.document)) return;
      lineShifts.record(change);
      update();
    }),
    vscode.workspace.onDidSaveTextDocument((document) => lineShifts.saved(document)),
    vscode.workspace.onDidCloseTextDocument((document) => lineShifts.closed(document)),
    // The only sign that a language extension has finished starting, and now has symbols.
    vscode.languages.onDidChangeDiagnostics(({ uris }) => tabs.all.length > 0 && uris.some(isVisible) && update()),
    vscode.commands.registerCommand(SHOW_IN_PANEL, (id: string, key: string) =>
      tabs.withId(id)?.show({ focus: key, filter: null, scope: { groupBy: null } }),
    ),
    { dispose: () => (clearTimeout(timer), style?.dispose()) },
  );
}

/** Not an output channel, an old revision or a result that is open as text. */
function isSource({ uri, languageId }: vscode.TextDocument): boolean {
  const isWorkingCopy = uri.scheme === 'file' || vscode.workspace.getWorkspaceFolder(uri)?.uri.scheme === uri.scheme;
  return isWorkingCopy && !/^(json[cl]?|log|[ct]sv)$/.test(languageId);
}

export async function toggleSourceHints(): Promise<void> {
  const settings = vscode.workspace.getConfiguration('tracestat.sourceHints');
  const isOn = !isEnabled('sourceHints.enabled');
  const isGlobal = settings.inspect('enabled')?.workspaceValue === undefined;
  await settings.update('enabled', isOn, isGlobal);
  vscode.window.setStatusBarMessage(`Timings in source are ${isOn ? 'on' : 'off'}.`, 4000);
}
