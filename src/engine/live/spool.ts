import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, openSync, read, unlinkSync, writeSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../../protocol';
import { fileFault } from '../diskSource';

/** A live tab's recording until it is saved: on disk, in a file without a name, so that nothing is ever left behind. */
export class Spool {
  private descriptor?: number;
  /** Of whole lines only. */
  private size = 0;

  append(line: string): void {
    if (this.descriptor === undefined) {
      const path = join(tmpdir(), `tracestat-${randomUUID()}`);
      this.descriptor = openSync(path, 'wx+', 0o600);
      unlinkSync(path);
    }
    const bytes = Buffer.from(line);
    for (let done = 0; done < bytes.length;) {
      done += writeSync(this.descriptor, bytes, done, bytes.length - done, this.size + done);
    }
    this.size += bytes.length;
  }

  /** Saves what has been recorded so far, or leaves `path` as it was. */
  async saveAs(path: string): Promise<void> {
    if (this.size === 0) throw new UserError('Nothing has been recorded yet.');
    const partial = `${path}.${randomUUID()}`;
    // A stream closes its file when it fails, and this one must stay open.
    const keepOpen = { read, close: (_: number, done: () => void): void => done() };
    try {
      const recorded = createReadStream('', { fd: this.descriptor, start: 0, end: this.size - 1, fs: keepOpen });
      await pipeline(recorded, createWriteStream(partial));
      await rename(partial, path);
    } catch (error) {
      await rm(partial, { force: true }).catch(() => undefined);
      throw new UserError(`${path}: ${fileFault(error)}, so nothing was saved.`);
    }
  }
}
