import type { Json } from '../shared/json';
import type { RunBuilder } from '../shared/runBuilder';

const ANONYMOUS = '(anonymous)';

interface Definition {
  name: string;
  url: string;
  line: number;
  /** Ways to tell it from others of its name, from the one that survives most edits to the one that is unique. */
  labels: string[];
}

/** The subject of each call frame. One name can be several functions, so the place is part of the label. */
export function frameSubjects(frames: Json[], out: RunBuilder): number[] {
  const definitions = new Map<string, Definition>();
  const uses = new Map<string, number>();
  const definitionOfFrame = frames.map((frame) => {
    const name = frame.get('functionName').string || ANONYMOUS;
    const url = frame.get('url').string ?? '';
    const [line, column] = ['lineNumber', 'columnNumber'].map((key) => frame.get(key).number + 1 || 0);
    const key = `${name}\0${url}:${line}:${column}`;
    let definition = definitions.get(key);
    if (!definition) {
      const file = url.startsWith('node:') ? url : (url.split(/[?#]/)[0].split(/[\\/]/).pop() ?? '');
      const labels = [file, `${file}:${line}`, `${file}:${line}:${column}`, `${url}:${line}:${column}`];
      definitions.set(
        key,
        (definition = { name, url, line, labels: name === ANONYMOUS && line ? labels.slice(1) : labels }),
      );
      for (const label of new Set(definition.labels))
        uses.set(`${name}\0${label}`, (uses.get(`${name}\0${label}`) ?? 0) + 1);
    }
    return definition;
  });

  const subjects = new Map<Definition, number>();
  for (const definition of definitions.values()) {
    const { name, url, line, labels } = definition;
    const param = labels.find((label) => uses.get(`${name}\0${label}`) === 1) ?? labels[labels.length - 1];
    const file = pathOf(url);
    subjects.set(
      definition,
      out.subject(name, param, {
        stableName: name === ANONYMOUS ? undefined : name,
        code: file ? { file, line } : undefined,
      }),
    );
  }
  return definitionOfFrame.map((definition) => subjects.get(definition) ?? 0);
}

/** The path in a script's URL; empty for the runtime's own scripts. */
function pathOf(url: string): string {
  if (/^(node:|native |wasm:|data:)/.test(url)) return '';
  const path = /^[a-z][\w+.-]+:\/\/[^/]*([^?#]*)/i.exec(url)?.[1];
  if (path === undefined) return url;
  try {
    return decodeURIComponent(path).replace(/^\/(?=[a-z]:)/i, '');
  } catch {
    return path;
  }
}
