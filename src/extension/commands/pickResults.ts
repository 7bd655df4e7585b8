import { posix } from 'node:path';
import * as vscode from 'vscode';
import { pickText } from '../messages';
import type { Services } from '../services';
import { browse, distinctRuns } from './chosenInput';
import { ageText, writtenAt } from './inputAge';

const MOST_SIBLINGS = 200;

interface Choice extends vscode.QuickPickItem {
  pick?: () => Promise<vscode.Uri[]>;
}

interface Request {
  title: string;
  /** Its neighbours are offered. */
  near: vscode.Uri;
  /** Not offered. */
  taken: vscode.Uri[];
  many?: boolean;
}

/** Offers the recording that uftrace set aside, recent results, results of the same kind nearby, and dialogs. */
export async function pickResults({ title, near, taken, many }: Request, services: Services): Promise<vscode.Uri[]> {
  const onDisk = near.scheme === 'file' ? near : undefined;
  const seen = new Set(taken.map(String));
  const choices = [
    ...(await section('previous recording', onDisk ? [near.with({ path: `${near.path}.old` })] : [], seen)),
    ...(await section('recent', services.recent.list(), seen)),
    ...(await section('in the same folder', onDisk ? await siblingsOf(near) : [], seen)),
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    { label: '$(file) Browse for files…', alwaysShow: true, pick: () => browse(title, 'files', onDisk) },
    { label: '$(folder) Browse for folders…', alwaysShow: true, pick: () => browse(title, 'folders', onDisk) },
  ];
  const options = { title: pickText(title), matchOnDescription: true, canPickMany: many };
  const picked: Choice | Choice[] | undefined = await vscode.window.showQuickPick<Choice>(choices, options);
  const inputs: vscode.Uri[] = [];
  for (const { pick } of [picked ?? []].flat()) inputs.push(...((await pick?.()) ?? []));
  return distinctRuns(inputs, many ? taken : []);
}

async function section(label: string, inputs: vscode.Uri[], seen: Set<string>): Promise<Choice[]> {
  const fresh = inputs.filter((input) => !seen.has(String(input)) && seen.add(String(input)));
  const times = await Promise.all(fresh.map(writtenAt));
  const choices = fresh.flatMap((input, index): Choice | [] => {
    const time = times[index];
    if (time === undefined) return [];
    const folder = posix.dirname(vscode.workspace.asRelativePath(input).replaceAll('\\', '/'));
    return {
      label: pickText(posix.basename(input.path)),
      description: pickText(folder === '.' ? ageText(time) : `${folder} · ${ageText(time)}`),
      pick: async () => [input],
    };
  });
  return choices.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...choices] : [];
}

/** The entries beside `input` that are of its kind: folders for a folder, files with the same suffix for a file. */
async function siblingsOf(input: vscode.Uri): Promise<vscode.Uri[]> {
  const folder = vscode.Uri.joinPath(input, '..');
  const entries = await vscode.workspace.fs.readDirectory(folder).then(undefined, () => []);
  const kindOf = ([name, type]: [string, vscode.FileType]): string =>
    type & vscode.FileType.Directory ? '/' : posix.extname(name.replace(/(\.(gz|zst|old))+$/i, '')).toLowerCase();
  const own = entries.find(([name]) => name === posix.basename(input.path));
  return entries
    .filter((entry) => own && !entry[0].startsWith('.') && kindOf(entry) === kindOf(own))
    .slice(0, MOST_SIBLINGS)
    .map(([name]) => name)
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => vscode.Uri.joinPath(folder, name));
}
