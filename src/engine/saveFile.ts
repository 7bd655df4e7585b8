import { existsSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { sep } from 'node:path';
import { type InputSpec, UserError } from '../protocol';
import { fileFault } from './diskSource';

/** Writes the whole text or leaves `path` as it was. It never replaces one of the inputs, or a file inside one. */
export async function saveFile(path: string, text: string, inputs: InputSpec[]): Promise<void> {
  const exists = existsSync(path);
  const holdsTarget = (input: InputSpec): boolean =>
    'path' in input && existsSync(input.path) && (realpathSync(path) + sep).startsWith(realpathSync(input.path) + sep);
  if (exists && statSync(path).isFile() && inputs.some(holdsTarget)) {
    throw new UserError(
      `${path}: This is one of the inputs, and Tracestat never changes an input. Choose another name.`,
    );
  }
  try {
    // A device or a pipe must be written to, not replaced.
    if (exists && !statSync(path).isFile()) writeFileSync(path, text);
    else await (await import('write-file-atomic')).default(path, text);
  } catch (error) {
    throw new UserError(`${path}: ${fileFault(error)}, so nothing was saved.`);
  }
}
