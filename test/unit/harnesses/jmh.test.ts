import { expect, it } from 'vitest';
import { fixtureText, loadContent, summaryOf } from '../support';
import { measureOf, problemsOf } from './support';

const TEXT = fixtureText('jmh/modes.json');
const [ENCODE, DECODE, CALL] = ['encode', 'decode', 'call'].map((method) => `org.example.Codec.${method}`);

it('pools forks for statistics, and keeps them as processes', async () => {
  const run = await loadContent(TEXT);
  expect(summaryOf(run).find(ENCODE, 'avgt')).toMatchObject({
    param: 'size=64,kind=text',
    unit: 'ns',
    count: 4,
    mean: 2500,
  });
  expect(measureOf(run, ENCODE, 'avgt')).toMatchObject({ ownProcess: 'lane', lanes: [0, 0, 1, 1], better: 'lower' });
  expect(measureOf(run, DECODE, 'thrpt')).toMatchObject({ ownProcess: undefined, unit: 'ops/ms', better: 'higher' });
  expect(measureOf(run, ENCODE, 'gc.alloc.rate').better).toBe('lower');
});

it('weighs sampled values by their counts, and skips the repeated percentiles', async () => {
  const series = summaryOf(await loadContent(TEXT)).series.filter(({ name }) => name === CALL);
  // 1, 1, 1, 2 and 5 ms.
  expect(series).toMatchObject([{ metric: 'sample', count: 5, mean: 2e6, p50: 1e6, max: 5e6 }]);
});

it('falls back on the score for a histogram too big to expand', async () => {
  const entry = JSON.parse(TEXT)[2];
  entry.primaryMetric.rawDataHistogram = [[[[2, 1e15]]]];
  const run = await loadContent(JSON.stringify([entry]));
  expect(summaryOf(run).find(CALL)).toMatchObject({ count: 1e15, mean: 2e6, reported: expect.any(String) });
  expect(problemsOf(run)).toEqual(['too-many-values@1']);
});

it('tells apart thread counts', async () => {
  const entry = JSON.parse(TEXT)[1];
  const run = await loadContent(JSON.stringify([entry, { ...entry, threads: 8 }]));
  expect(run.subjects.map(({ param }) => param)).toEqual(['threads=1', 'threads=8']);
});

it('keeps the whole entries of a cut file', async () => {
  const run = await loadContent(TEXT.slice(0, TEXT.indexOf('520')));
  expect([run.subjects.map(({ name }) => name), run.problems[0].code]).toEqual([[ENCODE], 'json-cut-off']);
});

it.each([
  ['jmh-csv/result.csv', 'org.example.'],
  ['jmh-text/console.txt', ''],
])('reads the scores of %s, without taking the error for a deviation', async (fixture, prefix) => {
  const summary = summaryOf(await loadContent(fixtureText(fixture)));
  const encode = summary.find(`${prefix}Codec.encode`, 'avgt', 'size=64')!;
  expect([encode.count, encode.mean, encode.stddev]).toEqual([10, 2512, undefined]);
  expect(summary.find(`${prefix}Codec.encode`, 'gc.count')!.sum).toBe(40);
  expect(summary.find(`${prefix}Codec.decode`, 'thrpt', '')!.mean).toBe(510.25);
});

it('reads a console table with decimal commas', async () => {
  const text = fixtureText('jmh-text/console.txt').replace(/(\d)\.(\d)/g, '$1,$2');
  const summary = summaryOf(await loadContent(text));
  expect([summary.find('Codec.encode', 'avgt')!.mean, summary.find('Codec.start', 'ss')!.mean]).toEqual([2512, 12e6]);
});

it('reads the table in an sbt log, with its percentiles and past remarks', async () => {
  const rows = [
    'Benchmark      Mode  Cnt  Score   Error  Units',
    'A.get        sample  500  4.500 ± 0.100  us/op  (was 6,1)',
    'A.get:p0.999 sample       9.000          us/op',
    'A.get:p1.00  sample      20.000          us/op',
    'Ran in sample mode',
  ];
  const run = await loadContent(rows.map((row) => `[info] ${row}\n`).join(''));
  expect(summaryOf(run).series).toMatchObject([{ unit: 'ns', count: 500, mean: 4500, 'p99.9': 9000, max: 20_000 }]);
  expect(run.problems).toEqual([]);
});
