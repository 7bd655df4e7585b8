import * as vscode from 'vscode';
import { UserError } from '../../protocol';
import type { Services } from '../services';
import { openResult } from '../tabAddress';
import { asSeen, chosenInputs, distinctRuns, type Target } from './chosenInput';

/** Several selected inputs are runs of the same code, and are pooled. */
export async function summarize(services: Services, target?: Target, selected?: unknown): Promise<void> {
  const inputs =
    Array.isArray(selected) && selected.length > 1
      ? distinctRuns(selected as vscode.Uri[])
      : await chosenInputs(target);
  if (inputs.length > 0) await openResult([await Promise.all(inputs.map((input) => asSeen(input, services)))]);
}

export async function summarizeSelection({ snapshots }: Services): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const inOrder = editor?.selections.toSorted((a, b) => a.start.compareTo(b.start)) ?? [];
  const text = inOrder.map((selection) => editor?.document.getText(selection)).join('\n');
  if (!text.trim()) throw new UserError('Select the text of a result first.');
  await openResult([[await snapshots.add('Selection', text)]]);
}

export async function summarizeClipboard({ snapshots }: Services): Promise<void> {
  const text = await vscode.env.clipboard.readText();
  if (!text.trim())
    throw new UserError('The clipboard holds no text. Copy the output of a benchmark or profiler first.');
  await openResult([[await snapshots.add('Clipboard', text)]]);
}

/** Extensions can reach a terminal's selection only through the clipboard, which is then put back. */
export async function summarizeTerminalSelection({ snapshots }: Services): Promise<void> {
  const { clipboard } = vscode.env;
  const before = await clipboard.readText();
  await clipboard.writeText('');
  await vscode.commands.executeCommand('workbench.action.terminal.copySelection');
  const text = await clipboard.readText();
  await clipboard.writeText(before);
  if (!text.trim()) throw new UserError('Select the text of a result in the terminal first.');
  await openResult([[await snapshots.add('Terminal', text)]]);
}
