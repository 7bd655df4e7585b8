import type * as vscode from 'vscode';

/** Lines `first` to `last` were replaced, and those after them moved down by `growth`. */
interface Shift {
  at: number;
  first: number;
  last: number;
  growth: number;
  /** The edit ends before the text of line `last`, which therefore moves with it. */
  movesLast: boolean;
}

/** Remembers how edits have moved lines, to carry a recorded line number over to the text as it is now. */
export class LineShifts {
  private readonly documents = new Map<string, { shifts: Shift[]; saved: number }>();

  record({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    for (const { range, text } of contentChanges) {
      const { start, end } = range;
      const growth = text.split('\n').length - 1 - (end.line - start.line);
      if (growth === 0) continue;
      const history = this.documents.get(String(document.uri)) ?? { shifts: [], saved: 0 };
      history.shifts.push({
        at: Date.now(),
        first: start.line,
        last: end.line,
        growth,
        movesLast: end.character === 0,
      });
      this.documents.set(String(document.uri), history);
    }
  }

  saved({ uri }: vscode.TextDocument): void {
    const history = this.documents.get(String(uri));
    if (history) history.saved = history.shifts.length;
  }

  /** The edits that were not saved are gone with the document. */
  closed({ uri }: vscode.TextDocument): void {
    const history = this.documents.get(String(uri));
    history?.shifts.splice(history.saved);
  }

  clear(): void {
    this.documents.clear();
  }

  /** Where the line that was `line` at the time `since` is now. Both count from 0. */
  follow(uri: vscode.Uri, line: number, since: number): number {
    let now = line;
    for (const { at, first, last, growth, movesLast } of this.documents.get(String(uri))?.shifts ?? []) {
      if (at < since) continue;
      if (now > last || (now === last && movesLast)) now += growth;
      else if (now > first) now = Math.min(now, last + growth);
    }
    return now;
  }
}
