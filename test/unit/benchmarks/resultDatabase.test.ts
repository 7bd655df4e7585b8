import { describe, expect, it } from 'vitest';
import { exportAs } from '../../../src/engine/exporting';
import { analystOf, fixtureText, loadContent, loadFixture, queryWith, summaryOf } from '../support';
import { lines, problemsIn, seriesIn } from './support';

const SUMMARY = 'test, atts, units, median, mean, stddev, min, max, ';
const DETAILED = 'test\tatts\tunits\tmedian\tmean\tstddev\tmin\tmax\ttrial0\ttrial1\ttrial2\ttrial3\ttrial4\t';
const FIVE_TRIALS = lines(DETAILED, 'Copy\t4kB\tms\t5\t5\t2.82843\t1\t9\t5\t1\t9\t3\t7\t');

describe('ResultDatabase', () => {
  it('leaves missing trials out, where the original averages in 3.4e38', async () => {
    const { find, problems } = summaryOf(await loadFixture('resultdb/shoc-missing-values.log'));
    expect(find('Partial')).toMatchObject({ param: 'n=3', unit: 'GB/sec', count: 2, p50: 3, mean: 3, max: 3.5 });
    expect(problems).toMatchObject([{ code: 'trial-missing', count: 4 }]);
  });

  it('gives the same once tabs have become blanks, or semicolons with decimal commas', async () => {
    const text = fixtureText('resultdb/shoc-missing-values.log');
    const wanted = await seriesIn(text);
    expect(wanted['Single value GB/sec']).toEqual([1, 7.25]);
    expect(await seriesIn(text.replace(/\t/g, '   '))).toEqual(wanted);
    expect(await seriesIn(text.replace(/\t/g, ';').replace(/\./g, ','))).toEqual(wanted);
    expect(await seriesIn(text.replace(/\t/g, ', '))).toEqual(wanted);
  });

  it('prefers trials to the summary of the same data, though HIP’s header is a column short', async () => {
    const { series } = summaryOf(await loadFixture('resultdb/hip-summary-and-detailed.log'));
    expect(series).toHaveLength(8);
    expect(series.at(-1)).toMatchObject({ name: 'Copy_Time', param: '4096kB', count: 7, min: 961_500 });
    expect(series.some(({ reported }) => reported)).toBe(false);
  });

  it('keeps appended summaries apart, as reported', async () => {
    const second = summaryOf(await loadFixture('resultdb/hip-appended.csv')).find('CopyBandwidth', 'value', '4kB #2')!;
    expect(second).toMatchObject({ mean: 68.7922, stddev: 14.623, reported: 'population stddev' });
    expect([second.count, second.p90]).toEqual([undefined, undefined]);
  });

  it('trusts only the min of a summary with a missing figure', async () => {
    const [series] = summaryOf(await loadContent(lines(SUMMARY, 'a, b, N, 3.5, 1.1e+38, 1.6e+38, 2.5, N/A, '))).series;
    expect([series.min, series.p50, series.mean]).toEqual([2.5, undefined, undefined]);
  });

  it('refuses a header without rows, and drops a row that is cut', async () => {
    await expect(loadContent(lines(DETAILED))).rejects.toThrow(/no results/);
    expect(await problemsIn(`${FIVE_TRIALS}Copy\t8kB\tms\t5\t5\t2.8\t1\t9\t5\t1\t`)).toEqual({ 'cut-off': [3] });
    expect(await problemsIn(FIVE_TRIALS.trimEnd())).toEqual({});
  });

  it('keeps (n+1) percentiles between the min and the max', async () => {
    // numpy.percentile([5, 1, 9, 3, 7], [10, 25, 90], method='weibull') = 1, 2, 9
    const { series } = summaryOf(await loadContent(FIVE_TRIALS), {
      options: { percentileMethod: 'weibull', stats: ['p10', 'p25', 'p90'] },
    });
    expect(series[0]).toMatchObject({ p10: 1e6, p25: 2e6, p90: 9e6 });
  });
});

describe('the ResultDatabase exports', () => {
  const exported = async (text: string, format: 'resultdb' | 'resultdb-trials') =>
    (await exportAs(analystOf(await loadContent(text)), queryWith({ view: 'summary' }), format)).text;

  it('write its CSV layout, with the population stddev', async () => {
    // √(40 / 5)
    expect(await exported(FIVE_TRIALS, 'resultdb')).toBe(
      lines(SUMMARY, 'Copy, 4kB, ms, 5, 5, 2.82842712475, 1, 9, ', ''),
    );
  });

  it('read back as what they were made from', async () => {
    const detailed = fixtureText('resultdb/shoc-missing-values.log');
    expect(await seriesIn(await exported(detailed, 'resultdb-trials'))).toEqual(await seriesIn(detailed));
    const meansOnly = await exported(fixtureText('osu/allreduce.txt'), 'resultdb');
    expect(await seriesIn(meansOnly)).toHaveProperty(['OSU MPI Allreduce Latency Test [4] time ns'], [undefined, 2500]);
  });

  it('start no formula', async () => {
    expect(await exported(lines('name,ms', '=cmd(),1'), 'resultdb')).toContain(`"'=cmd()"`);
  });
});
