import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Folder, Source } from '../formats/shared/source';
import { UserError } from '../protocol';

const CHUNK_BYTES = 1 << 18;

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file or folder',
  EACCES: 'Permission was denied',
  EPERM: 'Permission was denied',
  ENOTDIR: 'Part of the path is not a folder',
  EISDIR: 'It is a folder',
  ENOSPC: 'The disk is full',
  EROFS: 'The disk is read-only',
};

/** The cause of a failed file operation, in plain words and without a full stop. */
export function fileFault(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}

function orRefuse<T>(operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw new UserError(`${fileFault(error)}.`);
  }
}

/** Told how many bytes of which file have been read. */
export type ReadListener = (path: string, position: number) => void;

/** Reads synchronously, which is fastest, so it belongs in a worker or on the command line. */
export function diskFile(path: string, size: number, onRead?: ReadListener): Source {
  return {
    name: basename(path),
    size,
    async *chunks() {
      const descriptor = orRefuse(() => openSync(path, 'r'));
      try {
        const buffer = Buffer.allocUnsafeSlow(Math.min(CHUNK_BYTES, Math.max(size, 4096)));
        let position = 0;
        for (let count; (count = orRefuse(() => readSync(descriptor, buffer, 0, buffer.length, position))) > 0;) {
          position += count;
          onRead?.(path, position);
          yield buffer.subarray(0, count);
        }
        if (position < size)
          throw new UserError('The file became shorter while it was being read. Open it again once it is written.');
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

export function diskFolder(path: string, onRead?: ReadListener): Folder {
  return {
    name: basename(path),
    async list() {
      const files: Source[] = [];
      const folders: Folder[] = [];
      for (const name of orRefuse(() => readdirSync(path))) {
        const entry = join(path, name);
        const stats = orRefuse(() => statSync(entry, { throwIfNoEntry: false }));
        if (stats?.isDirectory()) folders.push(diskFolder(entry, onRead));
        else if (stats?.isFile()) files.push(diskFile(entry, stats.size, onRead));
      }
      return { files, folders };
    },
  };
}
