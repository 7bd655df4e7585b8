import { readFileSync, statSync } from 'node:fs';
import { type LoadOptions, readFile, readFolder } from '../formats';
import { memorySource } from '../formats/shared/source';
import type { Run } from '../model';
import { type InputSpec, UserError } from '../protocol';
import { diskFile, diskFolder, fileFault, type ReadListener } from './diskSource';

/** Reads an input on the calling thread into its runs: one, or several for a folder of them. */
export async function loadHere(input: InputSpec, options: LoadOptions, onRead?: ReadListener): Promise<Run[]> {
  if ('chunks' in input) return [await readFile(memorySource(input.name, input.chunks), options)];
  const { name, path } = input;
  let stats;
  try {
    stats = statSync(path);
  } catch (error) {
    throw new UserError(`${name}: ${fileFault(error)}.`);
  }
  if (stats.isDirectory()) return readFolder(diskFolder(path, onRead), options, name);
  // A pipe, as from `<(command)`, can be read only once.
  const source = stats.isFile() ? diskFile(path, stats.size, onRead) : memorySource(name, [readFileSync(path)]);
  return [await readFile(source, options, name)];
}
