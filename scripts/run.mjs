// Runs programs from the project's root, with no shell in between. It needs no dependency, since it installs them.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));

/** Shows the program's output, and throws if it fails. */
export function run(program, parameters, options = {}) {
  const { status, error } = spawnSync(program, parameters, { cwd: ROOT, stdio: 'inherit', ...options });
  if (status !== 0) throw error ?? new Error(`Failed: ${[program, ...parameters].join(' ')}`);
}

export function runNode(...parameters) {
  run(process.execPath, parameters);
}

/** Runs the command of an installed package. */
export function runTool(packageName, ...parameters) {
  const folder = join(ROOT, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  runNode(join(folder, typeof bin === 'string' ? bin : Object.values(bin)[0]), ...parameters);
}

/** The first of these programs that is on PATH. */
export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}

/** Installs the dependencies, unless they are already those of the lock file. */
export function installDependencies() {
  const record = join(ROOT, 'node_modules', '.package-lock.json');
  const packagesIn = (file) => JSON.parse(readFileSync(file, 'utf8')).packages;
  // A link leads to someone else's installation, which `npm ci` would empty.
  if (lstatSync(dirname(record), { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (existsSync(record)) {
    const installed = packagesIn(record);
    const isInstalled = ([path, { version, optional }]) => !path || optional || installed[path]?.version === version;
    if (Object.entries(packagesIn(join(ROOT, 'package-lock.json'))).every(isInstalled)) return;
  }
  // During `npm install -g` of a git URL, that command's settings are inherited.
  const parameters = [
    'ci',
    '--global=false',
    `--prefix=${ROOT}`,
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  ];
  if (process.env.npm_execpath) runNode(process.env.npm_execpath, ...parameters);
  else run('npm', parameters);
}
