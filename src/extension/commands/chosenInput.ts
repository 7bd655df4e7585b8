// Finds out which inputs a command is meant for, whichever menu, key or lens it came from.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Services } from '../services';
import { addressOfTab, sidesAt } from '../tabAddress';

/** Menus pass a URI, a lens passes its text, and the palette passes nothing. */
export type Target = vscode.Uri | string | undefined;

/** The clicked resource, else what the active tab shows, else what the user browses to. Of a comparison, the last side. */
export async function chosenInputs(target: Target): Promise<vscode.Uri[]> {
  const uri =
    typeof target === 'string' ? vscode.Uri.parse(target) : target instanceof vscode.Uri ? target : activeUri();
  return uri ? (sidesAt(uri).at(-1) ?? []) : browse('Choose a Result', 'files');
}

function activeUri(): vscode.Uri | undefined {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  // A file that is binary or too large has a tab, but no text editor.
  const shown = (tab?.input as { uri?: vscode.Uri } | undefined)?.uri;
  return addressOfTab(tab) ?? vscode.window.activeTextEditor?.document.uri ?? shown;
}

/** The input as the user sees it: a copy of its text when that is unsaved, or has no file behind it. */
export async function asSeen(input: vscode.Uri, { snapshots }: Services): Promise<vscode.Uri> {
  const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === input.toString());
  const hasFile = vscode.workspace.fs.isWritableFileSystem(input.scheme) !== undefined;
  if (!document || (hasFile && !document.isDirty)) return input;
  return snapshots.add(posix.basename(input.path), document.getText(), hasFile ? 'unsaved' : '');
}

/** On Windows and Linux one dialog cannot offer both files and folders. */
export async function browse(title: string, kind: 'files' | 'folders', near?: vscode.Uri): Promise<vscode.Uri[]> {
  const picked = await vscode.window.showOpenDialog({
    title,
    canSelectFiles: kind === 'files',
    canSelectFolders: kind === 'folders',
    canSelectMany: true,
    defaultUri: near && vscode.Uri.joinPath(near, '..'),
  });
  return picked ?? [];
}

/** Leaves out repeats, and the runs that a folder among the inputs already holds: counted twice, they pass for evidence. */
export function distinctRuns(inputs: vscode.Uri[], taken: vscode.Uri[] = []): vscode.Uri[] {
  const folderOf = (input: vscode.Uri): string => String(vscode.Uri.joinPath(input, '..'));
  const all = new Set([...taken, ...inputs].map(String));
  const seen = new Set([...taken.map(String), ...taken.map(folderOf)]);
  return inputs.filter((input) => !all.has(folderOf(input)) && !seen.has(String(input)) && seen.add(String(input)));
}
