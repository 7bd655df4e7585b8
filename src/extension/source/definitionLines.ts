// Checks a recorded line against the text, with no language extension: the source may have changed since the recording.
import { ownName } from '../../protocol/functionName';

/** Longer files are generated, and longer lines minified; searching them would hold up the editor. */
const MOST_LINES_SEARCHED = 30_000;
const LONGEST_LINE = 400;
const WORD = /[\p{L}\p{N}_$]+/gu;

export interface Lines {
  lineCount: number;
  lineAt(line: number): { text: string };
}

/** Gives the line, from 0, that defines a function expected at `line`; undefined when the text does not have it. */
export function definitionFinder(document: Lines): (name: string, line: number) => number | undefined {
  const textAt = (line: number): string => document.lineAt(line).text.slice(0, LONGEST_LINE);
  let definitions: Map<string, number[]> | undefined;
  return (name, line) => {
    const word = ownName(name);
    const isInside = line >= 0 && line < document.lineCount;
    if (!word) return isInside ? line : undefined;
    if (isInside && wordsDefinedOn(textAt(line)).includes(word)) return line;
    if (!definitions) {
      definitions = new Map();
      for (let each = 0; each < Math.min(document.lineCount, MOST_LINES_SEARCHED); each++) {
        for (const defined of wordsDefinedOn(textAt(each))) {
          if (!definitions.get(defined)?.push(each)) definitions.set(defined, [each]);
        }
      }
    }
    const nearest = definitions.get(word)?.reduce((a, b) => (Math.abs(b - line) < Math.abs(a - line) ? b : a));
    return nearest ?? (isInside && textAt(line).match(WORD)?.includes(word) ? line : undefined);
  };
}

/** The words of a line that could be the name in a function's heading, in the C family, Go, Rust, Python or JavaScript. */
function wordsDefinedOn(text: string): string[] {
  const code = text.split(/\/\/|\/\*|#/, 1)[0].trimEnd();
  const opensBody = code.includes('{') || code.includes('=>');
  if (/^\s*(\*|(if|else|elif|for|while|switch|return|case|with|await|throw|assert|defer|go)\b)/.test(code)) return [];
  if (code.endsWith(';') && !opensBody) return [];
  const declared = /\b(?:def|fn|function\*?|func(?: ?\([^()]*\))?) +([\p{L}\p{N}_$]+)/u.exec(code);
  if (declared) return [declared[1]];
  const [before, after = ''] = code.split(/([(=].*)/);
  const word = before
    .replace(/<[^<>]*>\s*$/, '')
    .match(WORD)
    ?.at(-1);
  if (!word || !after) return [];
  if (after.startsWith('=')) return /=>|\b(function|lambda)\b/.test(after) ? [word] : [];
  // With nothing before it, `name(…)` is a call, unless it starts its line or opens a body.
  const hasType = /[\w>*&] +[*&]*[\w:~<>]+\s*$/.test(before);
  return !/\.|->/.test(before) && (hasType || /^\S/.test(code) || code.endsWith('{')) ? [word] : [];
}
