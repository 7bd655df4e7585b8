// A tab's URI says all that it shows, so VS Code can restore, split and reopen it with no state of ours.
import { homedir } from 'node:os';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { type Query, shortened } from '../protocol';

export const VIEW_TYPE = 'tracestat.result';
const SCHEME = 'tracestat';
/** With longer labels, the tab would push its own close button out of the window. */
const LONGEST_TITLE_PART = 40;

/** The inputs of each side. A summary has one side. */
export type Sides = vscode.Uri[][];

/** The queries that tabs about to open are to start from, by address. */
const handedOver = new Map<string, Query>();

export async function openResult(
  sides: Sides,
  { query, viewColumn }: { query?: Query; viewColumn?: vscode.ViewColumn } = {},
): Promise<void> {
  const address = addressOf(sides);
  if (query) handedOver.set(String(address), query);
  await vscode.commands.executeCommand('vscode.openWith', address, VIEW_TYPE, { preview: false, viewColumn });
}

/** The query that `openResult` was given for these sides, once. */
export function takeQuery(sides: Sides): Query | undefined {
  const address = String(addressOf(sides));
  const query = handedOver.get(address);
  handedOver.delete(address);
  return query;
}

/** One file or folder is its own address. Anything else is listed in the query, under a path that is the tab's title. */
export function addressOf(sides: Sides): vscode.Uri {
  const [first, ...others] = sides.flat();
  if (others.length === 0 && first.scheme === 'file') return first;
  const title = sideLabels(sides)
    .map((label) => shortened(label, LONGEST_TITLE_PART))
    .join(' ↔ ')
    .replaceAll('/', '∕');
  const query = JSON.stringify(sides.map((side) => side.map(String)));
  return vscode.Uri.from({ scheme: SCHEME, path: `/${title}`, query });
}

export function sidesAt(address: vscode.Uri): Sides {
  if (address.scheme !== SCHEME) return [[address]];
  return (JSON.parse(address.query) as string[][]).map((side) => side.map((input) => vscode.Uri.parse(input)));
}

/** The address of a tab of ours, whether or not VS Code has shown it yet. */
export function addressOfTab(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  return tab?.input instanceof vscode.TabInputCustom && tab.input.viewType === VIEW_TYPE ? tab.input.uri : undefined;
}

export function sideLabels(sides: Sides): string[] {
  const all = sides.flat();
  return sides.map(([first, ...more]) => inputName(first, all) + (more.length ? ` and ${more.length} more` : ''));
}

/** The shortest end of the path that tells `input` from the others. A fragment names a version, such as a commit. */
export function inputName(input: vscode.Uri, among: vscode.Uri[] = []): string {
  const parts = input.path.split('/').filter(Boolean);
  const rivals = among.filter(({ path }) => path !== input.path);
  let name = posix.basename(input.path);
  for (let kept = 2; kept <= parts.length && rivals.some(({ path }) => path.endsWith(`/${name}`)); kept++) {
    name = parts.slice(-kept).join('/');
  }
  return input.fragment ? `${name} (${input.fragment})` : name;
}

/** Where to offer to save an export, without a suffix: beside the inputs, unless they are our samples. */
export function exportSuggestion(sides: Sides, extensionUri: vscode.Uri): vscode.Uri {
  const file = sides.flat().find(({ scheme, path }) => scheme === 'file' && !path.startsWith(`${extensionUri.path}/`));
  const folder = file ? vscode.Uri.joinPath(file, '..') : vscode.workspace.workspaceFolders?.[0]?.uri;
  const stems = sides.slice(0, 2).map(([first]) => posix.basename(first.path).replace(/(\.[a-z]\w*)+$/i, ''));
  const name = sides.length === 1 ? `${stems[0]}-summary` : `${[...new Set(stems)].join('-vs-')}-comparison`;
  return vscode.Uri.joinPath(folder ?? vscode.Uri.file(homedir()), name);
}
