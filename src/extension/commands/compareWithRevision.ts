import { posix } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../protocol';
import { type Commit, gitApi, openRepositoryOf, type Repository } from '../git';
import { pickText } from '../messages';
import type { Services } from '../services';
import { openResult } from '../tabAddress';
import { asSeen, chosenInputs, type Target } from './chosenInput';
import { ageText } from './inputAge';

const COMMITS_OFFERED = 100;

export async function compareWithRevision(services: Services, target?: Target): Promise<void> {
  const git = await gitApi();
  const [input] = await chosenInputs(target);
  if (!input) return;
  const name = posix.basename(input.path);
  if (input.scheme !== 'file' || (await vscode.workspace.fs.stat(input)).type & vscode.FileType.Directory) {
    throw new UserError(`${name}: Only a file in the working copy can be compared with a Git revision.`);
  }
  const commit = await pickCommit(await openRepositoryOf(input), input, name);
  if (!commit) return;
  // By its hash, so that the tab shows the same base after the branch has moved.
  const revision = git.toGitUri(input, commit.hash).with({ fragment: shortHash(commit) });
  await openResult([[revision], [await asSeen(input, services)]]);
}

async function pickCommit(repository: Repository, input: vscode.Uri, name: string): Promise<Commit | undefined> {
  // A repository without commits has no log.
  const commits = await repository.log({ path: input.fsPath, maxEntries: COMMITS_OFFERED }).catch(() => []);
  const title = pickText(`Compare ${name} with`);
  const picked = await vscode.window.showQuickPick<vscode.QuickPickItem & { commit?: Commit }>(
    [
      ...commits.map((commit) => ({
        label: pickText(commit.message.split('\n')[0]),
        description: shortHash(commit) + (commit.commitDate ? ` · ${ageText(commit.commitDate.getTime())}` : ''),
        commit,
      })),
      { label: '$(git-branch) A branch, tag or other revision…', alwaysShow: true },
    ],
    {
      title,
      placeHolder: commits.length > 0 ? 'The commits that changed it' : 'No commit on this branch has this file',
      matchOnDescription: true,
    },
  );
  if (!picked || picked.commit) return picked?.commit;
  const ref = (await vscode.window.showInputBox({ title, placeHolder: 'main, v1.2 or HEAD~3' }))?.trim();
  if (!ref) return undefined;
  // Git would take a leading dash for an option.
  const commit = ref.startsWith('-') ? undefined : await repository.getCommit(`${ref}^{commit}`).catch(() => undefined);
  if (!commit) throw new UserError(`Git knows no revision "${ref}".`);
  return commit;
}

function shortHash({ hash }: Commit): string {
  return hash.slice(0, 7);
}
