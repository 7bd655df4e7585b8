import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { pathParts } from '../../protocol/functionName';
import { pickText } from '../messages';

const MOST_NAMESAKES = 500;
/** Hints ask on every edit and scroll of the panel, and a search of a large workspace is slow. */
const SEARCH_KEPT_MS = 30_000;

/** Finds the files that recorded paths stand for. A recorded path is only ever the name of a file to open. */
export class SourceFiles {
  private readonly chosen = new Map<string, vscode.Uri>();
  private readonly searches = new Map<string, Thenable<vscode.Uri[]>>();

  /** The files that share the longest end with `recorded`: one, unless it is ambiguous. `inputs` are the result's own. */
  async candidates(recorded: string, inputs: vscode.Uri[]): Promise<vscode.Uri[]> {
    const parts = pathParts(recorded);
    const name = parts.at(-1);
    if (!name) return [];
    const [known] = await existing([this.chosen.get(recorded) ?? [], exactFile(recorded) ?? []].flat());
    if (known) return [known];

    const folders = inputs.filter(({ scheme }) => scheme === 'file').map((input) => vscode.Uri.joinPath(input, '..'));
    const nearby = await existing(
      folders.flatMap((folder) => [parts.join('/'), name].map((end) => vscode.Uri.joinPath(folder, end))),
    );
    const open = vscode.workspace.textDocuments.map(({ uri }) => uri).filter(({ scheme }) => scheme === 'file');
    const all = new Map([...nearby, ...(await this.search(name)), ...open].map((file) => [String(file), file]));
    const scored = [...all.values()].map((file) => ({ file, shared: sharedEnd(parts, pathParts(file.path)) }));
    const longest = Math.max(1, ...scored.map(({ shared }) => shared));
    const best = scored.filter(({ shared }) => shared === longest).map(({ file }) => file);
    // A relative path starts where the program was built, and a result is most often recorded there too.
    const bestNearby = best.filter((file) => nearby.some(({ path }) => path === file.path));
    return bestNearby.length === 1 && !/^([a-z]+:)?[\\/]/i.test(recorded) ? bestNearby : best;
  }

  /** Asks which of several files is meant, and remembers the answer. */
  async choose(recorded: string, candidates: vscode.Uri[]): Promise<vscode.Uri | undefined> {
    const picked = await vscode.window.showQuickPick(
      candidates.map((file) => ({ label: pickText(vscode.workspace.asRelativePath(file)), file })),
      { title: pickText(`Which File Is ${recorded}?`) },
    );
    if (picked) this.chosen.set(recorded, picked.file);
    return picked?.file;
  }

  forgetSearches(): void {
    this.searches.clear();
  }

  private search(name: string): Thenable<vscode.Uri[]> {
    let search = this.searches.get(name);
    if (!search) {
      search = vscode.workspace.findFiles(`**/${name.replace(/[*?[\]{}!,]/g, '?')}`, undefined, MOST_NAMESAKES);
      this.searches.set(name, search);
      setTimeout(() => this.searches.delete(name), SEARCH_KEPT_MS);
    }
    return search;
  }
}

/** A path on another host, such as `\\server\share`, is not tried: that would be a connection that the input chose. */
function exactFile(recorded: string): vscode.Uri | undefined {
  const path = recorded.startsWith('file:///') ? vscode.Uri.parse(recorded).fsPath : recorded;
  return isAbsolute(path) && !/^[\\/]{2}/.test(path) ? vscode.Uri.file(path) : undefined;
}

async function existing(files: vscode.Uri[]): Promise<vscode.Uri[]> {
  const stats = await Promise.all(files.map((file) => vscode.workspace.fs.stat(file).then(undefined, () => undefined)));
  return files.filter((_, index) => (stats[index]?.type ?? 0) & vscode.FileType.File);
}

/** Letter case is ignored, since the recording may come from a system that ignores it. */
function sharedEnd(a: string[], b: string[]): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count)?.toLowerCase() === b.at(-1 - count)?.toLowerCase()) count++;
  return count;
}
