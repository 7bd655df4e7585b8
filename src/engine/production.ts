import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../protocol';
import { fileFault } from './diskSource';

const SOURCE_FILE = /\.(c|cc|cpp|cxx)$/i;
/** A kernel named only in a comment is not in use. Strings are matched so that a `//` in one starts no comment. */
const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"[^"\n]*"?|\w+/g;

/** Every identifier in the C and C++ files directly in `folder`: the kernels that production code uses are among them. */
export function productionIdentifiers(folder: string): string[] {
  const identifiers = new Set<string>();
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (!SOURCE_FILE.test(entry.name) || !(entry.isFile() || entry.isSymbolicLink())) continue;
      for (const [token] of readFileSync(join(folder, entry.name), 'utf8').matchAll(TOKEN))
        if (/^[A-Za-z_]/.test(token)) identifiers.add(token);
    }
  } catch (error) {
    const fault = error as NodeJS.ErrnoException;
    throw new UserError(
      `${fault.path ?? folder}: ${fault.code === 'ENOTDIR' ? 'this is not a folder' : fileFault(fault)}.`,
    );
  }
  return [...identifiers];
}
