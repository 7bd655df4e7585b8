// The part of the built-in Git extension that is used here.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../protocol';

export interface Commit {
  hash: string;
  message: string;
  commitDate?: Date;
}

export interface Repository {
  log(options: { path: string; maxEntries: number }): Promise<Commit[]>;
  getCommit(ref: string): Promise<Commit>;
}

interface Git {
  openRepository(root: vscode.Uri): Promise<Repository | null>;
  toGitUri(uri: vscode.Uri, ref: string): vscode.Uri;
}

export async function gitApi(): Promise<Git> {
  if (!vscode.workspace.isTrusted) throw new UserError('Git is off in Restricted Mode. Trust this folder to use it.');
  const extension = vscode.extensions.getExtension<{ enabled: boolean; getAPI(version: 1): Git }>('vscode.git');
  const exported = await extension?.activate();
  if (!exported?.enabled) throw new UserError('This needs Git, and the built-in Git extension switched on.');
  return exported.getAPI(1);
}

/** A `git:` URI reads as missing until its repository is open, which VS Code does not always see to by itself. */
export async function openRepositoryOf({ path }: vscode.Uri): Promise<Repository> {
  const git = await gitApi();
  const root = await rootAbove(path);
  const repository = root && (await git.openRepository(root));
  if (!repository) throw new UserError(`${posix.basename(path)}: This file is not in a Git repository.`);
  return repository;
}

/** Only recent versions of the Git extension can tell this themselves. */
async function rootAbove(path: string): Promise<vscode.Uri | undefined> {
  const parent = posix.dirname(path);
  if (parent === path) return undefined;
  const folder = vscode.Uri.file(parent);
  return vscode.workspace.fs.stat(vscode.Uri.joinPath(folder, '.git')).then(
    () => folder,
    () => rootAbove(parent),
  );
}
