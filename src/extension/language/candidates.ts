import * as vscode from 'vscode';

const LANGUAGES = ['json', 'jsonc', 'jsonl', 'plaintext', 'log', 'csv', 'tsv', 'csv (semicolon)', 'dynamic csv'];

/** The documents that the server hears of. Only it can tell which of them are results. */
export const RESULT_TEXTS = ['file', 'untitled'].flatMap((scheme) =>
  LANGUAGES.map((language) => ({ scheme, language })),
);

const HEAD_CHARS = 1 << 16;
/** A number that stands alone, with at most a unit: not a version, a date or part of a name. */
const NUMBER = /(?:^|[\s,;:|[("])-?\d{1,30}(?:\.\d{1,30})?(?:e[-+]?\d+)?[nuµm]?s?(?=[\s,;:|\]})"]|$)/gi;

/** Every result holds a few numbers, which a manifest or a list of names does not. */
export function couldBeResult(document: vscode.TextDocument): boolean {
  if (!vscode.languages.match(RESULT_TEXTS, document)) return false;
  const head = document.getText(new vscode.Range(new vscode.Position(0, 0), document.positionAt(HEAD_CHARS)));
  const numbers = head.matchAll(NUMBER);
  return !numbers.next().done && !numbers.next().done;
}
