// Picks out the few functions that one source file needs, so that the editor never receives a whole run's names.
import type { Analyst, Side } from '../analysis';
import type { Run } from '../model';
import type { Position, Query, SourceHint } from '../protocol';
import { ownName, pathParts } from '../protocol/functionName';

const MOST_HINTS = 2000;

/** The functions recorded in a file of this name, or those with no recorded place whose own name is one of these. */
export type HintRequest = { fileName: string } | { ownNames: string[] };

type Index = Map<string, string[]>;
const indexes = { byFile: new WeakMap<Run, Index>(), byOwnName: new WeakMap<Run, Index>() };

export function hintsFor(analyst: Analyst, sides: Side[], query: Query, request: HintRequest): SourceHint[] {
  const [kind, keys] =
    'fileName' in request
      ? (['byFile', [request.fileName.toLowerCase()]] as const)
      : (['byOwnName', request.ownNames] as const);
  const runs = sides.flatMap((side) => side.runs);
  const names = [...new Set(runs.flatMap((run) => keys.flatMap((key) => indexOf(run, kind).get(key) ?? [])))];
  if (names.length === 0) return [];
  const patterns = names.slice(0, MOST_HINTS).map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return analyst.hints({ ...query, filter: `^(?:${patterns.join('|')})$`, matchCase: true });
}

/** Where the last side that knows says the function is: the newest code is the likeliest to be in the editor. */
export function locate(sides: Side[], name: string): Position | undefined {
  for (const { subjects } of sides.flatMap((side) => side.runs).reverse()) {
    const code = subjects.find((subject) => subject.name === name && subject.code)?.code;
    if (code) return code;
  }
  return undefined;
}

function indexOf(run: Run, kind: keyof typeof indexes): Index {
  let index = indexes[kind].get(run);
  if (index) return index;
  indexes[kind].set(run, (index = new Map()));
  for (const { name, code } of run.subjects) {
    const key =
      kind === 'byFile' ? code && pathParts(code.file).at(-1)?.toLowerCase() : code ? undefined : ownName(name);
    if (key && !index.get(key)?.push(name)) index.set(key, [name]);
  }
  return index;
}
