import { subtle } from 'node:crypto';
import * as vscode from 'vscode';
import { UserError } from '../protocol';
import { addressOfTab, inputName, sidesAt } from './tabAddress';

export const SNAPSHOT_SCHEME = 'tracestat-text';

/**
 * Text that has no file: unsaved, selected or pasted. It reaches the extension's storage, to outlast a window reload,
 * only once it has proved to be a result, since a clipboard can hold anything. It goes with the last tab that shows it.
 */
export class Snapshots {
  private readonly unsaved = new Map<string, Uint8Array>();

  constructor(private readonly folder: vscode.Uri) {}

  async add(name: string, text: string, version = ''): Promise<vscode.Uri> {
    const bytes = Buffer.from(text);
    // The same text is the same tab.
    const id = Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex', 0, 16);
    this.unsaved.set(id, bytes);
    return vscode.Uri.from({ scheme: SNAPSHOT_SCHEME, path: `/${name}`, query: id, fragment: version });
  }

  async read(snapshot: vscode.Uri): Promise<Uint8Array> {
    try {
      return this.unsaved.get(snapshot.query) ?? (await vscode.workspace.fs.readFile(this.fileOf(snapshot)));
    } catch {
      throw new UserError(
        `${inputName(snapshot)}: This text was kept only while its tab was open. Summarize it again.`,
      );
    }
  }

  /** Saves those of the inputs that are snapshots. */
  async keep(inputs: vscode.Uri[]): Promise<void> {
    for (const input of inputs.filter(isSnapshot)) {
      const bytes = this.unsaved.get(input.query);
      if (bytes) await vscode.workspace.fs.writeFile(this.fileOf(input), bytes);
      this.unsaved.delete(input.query);
    }
  }

  /** Forgets the text that only the closed tabs showed. */
  release(closed: readonly vscode.Tab[]): void {
    const inUse = snapshotsIn(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs)).map(({ query }) => query);
    for (const snapshot of snapshotsIn(closed).filter(({ query }) => !inUse.includes(query))) {
      this.unsaved.delete(snapshot.query);
      vscode.workspace.fs.delete(this.fileOf(snapshot)).then(undefined, () => undefined);
    }
  }

  private fileOf({ query }: vscode.Uri): vscode.Uri {
    return vscode.Uri.joinPath(this.folder, query.replace(/\W/g, '') || 'none');
  }
}

function isSnapshot({ scheme }: vscode.Uri): boolean {
  return scheme === SNAPSHOT_SCHEME;
}

function snapshotsIn(tabs: readonly vscode.Tab[]): vscode.Uri[] {
  return tabs
    .flatMap((tab) => addressOfTab(tab) ?? [])
    .flatMap((address) => sidesAt(address).flat())
    .filter(isSnapshot);
}
