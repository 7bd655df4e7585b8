import * as vscode from 'vscode';
import type { EngineSession } from '../engine/client';
import { EXPORT_FORMATS, type ExportFormat, problemText, type Query, UserError } from '../protocol';
import { answerOf, inertText } from './messages';

/** More than this stalls the editor on its way to the clipboard. */
const MOST_COPIED_CHARACTERS = 8_000_000;

/** `suggestion` is the file to offer, without a suffix. */
export async function exportResult(
  session: EngineSession,
  query: Query,
  format: ExportFormat,
  target: 'file' | 'clipboard',
  suggestion: vscode.Uri,
): Promise<void> {
  const { title, suffix } = EXPORT_FORMATS[format];
  let file: vscode.Uri | undefined;
  if (target === 'file') {
    file = await vscode.window.showSaveDialog({
      title: `Export as ${title}`,
      defaultUri: suggestion.with({ path: `${suggestion.path}.${suffix}` }),
      filters: { [title]: [suffix] },
    });
    if (!file) return;
  }
  const path = file?.scheme === 'file' ? file.fsPath : undefined;
  const exported = answerOf(
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: `Exporting ${title}` }, () =>
      session.export(query, format, path),
    ),
  );
  if (!exported) return;
  if (file && !path) await vscode.workspace.fs.writeFile(file, Buffer.from(exported.text));
  if (!file) await copy(exported.text);

  const done = file ? `Saved ${vscode.workspace.asRelativePath(file)}.` : `Copied as ${title}.`;
  const losses = exported.unlisted.filter(({ severity }) => severity !== 'info').map(problemText);
  if (losses.length > 0) void vscode.window.showWarningMessage(inertText([done, ...losses].join(' ')));
  else if (file) void offerToOpen(done, file, format);
  else vscode.window.setStatusBarMessage(done, 4000);
}

async function copy(text: string): Promise<void> {
  if (text.length > MOST_COPIED_CHARACTERS) {
    throw new UserError('This is too large for the clipboard. Export it to a file, or filter the table first.');
  }
  await vscode.env.clipboard.writeText(text);
}

async function offerToOpen(message: string, file: vscode.Uri, format: ExportFormat): Promise<void> {
  if (!(await vscode.window.showInformationMessage(inertText(message), 'Open'))) return;
  // A browser can reach the file only when it is on the user's own machine.
  if (format === 'html' && !vscode.env.remoteName) await vscode.env.openExternal(file);
  else await vscode.commands.executeCommand('vscode.open', file);
}
