import { describe, expect, it } from 'vitest';
import { fixtureText, loadContent, loadFixture, summaryOf } from '../support';
import { lines, problemsIn, seriesIn } from './support';

const jsonOf = (...benchmarks: unknown[]) => JSON.stringify({ context: { mhz_per_cpu: 1 }, benchmarks }, null, 1);

describe('Google Benchmark', () => {
  it('reads the same run from JSON and from the console, to the digits that the console prints', async () => {
    const json = summaryOf(await loadFixture('gbench/single.json'));
    const console = summaryOf(await loadFixture('gbench-console/single.txt'));
    const labels = ({ series }: typeof json) =>
      series.map(({ name, metric, unit }) => [name, metric, unit].join()).sort();
    expect(labels(console)).toEqual(labels(json));
    for (const { name, metric, mean } of json.series)
      expect(console.find(name, metric)!.mean! / mean!).toBeCloseTo(1, 1.7);
    expect(console.find('BM_Pair<int, unsigned long>/M:300/N:400', 'real_time')!.mean).toBe(150_000);
    expect(console.find('BM_Counters', 'heap')!.mean).toBe(3 * 2 ** 20);
    expect(json.series.some(({ name }) => /BigO|RMS|Fails|Skips/.test(name))).toBe(false);
    for (const { problems } of [json, console]) {
      expect(problems.find(({ code }) => code === 'benchmark-failed')!.message).toContain(
        'BM_Fails (no device, giving up)',
      );
      expect(problems.find(({ code }) => code === 'benchmark-skipped')!.message).toContain('BM_Skips (needs AVX-512)');
    }
  });

  it('reports aggregates only where there are no repetitions, and invents nothing', async () => {
    const hash = summaryOf(await loadFixture('gbench-console/aggregates-only.txt')).find('BM_AB_Hash', 'real_time');
    expect(hash).toEqual({
      name: 'BM_AB_Hash',
      metric: 'real_time',
      unit: 'ns',
      count: 5,
      mean: 2150,
      p50: 2354,
      stddev: 494,
      reported: expect.any(String),
    });
    const fromJson = summaryOf(await loadFixture('gbench/aggregates-only.json')).find('BM_AB_Hash', 'real_time')!;
    expect([fromJson.count, Math.round(fromJson.mean!), fromJson.max]).toEqual([5, 2150, undefined]);
    const order = summaryOf(await loadFixture('gbench-csv/counters.csv')).find('BM_Order/64', 'real_time');
    expect(order).toMatchObject({ count: 3, min: 356.65, p50: 375.622, max: 404.964 });
    expect(order!.reported).toBeUndefined();
  });

  it('tells a benchmark whose name ends in _mean from an aggregate', async () => {
    const text = lines(
      'BM_roll_mean 10 ns 10 ns 5000',
      'BM_roll_stddev 30 ns 30 ns 2000',
      'BM_a 1 ns 1 ns 900',
      'BM_a 3 ns 3 ns 900',
      'BM_a_mean 2 ns 2 ns 2',
      'BM_a_stddev 1.41 ns 1.41 ns 2',
      'BM_a_p90 2.8 ns 2.8 ns 2',
    );
    expect(Object.entries(await seriesIn(text)).filter(([label]) => label.includes('real'))).toEqual([
      ['BM_roll_mean real_time ns', [1, 10]],
      ['BM_roll_stddev real_time ns', [1, 30]],
      ['BM_a real_time ns', [2, 2]],
    ]);
  });

  it('reads tabular counters, and the byte rates of old versions as multiples of 1024', async () => {
    const { find } = summaryOf(await loadFixture('gbench-console/tabular-colour.txt'));
    expect(find('BM_AB_Copy/4096', 'bytes_per_second')!.mean).toBe(55.7621 * 2 ** 30);
    expect(find('BM_AB_Spin', 'items_per_second')!.mean).toBeCloseTo(195_655);
    expect(find('BM_Counters', 'per_row')!.mean! * 1e9).toBeCloseTo(60.6575);
  });

  it('reads pasted rows and CI logs, and no log line', async () => {
    expect(await seriesIn(lines('f/64   13297 ns <- best', 'g/64  1,5 us', 'h/64 2 ms', 'total_time: 12 s'))).toEqual({
      'f/64 real_time ns': [1, 13297],
      'g/64 real_time ns': [1, 1500],
      'h/64 real_time ns': [1, 2e6],
    });
    const logged = lines('2026-01-05T09:00:00.123Z BM_a 5 ns 4 ns 100', 'took 12 ms');
    expect(await seriesIn(logged)).toEqual({ 'BM_a real_time ns': [1, 5], 'BM_a cpu_time ns': [1, 4] });
  });

  it('reads a CSV that a spreadsheet saved again', async () => {
    const original = fixtureText('gbench-csv/single.csv');
    const saved = original
      .replace(/"[^"]*"|[,.]/g, (text) => ({ ',': ';', '.': ',' })[text] ?? text)
      .replace(/\n/g, '\r\n');
    expect(await seriesIn(Buffer.from(`\ufeff${saved}`, 'utf16le'))).toEqual(await seriesIn(original));
  });

  it('says where a file is cut, and keeps no half of a number', async () => {
    const whole = 'BM_a 5 ns 4 ns 100 rate=1.5G/s\n';
    expect(await problemsIn(`${whole}BM_b 1x2 ns 4y ns 100\n`)).toEqual({ 'result-unreadable': [2] });
    expect(await problemsIn(`${whole}BM_b 12`)).toEqual({ 'cut-off': [2] });
    expect(await seriesIn(`${whole}BM_b 5 ns 4 ns 100 rate=1.5`)).not.toHaveProperty('BM_b rate');
    expect(await problemsIn('name,iterations,real_time,cpu_time,time_unit,label\na,1,2,3,ns,\nb,1,2,3,n')).toEqual({
      'cut-off': [3],
    });
  });

  it('leaves out entries of the wrong shape, and notes the lines of the rest', async () => {
    const run = await loadContent(
      jsonOf({ name: 'a', real_time: 2, cpu_time: 1, time_unit: 'us' }, null, 7, { name: 'b', real_time: 'x' }),
    );
    expect(run.subjects).toMatchObject([{ name: 'a', lines: [6] }]);
    expect(run.problems).toMatchObject([{ code: 'result-unreadable', count: 3 }]);
    expect(summaryOf(run).find('a', 'real_time')!.mean).toBe(2000);
  });

  it('is judged by CPU time unless the name asks for the clock, and marks a benchmark that failed at times', async () => {
    const { subjects } = await loadContent(
      lines('a/1 5 ns 4 ns 9', 'b/real_time 5 ns 4 ns 9', "a/1 ERROR OCCURRED: 'x'"),
    );
    expect(subjects.map(({ leadingMetric, failed }) => [leadingMetric, failed])).toEqual([
      ['cpu_time', true],
      ['real_time', undefined],
    ]);
  });
});

describe('counters on the console', () => {
  const HEADER = 'Benchmark      Time             CPU   Iterations';
  const ROW = 'BM_a        2.00 ns         2.00 ns         1000';
  const TIMES = { 'BM_a real_time ns': [1, 2], 'BM_a cpu_time ns': [1, 2] };

  it.each([
    [`${HEADER} UserCounters...`, `${ROW} L1 hits=1.5k a=-1.23456789m far off=7 a label`],
    [`${HEADER}    L1 hits          a    far off`, `${ROW}       1.5k -1.23456789m          7 a label`],
  ])('may have spaces in their names: %s', async (header, row) => {
    const counters = { 'BM_a L1 hits': [1, 1500], 'BM_a a': [1, -0.00123456789], 'BM_a far off': [1, 7] };
    expect(await seriesIn(lines(header, row))).toEqual({ ...TIMES, ...counters });
  });

  it('may be the unnamed rates of old releases, in multiples of 1024', async () => {
    expect(await seriesIn(lines(HEADER, `${ROW}   4.5GB/s   1.5k items/s a label`))).toEqual({
      ...TIMES,
      'BM_a bytes_per_second B/s': [1, 4.5 * 2 ** 30],
      'BM_a items_per_second items/s': [1, 1536],
    });
  });
});

it('reads numbers that a converter has put in quotes', async () => {
  const entry = {
    name: 'BM_a',
    iterations: '9',
    real_time: '1.5',
    cpu_time: '2',
    time_unit: 'us',
    hits: '3',
    label: '4',
  };
  expect(await seriesIn(JSON.stringify({ benchmarks: [entry] }))).toEqual({
    'BM_a real_time ns': [1, 1500],
    'BM_a cpu_time ns': [1, 2000],
    'BM_a hits': [1, 3],
  });
});
