// The built command line, run as a user runs it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { createProgram } from '../../../src/cli/program';
import { FORMATS } from '../../../src/formats/registry';

const ROOT = join(import.meta.dirname, '..', '..', '..');
const CLI = join(ROOT, 'dist', 'cli.js');
const cwd = mkdtempSync(join(tmpdir(), 'tracestat-cli-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const run = (args: string[], options = {}) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8', ...options });
const traceOf = (count: number, nameOf: (i: number) => string) =>
  JSON.stringify(
    Array.from({ length: count }, (_, i) => ({ ph: 'X', name: nameOf(i), ts: i * 1000, dur: 1 + (i % 101) })),
  );

// 1 to 101 µs, so that pN is N + 1 µs.
const trace = traceOf(101, () => 'parse');
writeFileSync(join(cwd, 'trace.json'), trace);

it('answers for one function, in chosen figures and units', () => {
  const { stdout, status } = run([
    'summary',
    'trace.json',
    '--filter',
    '^parse$',
    '--stats',
    'min,mean,p90,p99,max',
    '--unit',
    'us',
  ]);
  expect(stdout).toMatch(/parse +1(\.0+)? µs +51(\.0+)? µs +91(\.0+)? µs +100(\.0+)? µs +101(\.0+)? µs/);
  expect(status).toBe(0);
});

it('reads standard input, and narrows to a time range', () => {
  const { stdout } = run(
    ['summary', '-', '--format', 'json', '--from', '10ms', '--to', '20ms', '--stats', 'count,min'],
    { input: trace },
  );
  expect(JSON.parse(stdout).series[0]).toEqual({
    name: 'parse',
    metric: 'duration',
    unit: 'ns',
    count: 10,
    min: 11_000,
  });
});

it.each([
  [['summary', 'absent.json'], /absent\.json: There is no such file/],
  [['summary', 'trace.json', '--stats', 'p101'], /"p101" is not one of/],
  [['summary', 'trace.json', '--thread', 'other'], /no thread "other"/],
  [['summary', 'trace.json', '--view', 'other'], /no "other" view/],
  [['summary', 'trace.json', '--sort', 'other'], /no column "other".*p99/],
  [['summary', 'trace.json', '--metric', 'other'], /no metric "other".*self/],
  [['summary', 'trace.json', '--group-by', 'arg:other'], /No call has the argument "other"/],
  [['summary', 'trace.json', '--out', 'trace.json'], /never changes an input/],
  [['summary', 'trace.json', '--out', 'absent/table.txt'], /nothing was saved/],
  [['compare', 'trace.json'], /Give BASE and NEW/],
])('refuses %j in plain words', (args, message) => {
  const { status, stdout, stderr } = run(args);
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readFileSync(join(cwd, 'trace.json'), 'utf8')).toBe(trace);
});

describe('faults', () => {
  writeFileSync(
    join(cwd, 'many.json'),
    traceOf(30_000, (i) => `function_${i}`),
  );

  it('refuses a trace past the memory budget, with the way out', () => {
    expect(run(['summary', 'many.json', '--memory', '1'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--load-to'),
    });
    const { stdout } = run([
      'summary',
      'many.json',
      '--memory',
      '1',
      '--load-to',
      '5ms',
      '--metric',
      'duration',
      '--format',
      'csv',
    ]);
    expect(stdout.trim().split('\n')).toHaveLength(1 + 5);
  });

  it('ends quietly when its reader closes the pipe', async () => {
    const child = spawn(process.execPath, [CLI, 'summary', 'many.json'], { cwd });
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: [] });
  });

  it.runIf(existsSync('/dev/full'))('says that the disk is full', () => {
    const result = run(['summary', 'trace.json'], { stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'] });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('The disk is full') });
  });

  it.skipIf(process.platform === 'win32')('keeps the old export when it is killed halfway through the new one', () => {
    writeFileSync(join(cwd, 'export.txt'), 'good');
    const limited = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, CLI];
    const { status } = spawnSync('sh', [...limited, 'summary', 'many.json', '--out', 'export.txt'], {
      cwd,
      encoding: 'utf8',
    });
    expect(status).not.toBe(0);
    expect(readFileSync(join(cwd, 'export.txt'), 'utf8')).toBe('good');
    expect(readdirSync(cwd).filter((name) => name.startsWith('export'))).toEqual(['export.txt']);
  });
});

describe('the manual', () => {
  const page = (name: string) => readFileSync(join(ROOT, 'docs', name), 'utf8');

  it('lists every command and flag, and no other', () => {
    const { commands } = createProgram();
    const flags = new Set(commands.flatMap(({ options }) => options.map(({ long }) => long)));
    const text = page('command-line.md');
    expect(new Set(text.match(/(?<![\w-])--[a-z][a-z-]+/g))).toEqual(flags);
    for (const command of commands) expect(text).toContain(`tracestat ${command.name()}`);
  });

  it('lists every format', () => {
    expect(FORMATS.filter(({ id }) => !page('formats.md').includes(`\`${id}\``))).toEqual([]);
  });
});
