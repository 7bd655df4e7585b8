import { Input } from '../../shared/input';
import type { Source } from '../../shared/source';

/** The files of a recording, by name. */
export type Files = ReadonlyMap<string, Source>;

/** The lines of a text file; none when it is missing. */
export async function linesOf(file: Source | undefined): Promise<string[]> {
  const lines: string[] = [];
  if (file) await (await Input.open(file)).forEachLine((line) => lines.push(line));
  return lines;
}

/** Paths in a recording are those of the Linux machine that made it. */
export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
