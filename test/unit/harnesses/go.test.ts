import { expect, it } from 'vitest';
import { fixtureText, loadContent, summaryOf } from '../support';
import { measureOf, problemsOf } from './support';

const TEXT = fixtureText('go-bench/text.txt');

it('reads each unit as a metric, with its direction', async () => {
  const run = await loadContent(TEXT);
  expect(summaryOf(run).find('BenchmarkSplit-4', 'ns/op')).toMatchObject({
    unit: 'ns',
    count: 3,
    p50: 330.5,
    stddev: 10,
  });
  expect(measureOf(run, 'BenchmarkSplit-4', 'ns/op')).toMatchObject({ better: 'lower', ownProcess: undefined });
  expect(measureOf(run, 'BenchmarkSplit-4', 'MB/s').better).toBe('higher');
  expect(run.subjects[0]).toMatchObject({ stableName: 'BenchmarkSplit', leadingMetric: 'ns/op', lines: [4, 5, 6] });
  expect(run.problems).toEqual([]);
});

it('takes appended runs for separate processes', async () => {
  const run = await loadContent(TEXT + TEXT);
  expect(measureOf(run, 'BenchmarkJoin/n=8-4', 'ns/op')).toMatchObject({
    ownProcess: 'lane',
    lanes: [0, 0, 0, 1, 1, 1, 0, 1],
  });
});

it('keeps namesakes of two packages apart, in one file or two', async () => {
  const texts = ['pkg: a\nBenchmarkX 1 5 ns/op\n', 'pkg: b\nBenchmarkX 1 900 ns/op\n'];
  for (const runs of [await loadContent(texts.join('')), await Promise.all(texts.map((text) => loadContent(text)))]) {
    expect(summaryOf(runs).series.map(({ param, mean }) => `${param} ${mean}`)).toEqual(['a 5', 'b 900']);
  }
});

it('calls a count exact only while its repetitions agree, and obeys Unit lines', async () => {
  const run = await loadContent(
    'Unit hits/op better=higher\nUnit size assume=exact\n' +
      'BenchmarkA 1 2 allocs/op 3 hits/op 9 size\nBenchmarkA 1 2 allocs/op\nBenchmarkB 1 70 allocs/op\nBenchmarkB 1 71 allocs/op\n',
  );
  expect(['BenchmarkA', 'BenchmarkB'].map((name) => measureOf(run, name, 'allocs/op').exact)).toEqual([
    true,
    undefined,
  ]);
  expect(measureOf(run, 'BenchmarkA', 'hits/op').better).toBe('higher');
  expect(measureOf(run, 'BenchmarkA', 'size').exact).toBe(true);
});

it('joins a result that a log line or -json split', async () => {
  const logged = 'goos: linux\ngoarch: amd64\nBenchmarkSplit-4 \tconnecting\nconnected\n   75106\t 330.5 ns/op\n';
  for (const text of [logged, fixtureText('go-bench/events.jsonl')]) {
    expect(summaryOf(await loadContent(text)).series).toMatchObject([
      { name: 'BenchmarkSplit-4', count: 1, mean: 330.5 },
    ]);
  }
});

it('reads a CI log like the plain output', async () => {
  const log = TEXT.replace(/^(?=.)/gm, '2025-03-04T05:06:07.1234567Z ');
  expect(summaryOf(await loadContent(log)).series).toEqual(summaryOf(await loadContent(TEXT)).series);
});

it('reports failures and cut rows on their lines, and makes no metric of half a unit', async () => {
  const run = await loadContent('--- FAIL: BenchmarkA\nBenchmarkB 10 ns/op\nBenchmarkC 1 5 ns/op 7 allo');
  expect(problemsOf(run)).toEqual(['benchmark-failed@1', 'result-unreadable@2', 'figures-unreadable@3']);
  expect(summaryOf(run).series.map(({ metric }) => metric)).toEqual(['ns/op']);
});

it('reads a result that the benchmark’s own dots surround', async () => {
  const run = await loadContent(
    'goos: linux\ngoarch: amd64\n.BenchmarkA-2\t... 100\t4 ns/op\nBenchmarkA-2\t.... 100\t6 ns/op\n',
  );
  expect(summaryOf(run).series).toMatchObject([{ name: 'BenchmarkA-2', count: 2, mean: 5 }]);
});
