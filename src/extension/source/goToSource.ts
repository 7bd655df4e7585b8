import * as vscode from 'vscode';
import type { Position, Query } from '../../protocol';
import { ownName } from '../../protocol/functionName';
import { answerOf, inertText, pickText } from '../messages';
import type { ResultTab } from '../resultTab';
import { definitionFinder } from './definitionLines';
import { functionsNamed } from './symbols';

/** Opens a function beside the panel: at its recorded place, else where a language extension knows it to be. */
export async function goToSource(
  name: string,
  given: Position | undefined,
  query: Query,
  tab: ResultTab,
): Promise<void> {
  const { sourceFiles, lineShifts, tabs } = tab.services;
  const code = given ?? answerOf(await tab.ask((session) => session.locate(query, name)));
  sourceFiles.forgetSearches();
  const files = code ? await sourceFiles.candidates(code.file, tab.sides.flat()) : [];
  if (code && files.length > 0) {
    const file = files.length === 1 ? files[0] : await sourceFiles.choose(code.file, files);
    if (!file) return;
    const document = await vscode.workspace.openTextDocument(file);
    const expected = lineShifts.follow(file, Math.max(0, code.line - 1), tab.shown?.loadedAt ?? 0);
    const { lineNumber, text } = document.lineAt(
      Math.min(definitionFinder(document)(name, expected) ?? expected, document.lineCount - 1),
    );
    await show(file, new vscode.Position(lineNumber, Math.max(0, text.indexOf(ownName(name) ?? ''))), tab);
    // A choice among several files settles which of them gets the hints.
    return tabs.figuresChanged();
  }

  const choices = (await functionsNamed(name)).map(({ parts, location: { uri, range } }) => ({
    label: pickText(parts.join('.')),
    description: pickText(`${vscode.workspace.asRelativePath(uri)}:${range.start.line + 1}`),
    uri,
    start: range.start,
  }));
  if (choices.length === 0) return void offerSearch(name, code);
  const options = { title: pickText(`Which Function Is ${name}?`), matchOnDescription: true };
  const picked = choices.length === 1 ? choices[0] : await vscode.window.showQuickPick(choices, options);
  if (picked) await show(picked.uri, picked.start, tab);
}

async function show(file: vscode.Uri, start: vscode.Position, { panel }: ResultTab): Promise<void> {
  const otherGroup = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== panel.viewColumn);
  await vscode.window.showTextDocument(file, {
    viewColumn: otherGroup?.viewColumn ?? vscode.ViewColumn.Beside,
    selection: new vscode.Range(start, start),
  });
}

async function offerSearch(name: string, code: Position | undefined): Promise<void> {
  const cause = code ? `${code.file} is not in this workspace` : 'The recording does not say where it is';
  const message = `Cannot find ${name}. ${cause}, and no language extension knows it.`;
  if (await vscode.window.showInformationMessage(inertText(message), 'Search in Files')) {
    const search = { query: ownName(name) ?? name, matchWholeWord: true, isRegex: false, triggerSearch: true };
    await vscode.commands.executeCommand('workbench.action.findInFiles', search);
  }
}
