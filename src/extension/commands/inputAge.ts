import * as vscode from 'vscode';

/** When the input was last written, in ms; undefined when there is no such file or folder. */
export async function writtenAt(input: vscode.Uri): Promise<number | undefined> {
  try {
    return (await vscode.workspace.fs.stat(input)).mtime;
  } catch {
    return undefined;
  }
}

/** Files that were checked out, copied or unpacked together differ in age by less than this, and by chance. */
const SAME_TIME_MS = 2000;
const EARLIER_NAME = /(?<![a-z])(old|before|base|baseline|prev|previous)(?![a-z])/i;

/** Puts the older side first. Where the times cannot tell, a name such as "before" does, else the given order. */
export async function oldestFirst(sides: vscode.Uri[][]): Promise<vscode.Uri[][]> {
  const times = await Promise.all(sides.map(async ([first]) => (await writtenAt(first)) ?? Date.now()));
  const sharedParts = sides
    .map(([first]) => first.path.split('/'))
    .reduce((shared, parts) => shared.filter((part, index) => part === parts[index]));
  const soundsEarlier = ([first]: vscode.Uri[]): number =>
    Number(first.path.split('/').some((part) => !sharedParts.includes(part) && EARLIER_NAME.test(part)));
  const areTogether = Math.max(...times) - Math.min(...times) < SAME_TIME_MS;
  return sides
    .map((side, index) => ({ side, time: times[index] }))
    .sort((a, b) => (areTogether ? soundsEarlier(b.side) - soundsEarlier(a.side) : 0) || a.time - b.time)
    .map(({ side }) => side);
}

export function ageText(time: number): string {
  const minutes = (Date.now() - time) / 60_000;
  const words = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
  if (minutes < 1) return 'just now';
  if (minutes < 60) return words.format(-Math.floor(minutes), 'minute');
  if (minutes < 24 * 60) return words.format(-Math.floor(minutes / 60), 'hour');
  return words.format(-Math.floor(minutes / (24 * 60)), 'day');
}
