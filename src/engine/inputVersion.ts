import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { InputSpec } from '../protocol';

/** Enough for any recording, and quick on a folder that turns out to be a source tree. */
const MOST_ENTRIES = 50_000;

export interface InputVersion {
  bytes: number;
  /** Changes when the input is rewritten. Undefined for content that has no path. */
  stamp?: string;
}

/** An input that cannot be looked at counts as empty: loading it says why. */
export function versionOf(input: InputSpec): InputVersion {
  if ('chunks' in input) return { bytes: input.chunks.reduce((size, chunk) => size + chunk.length, 0) };
  const paths = [input.path];
  let bytes = 0;
  let changed = 0;
  for (let next = 0; next < paths.length && next < MOST_ENTRIES; next++) {
    try {
      const stats = statSync(paths[next]);
      changed = Math.max(changed, stats.mtimeMs, stats.ctimeMs);
      if (!stats.isDirectory()) bytes += stats.size;
      else for (const name of readdirSync(paths[next])) paths.push(join(paths[next], name));
    } catch {
      continue;
    }
  }
  return { bytes, stamp: JSON.stringify([input.path, paths.length, bytes, changed]) };
}
