import { describe, expect, it } from 'vitest';
import { fixtureText, loadContent, loadFixture, summaryOf } from '../support';
import { lines, problemsIn, seriesIn } from './support';

describe('mpiperf', () => {
  it('reports the trimmed figures as they stand', async () => {
    const series = summaryOf(await loadFixture('mpiperf/bcast.txt')).find('Bcast', 'time', '4096')!;
    expect(series).toMatchObject({ count: 19, mean: 4700, min: 4210, max: 5080, reported: 'after trimming 25%' });
    expect([series.stddev, series.p50]).toEqual([undefined, undefined]);
  });

  it('finds the time scale of a per-process file from its decimals', async () => {
    const { find } = summaryOf(await loadFixture('mpiperf/bcast-per-process.txt'));
    expect(find('Bcast', 'time', '4096 rank=1')).toMatchObject({ count: 35, mean: 4220, reported: 'not trimmed' });
    const inSeconds = lines('# Benchmark: B', '# [Procs] [Count] [Rank] [TRuns] [Mean]', '2 8 0 100 0.000250');
    expect(await seriesIn(inSeconds)).toEqual({ 'B [8 rank=0] time ns': [undefined, 250_000] });
  });

  it('reads overlap, and takes a row without a valid run for no data', async () => {
    const { find } = summaryOf(await loadFixture('mpiperf/ibcast-overlap.txt'));
    expect(['time', 'overlap'].map((metric) => find('Ibcast', metric, '4096 compute=3.09')!.mean)).toEqual([4810, 66]);
    const text = lines('# [Procs] [Count] [TRuns] [CRuns] [Mean]', '2 1 100 0 0.00', '2 8 40 30 1.50');
    expect(await seriesIn(text)).toEqual({ 'mpiperf [8] time ns': [30, 1500] });
    expect(await problemsIn(text)).toEqual({ 'no-valid-run': [2] });
  });
});

describe('OSU and IMB', () => {
  it('reads each OSU table by its header, without taking iterations for a count', async () => {
    const { find, series, problems } = summaryOf(await loadFixture('osu/allreduce.txt'));
    const latency = find('OSU MPI Allreduce Latency Test', 'time', '1024')!;
    expect(latency).toMatchObject({ mean: 6750, min: 6000, max: 7500, p99: 12_000 });
    expect(latency.count).toBeUndefined();
    expect(series.slice(-2)).toMatchObject([
      { metric: 'bandwidth', unit: 'MB/s', mean: 4096 },
      { metric: 'message_rate', mean: 4e6 },
    ]);
    expect(problems).toEqual([]);
  });

  it('names IMB’s process count where there are several, and warns of a size with no result', async () => {
    const { find, problems } = summaryOf(await loadFixture('imb/sendrecv.txt'));
    expect(find('Sendrecv', 'time', '1024 procs=4')).toMatchObject({ mean: 3500, min: 3000, max: 4000 });
    expect(find('Sendrecv', 'bandwidth', '1024 procs=2')!.mean).toBe(1024);
    expect(problems).toMatchObject([{ line: 16, message: expect.stringContaining('out-of-mem') }]);
  });

  it.each(['osu/allreduce.txt', 'imb/sendrecv.txt', 'mpiperf/bcast.txt'])(
    'reads %s with decimal commas or single blanks',
    async (name) => {
      const text = fixtureText(name);
      expect(await seriesIn(text.replace(/(?<= \d+)\.(?=\d+\s)/g, ','))).toEqual(await seriesIn(text));
      expect(await seriesIn(text.replace(/ +/g, ' ').trimEnd())).toEqual(await seriesIn(text));
    },
  );

  it('drops a last row whose number is cut', async () => {
    expect(await problemsIn(fixtureText('osu/allreduce.txt').slice(0, -8))).toEqual({ 'cut-off': [13] });
  });
});

describe('raw timings', () => {
  const RAW = lines('size,rank,run,time', '8,0,0,1', '8,0,1,5', '8,1,0,3', '8,1,1,2');

  it('takes the slowest rank of each run, or each rank alone', async () => {
    expect(await seriesIn(RAW)).toEqual({ 'time [8] time ns': [2, 4e9] });
    const { series } = summaryOf(await loadContent(RAW), { scope: { acrossLanes: 'each' } });
    expect(series.map(({ param, mean }) => [param, mean])).toEqual([
      ['8 rank 0', 3e9],
      ['8 rank 1', 2.5e9],
    ]);
  });

  it('leaves out a run that lacks a rank, and refuses one that has a rank twice', async () => {
    expect(await seriesIn(`${RAW}8,0,2,0.1\n`)).toEqual(await seriesIn(RAW));
    expect(await problemsIn(`${RAW}8,0,2,0.1\n`)).toHaveProperty('rank-missing');
    await expect(loadContent(`${RAW}8,0,1,7\n`)).rejects.toThrow(/Run 1 of size 8 has more rows than there are ranks/);
  });

  it('takes the unit from the header, or from a row under it', async () => {
    expect(await seriesIn(lines('run,rank,time', '-,-,(ms)', '0,0,2'))).toEqual({ 'time time ns': [1, 2e6] });
    expect(await seriesIn(lines('Run;Rank;Time (us)', '0;0;1,5', '0;1;2,5'))).toEqual({ 'time time ns': [1, 2500] });
  });

  it('trims as mpiperf does, with the exact t', async () => {
    // From numpy and scipy.stats.t.ppf.
    const { trimmed } = summaryOf(await loadFixture('mpi-raw/bcast.csv'), { options: { trim: 25 } }).find(
      'time',
      'time',
      '8',
    )!;
    expect(trimmed!.kept).toBe(16);
    expect(trimmed!.mean).toBeCloseTo(1438.1875, 6);
    expect(trimmed!.err).toBeCloseTo(31.5774920073, 6);
  });
});
