// What the user can do about an input that does not load as it stands.
import * as vscode from 'vscode';
import { type LoadFilter, parseTime, type Query } from '../../protocol';
import { answerOf } from '../messages';
import type { ResultTab } from '../resultTab';

export async function pickFormat(tab: ResultTab, { inputFormat }: Query): Promise<void> {
  const formats = answerOf(await tab.ask((session) => session.formats())) ?? [];
  const choices = [
    ...(inputFormat ? [{ label: 'Detect from the content', id: null }] : []),
    ...formats.map(({ id, title, isFolder }) => ({ label: title, description: isFolder ? `${id}, a folder` : id, id })),
  ];
  const picked = await vscode.window.showQuickPick(choices, { title: 'Read As', matchOnDescription: true });
  if (picked) tab.page.apply({ inputFormat: picked.id });
}

export async function loadLess(tab: ResultTab, { load }: Query): Promise<void> {
  const typed = await vscode.window.showInputBox({
    title: 'Load Part of the Trace',
    prompt: 'Keep the calls that start in this time range, counted from the first event. Leave it empty to load all.',
    placeHolder: '0s to 10s',
    value: load && `${(load.from ?? 0) / 1e9}s to ${load.to === undefined ? '' : `${load.to / 1e9}s`}`,
    validateInput: (text) =>
      !text.trim() || parseRange(text)
        ? undefined
        : 'Type two times with units, the earlier first, such as 500ms to 2s.',
  });
  if (typed !== undefined) tab.page.apply({ load: parseRange(typed) ?? null });
}

/** "1s to 2s", "1s-2s" or "1s..2s"; either end may be left out. */
function parseRange(text: string): LoadFilter | undefined {
  const ends = text.split(/to|\.\.|–|(?<!\de)-/i).map((end) => end.trim());
  if (ends.length !== 2 || !ends.some(Boolean)) return undefined;
  const [from, to] = ends.map((end) => (end ? (parseTime(end) ?? NaN) : undefined));
  return (from ?? 0) < (to ?? Infinity) ? { from, to } : undefined;
}
