import * as vscode from 'vscode';
import type { SideRequest } from '../engine/client';
import { type InputSpec, UserError } from '../protocol';
import { openRepositoryOf } from './git';
import type { Services } from './services';
import { SNAPSHOT_SCHEME } from './snapshots';
import { inputName, sideLabels, type Sides } from './tabAddress';

/** The version that a tab showed before its latest reload. The query is that tab's id, a colon and a serial number. */
export const PREVIOUS_SCHEME = 'tracestat-previous';

/** What the engine needs to open these sides. */
export function sideRequests(sides: Sides, services: Services): Promise<SideRequest[]> {
  const labels = sideLabels(sides);
  const all = sides.flat();
  return Promise.all(
    sides.map(async (side, index): Promise<SideRequest> => {
      const label = labels[index];
      if (side[0].scheme === PREVIOUS_SCHEME) {
        return { label, previousOf: services.tabs.withId(side[0].query.split(':')[0])?.sessionId ?? 0 };
      }
      return { label, inputs: await Promise.all(side.map((input) => specOf(input, inputName(input, all), services))) };
    }),
  );
}

/** Only a `file:` URI is read by its path: a `git:` URI has the path of the working copy, which is another version. */
async function specOf(input: vscode.Uri, name: string, { snapshots }: Services): Promise<InputSpec> {
  if (input.scheme === 'file') return { name, path: input.fsPath };
  if (input.scheme === SNAPSHOT_SCHEME) return { name, chunks: [await snapshots.read(input)] };
  if (input.scheme === 'git') await openRepositoryOf(input);
  try {
    return { name, chunks: [await vscode.workspace.fs.readFile(input.with({ fragment: '' }))] };
  } catch (error) {
    const causes: Record<string, string> = {
      FileNotFound: input.scheme === 'git' ? 'That revision has no such file' : 'There is no such file',
      FileIsADirectory: 'A folder can be read only from a disk',
    };
    const { code, message } = error as vscode.FileSystemError;
    throw new UserError(`${name}: ${causes[code] ?? message}.`);
  }
}
