import { posix } from 'node:path';
import * as vscode from 'vscode';

/** A rewrite comes as a burst of events, and is read once they stop. */
const QUIET_MS = 400;
/** How long an input that looks half-written must stay untouched before it counts as finished, and damaged. */
const PATIENCE_MS = 5000;
/** A folder of runs has fewer recordings than this; a source tree opened by mistake has more folders. */
const MOST_FOLDERS = 200;

/** Reads the inputs again. Resolves to false when they look half-written, which `isFinal` says to accept. */
export type Reload = (isFinal: boolean) => Promise<boolean>;

/** Reloads files and folders when they are rewritten, replaced or added to. */
export class InputWatcher {
  private readonly subscriptions: vscode.Disposable[] = [];
  private readonly insides = new Map<string, vscode.Disposable>();
  private timer?: NodeJS.Timeout;
  private changes = 0;
  private isDisposed = false;

  constructor(
    inputs: vscode.Uri[],
    private readonly reload: Reload,
  ) {
    for (const input of inputs.filter(({ scheme }) => scheme === 'file')) {
      // The parent is watched, because a producer may replace the input, and a name is not a safe glob.
      const name = posix.basename(input.path);
      this.subscriptions.push(
        watch(vscode.Uri.joinPath(input, '..'), ({ path }) => {
          if (posix.basename(path) !== name) return;
          void this.watchInside(input, true);
          this.changed();
        }),
      );
      void this.watchInside(input, true);
    }
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    for (const subscription of [...this.subscriptions, ...this.insides.values()]) subscription.dispose();
  }

  /** A watcher follows the folder that it was made for, so a new folder of the same name needs a new one. */
  private async watchInside(folder: vscode.Uri, mayHoldRuns: boolean): Promise<void> {
    const stat = await vscode.workspace.fs.stat(folder).then(undefined, () => undefined);
    if (this.isDisposed || !stat || !(stat.type & vscode.FileType.Directory)) return;
    if (!mayHoldRuns && this.insides.size > MOST_FOLDERS) return;
    this.insides.get(folder.path)?.dispose();
    const watcher = watch(folder, (entry) => {
      if (mayHoldRuns) void this.watchInside(entry, false);
      this.changed();
    });
    this.insides.set(folder.path, watcher);
    const entries = mayHoldRuns ? await vscode.workspace.fs.readDirectory(folder).then(undefined, () => []) : [];
    for (const [name] of entries.filter(([, type]) => type & vscode.FileType.Directory).slice(0, MOST_FOLDERS)) {
      void this.watchInside(vscode.Uri.joinPath(folder, name), false);
    }
  }

  private changed(): void {
    this.changes++;
    this.reloadAfter(QUIET_MS, false);
  }

  private reloadAfter(delay: number, isFinal: boolean): void {
    const { changes } = this;
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      const isDone = await this.reload(isFinal);
      if (!isDone && !isFinal && changes === this.changes && !this.isDisposed) this.reloadAfter(PATIENCE_MS, true);
    }, delay);
  }
}

function watch(folder: vscode.Uri, onEvent: (entry: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '*'));
  watcher.onDidCreate(onEvent);
  watcher.onDidChange(onEvent);
  watcher.onDidDelete(onEvent);
  return watcher;
}
