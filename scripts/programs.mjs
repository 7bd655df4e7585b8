// Finds the VS Code and the browser that `npm start` and the tests run in, and gets those that are missing.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { onPath, ROOT, run, runTool } from './run.mjs';

const CODE_SERVER_VERSION = '4.114.0';
export const DOWNLOADS = join(ROOT, '.vscode-test');
export const IS_ROOT = process.getuid?.() === 0;

function namedBy(variable) {
  const file = process.env[variable];
  if (file && !existsSync(file)) throw new Error(`${variable} names ${file}, which does not exist.`);
  return file ? resolve(file) : undefined;
}

/** code-server is VS Code served to a browser. There is none for Windows, where this gives undefined. */
export async function getCodeServer() {
  // conda-forge's launcher cannot run from a path that has a space in it.
  const parent = /\s/.test(DOWNLOADS) ? join(homedir(), '.cache', 'tracestat') : DOWNLOADS;
  const folder = join(parent, `code-server-${CODE_SERVER_VERSION}`);
  const own = join(folder, 'bin', 'code-server');
  const found = namedBy('CODE_SERVER') ?? (existsSync(own) ? own : onPath('code-server'));
  if (found || process.platform === 'win32') return found;

  console.log(`Installing code-server in ${folder}`);
  const conda = onPath('micromamba', 'mamba', 'conda');
  const fromCondaForge = ['--override-channels', '-c', 'conda-forge', `code-server=${CODE_SERVER_VERSION}`];
  if (conda) run(conda, ['create', '-q', '-y', '-p', folder, ...fromCondaForge]);
  else await unpackRelease(folder);
  return own;
}

async function unpackRelease(folder) {
  const system = process.platform === 'darwin' ? 'macos' : 'linux';
  const name = `code-server-${CODE_SERVER_VERSION}-${system}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  const address = `https://github.com/coder/code-server/releases/download/v${CODE_SERVER_VERSION}/${name}.tar.gz`;
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`Could not get ${address}. Install code-server or micromamba, or set CODE_SERVER.`);
  const archive = `${folder}.tar.gz`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(archive, Buffer.from(await response.arrayBuffer()));
  run('tar', ['-xzf', archive, '-C', folder, '--strip-components=1']);
  rmSync(archive);
}

export async function getChromium() {
  const find = () => onPath('chromium', 'chromium-browser', 'google-chrome');
  const found = namedBy('CHROMIUM') ?? find();
  if (found) return found;
  const playwrights = (await import('playwright-core')).chromium.executablePath();
  if (existsSync(playwrights)) return playwrights;

  console.log('Installing Chromium');
  // A bare container also lacks the libraries that a downloaded browser needs; Debian's package brings them.
  if (IS_ROOT && onPath('apt-get')) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    run('apt-get', ['update', '-qq'], { env });
    run('apt-get', ['install', '-qq', '-y', '--no-install-recommends', 'chromium', 'fonts-dejavu-core'], { env });
    return find();
  }
  runTool('playwright-core', 'install', '--no-shell', 'chromium');
  return playwrights;
}
