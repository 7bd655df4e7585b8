// Starts the command line from V8's code cache, since compiling it takes longer than reading a small file does.
// Node 20 has no cache of its own.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'commands.js');
const cacheFile = join(__dirname, 'commands.cache');

const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
const source = `(function (require, module, exports, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
const script = new Script(source, { filename, cachedData });

/** At exit, the cache also holds the functions that were compiled on the way. */
function saveCache(): void {
  const draft = `${cacheFile}.${process.pid}`;
  try {
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, cacheFile);
  } catch {
    // A read-only installation only starts more slowly.
  }
}

if (!cachedData || script.cachedDataRejected) process.on('exit', saveCache);
script.runInThisContext()(require, module, exports, __dirname);
