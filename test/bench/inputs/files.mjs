// Writes inputs into a temporary folder, once: they are large, and the same on every run.
import { execFileSync } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

export const FOLDER = join(tmpdir(), 'tracestat-bench');

function once(name, write) {
  const path = join(FOLDER, name);
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  write(`${path}.part`);
  renameSync(`${path}.part`, path);
  return path;
}

/** A file of about `megabytes`. `pieces` yields Latin-1 text, and `undefined` wherever the file may end. */
export function generated(name, megabytes, makeContent) {
  return once(`${megabytes}MB-${name}`, (path) => {
    const { head = '', pieces, tail = '', arrange } = makeContent();
    const file = openSync(path, 'w');
    const pending = [];
    const flush = () => {
      for (let i = 0; i < pending.length; i += 2000) writeFileSync(file, pending.slice(i, i + 2000).join(''), 'latin1');
      pending.length = 0;
    };
    writeFileSync(file, head);
    let size = 0;
    for (const piece of pieces) {
      if (piece === undefined && size >= megabytes * 1e6) break;
      if (!piece) continue;
      size += piece.length;
      if (pending.push(piece) >= 2000 && !arrange) flush();
    }
    arrange?.(pending);
    flush();
    writeFileSync(file, tail);
    closeSync(file);
  });
}

export const gzipped = (path) =>
  once(`${path.slice(FOLDER.length + 1)}.gz`, (target) => writeFileSync(target, gzipSync(readFileSync(path))));

/** Needs gcc and uftrace. */
export function recorded(calls) {
  const source = join(import.meta.dirname, 'workload.c');
  const program = once('workload', (path) =>
    execFileSync('gcc', ['-O1', '-pg', '-fno-inline', '-fno-optimize-sibling-calls', source, '-o', path]),
  );
  return once(`${calls}-calls.data`, (path) =>
    execFileSync('uftrace', ['record', '--no-event', '-d', path, program, String(calls)]),
  );
}
