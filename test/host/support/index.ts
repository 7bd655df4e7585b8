import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

export const extension = vscode.extensions.getExtension('tracestat.tracestat')!;

/** Writes a file in the workspace, which all test files share. */
export function writeFile(path: string, content: string | Uint8Array): vscode.Uri {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, path);
  mkdirSync(dirname(uri.fsPath), { recursive: true });
  writeFileSync(uri.fsPath, content);
  return uri;
}

/** Asks again and again until the answer is truthy. */
export async function eventually<T>(what: string, ask: () => T | PromiseLike<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 45_000; Date.now() < deadline; await sleep(100)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export async function closeAll() {
  while (vscode.window.tabGroups.all.some(({ tabs }) => tabs.length > 0)) {
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
}
