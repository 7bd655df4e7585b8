import { describe, expect, it } from 'vitest';
import { readFolder } from '../../../src/formats';
import { type Folder, memorySource } from '../../../src/formats/shared/source';
import { fixtureText, loadContent, loadFixture, summaryOf } from '../support';
import { measureOf, problemsOf } from './support';

interface Tree {
  [name: string]: string | Tree;
}

const folderOf = (name: string, tree: Tree): Folder => ({
  name,
  list: async () => ({
    files: Object.entries(tree).flatMap(([key, value]) =>
      typeof value === 'string' ? memorySource(key, [Buffer.from(value)]) : [],
    ),
    folders: Object.entries(tree).flatMap(([key, value]) => (typeof value === 'string' ? [] : folderOf(key, value))),
  }),
});
const benchmark = (id: string, sample: string): Tree => ({
  new: { 'sample.json': sample, 'benchmark.json': JSON.stringify({ full_id: id, directory_name: id }) },
});

describe('a Criterion.rs folder', () => {
  it('gives the latest run once, as times per iteration', async () => {
    const runs = await loadFixture('criterion/results');
    // 100 / 10, 400 / 20 and 900 / 30.
    const figures = { count: 3, min: 10, p50: 20, max: 30 };
    expect(summaryOf(runs).series).toMatchObject([
      { name: 'a:b', ...figures },
      { name: 'sort/quick/100', ...figures },
    ]);
    expect(runs[0].problems).toMatchObject([{ severity: 'info', message: expect.stringContaining('(main)') }]);
  });

  it('gives a saved baseline when that is opened', async () => {
    expect(summaryOf(await loadFixture('criterion/results/a_b/main')).series).toMatchObject([{ name: 'a:b', p50: 40 }]);
  });

  it('reads the early layout, and goes on past a damaged sample', async () => {
    const [run] = await readFolder(
      folderOf('criterion', { a: benchmark('a', '{"iters":[1'), b: benchmark('b', '[[1,2],[5,14]]') }),
    );
    expect(summaryOf(run).series).toMatchObject([{ name: 'b', mean: 6 }]);
    expect(problemsOf(run)).toEqual(['sample-unreadable@']);
  });

  it('is one of several runs in a folder of copies', async () => {
    const copy = { a: benchmark('a', '[[1],[5]]') };
    expect(await readFolder(folderOf('runs', { first: copy, second: copy }))).toHaveLength(2);
  });
});

describe('cargo bench output', () => {
  it('reads libtest, with thousands and fractions', async () => {
    const run = await loadContent(fixtureText('cargo-bench/libtest.txt'));
    expect(summaryOf(run).series.map(({ name, metric, p50 }) => `${name} ${metric} ${p50}`)).toEqual([
      'hash_large ns/iter 1204518.4',
      'hash_large MB/s 870',
      'hash_small ns/iter 0.87',
    ]);
    expect(measureOf(run, 'hash_small', 'ns/iter').ownProcess).toBe('row');
  });

  it('reads the estimates of Criterion.rs, and not its changes', async () => {
    const run = await loadContent(fixtureText('cargo-bench/criterion.txt'));
    expect(summaryOf(run).series).toMatchObject([
      { name: 'fib 20', p50: 26250 },
      { name: 'sort/quick/a rather long name', p50: 1.5 },
    ]);
    expect(run.problems).toEqual([]);
  });

  it('keeps executables apart, and reports a failure', async () => {
    const part = (name: string) =>
      `Running benches/${name}.rs (target/release/deps/${name}-0123456789abcdef)\ntest x ... bench: 5 ns/iter (+/- 1)\n`;
    const run = await loadContent(`${part('a')}${part('b')}test y ... FAILED\n`);
    expect(summaryOf(run).series.map(({ param }) => param)).toEqual(['a', 'b']);
    expect(problemsOf(run)).toEqual(['benchmark-failed@5']);
  });
});

it('reads libtest lines in other units, and says that a run broke off', async () => {
  const lines = [
    'test a ... bench: 3 ms/iter (+/- 1)',
    'test b ... bench: 70 cycles/iter (+/- 2)',
    'error: bench failed',
  ];
  const run = await loadContent(lines.map((line) => `job\tstep\t2026-01-05T10:00:00.1234567Z ${line}\n`).join(''));
  expect(summaryOf(run).series).toMatchObject([
    { name: 'a', unit: 'ns', mean: 3e6 },
    { name: 'b', unit: 'cycles/iter', mean: 70 },
  ]);
  expect(problemsOf(run)).toEqual(['benchmark-crashed@3']);
});
