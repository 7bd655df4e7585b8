import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const DIST = join(import.meta.dirname, '..', '..', 'dist');
export const tracestat = (...args) => [process.execPath, join(DIST, 'cli.js'), ...args];
export const ROUNDS = Number(process.env.ROUNDS ?? 3);

/** Whether `--only` keeps a row. */
export const wanted = ({ name }) => new RegExp(process.env.BENCH_ONLY ?? '', 'i').test(name);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const isInstalled = (program) => !spawnSync(program, ['--version']).error;

/** Peak memory needs GNU time. */
const hasGnuTime = /GNU/.test(spawnSync('time', ['--version']).output?.join('') ?? '');

/** Node reads this file of certificates at every start, which would hide our share of a short run. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function runOnce(command, withMemory) {
  const [program, ...args] = withMemory ? ['time', '-f', '%M', ...command] : command;
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8' });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${stderr}`);
  return { ms, megabytes: withMemory ? Number(stderr.trim().split('\n').at(-1)) / 1024 : undefined };
}

/** The median wall time and peak memory of each command. They take turns, so that load on the machine hits all alike. */
export function race(commands, { rounds = ROUNDS, withMemory = hasGnuTime } = {}) {
  const runs = Array.from({ length: rounds }, () => commands.map((command) => runOnce(command, withMemory)));
  return commands.map((_, i) => ({
    ms: median(runs.map((round) => round[i].ms)),
    megabytes: median(runs.map((round) => round[i].megabytes)),
  }));
}

export function megabytesOf(path) {
  const files = statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [path];
  return files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;
}

export const time = (ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`);
export const times = (ratio) => `${ratio.toFixed(ratio < 2 ? 2 : 1)}×`;
export const size = (megabytes) => (megabytes === undefined ? '' : `${Math.round(megabytes)} MB`);

/** Prints the head of a Markdown table, and returns a function that prints a row. */
export function table(title, ...columns) {
  const row = (...cells) => process.stdout.write(`| ${cells.join(' | ')} |\n`);
  process.stdout.write(`\n## ${title}\n\n`);
  row(...columns);
  row(...columns.map((_, i) => (i === 0 ? '---' : '--:')));
  return row;
}
