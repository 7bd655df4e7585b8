import { describe, expect, it } from 'vitest';
import type { TableBlock } from '../../../src/protocol';
import { analystOf, queryWith } from '../support';
import {
  analysed,
  call,
  collectiveOf,
  detailBlock,
  dice,
  findingsOf,
  linkIn,
  profileOf,
  resultsOf,
  times,
} from './programs';

/** Requests that spread their time evenly over five steps. */
const requests = (seed: number, sigma: number, factor: (i: number) => number = () => 1, length = 600) => {
  const { jitter } = dice(seed);
  return times(length, (i) =>
    call('handle', 1000, ...times(5, (step) => call(`step${step}`, 10_000 * jitter(sigma) * factor(i)))),
  );
};

describe('pure noise has no findings', () => {
  it.each([0.02, 0.2, 0.6])('in traces that scatter by %f', async (sigma) => {
    for (let seed = 1; seed <= 15; seed++) expect(findingsOf(await analysed(requests(seed, sigma)))).toEqual([]);
  });

  it('in benchmarks, ranks and profiles', () => {
    for (let seed = 1; seed <= 100; seed++) {
      const { jitter } = dice(seed);
      const values = (length: number) => times(length, () => 1e6 * jitter(0.025));
      const benchmarks = Object.fromEntries([5, 8, 10, 30, 50, 200].map((length) => [`b${length}`, values(length)]));
      const profile = Object.fromEntries(times(12, (i) => [`main;f${i}`, Math.round(500 * jitter())]));
      for (const run of [resultsOf(benchmarks), collectiveOf(times(4, () => values(20))), profileOf(profile)])
        expect(findingsOf(analystOf(run))).toEqual([]);
    }
  });
});

it('leads with a long tail and its cause, selects its row and links to a slow call', async () => {
  const calls = times(1000, (i) =>
    call('handle', 1000, call('render', 9000), call('auth', 1000, i % 50 === 7 && call('scan', 44_000))),
  );
  const analyst = await analysed([call('main', 1, ...calls)]);
  expect(findingsOf(analyst)).toEqual([
    'handle has a long tail: p99 is 5.00× its median. scan accounts for all of its 20 slowest calls. Show',
    'render takes 76% of all traced time in its own code. Show',
  ]);
  const { focus, findings } = analyst.report(queryWith());
  expect(focus).toBe('handle');
  expect(detailBlock(analyst, 'calls', linkIn(findings[0]))).toMatchObject({ extent: 55_000 });
});

it('finds a warm-up, and its link leaves it out', async () => {
  const analyst = await analysed(requests(1, 0.02, (i) => (i < 60 ? 2 : 1)));
  expect(findingsOf(analyst)).toEqual([
    expect.stringMatching(/^handle starts slowly: the median of its first 60 calls is 10\d µs, against 51\.\d µs/),
  ]);
  const trimmed = linkIn(analyst.report(queryWith()).findings[0]);
  expect(findingsOf(analyst, trimmed)).toEqual([]);
  expect((analyst.report(queryWith(trimmed)).blocks[0] as TableBlock).rows[0].cells[1]).toMatchObject({ value: 540 });
});

it.each([600, 15_000])('finds drift over %i calls', async (length) => {
  const analyst = await analysed(requests(1, 0, (i) => 1 + i / length, length));
  // The middle calls of the first and last fifths take 1 + 50 × 1.1 and 1 + 50 × 1.9 µs.
  expect(findingsOf(analyst)).toEqual([
    'handle drifts up over the run: its median goes from 56.0 µs in the first fifth to 96.0 µs in the last. Show',
  ]);
});

it('takes no recursion for drift or a tail', async () => {
  let deep = call('descend', 5000);
  for (let level = 0; level < 500; level++) deep = call('descend', 5000, deep);
  expect(findingsOf(await analysed([deep]))).toEqual([]);
});

it('finds a cold first repetition, also of a rate', () => {
  const warm = [100, 101, 99, 100, 102, 98, 100];
  expect(findingsOf(analystOf(resultsOf({ grep: [300, ...warm] })))[0]).toBe(
    'grep starts slowly: the first of its repetitions is 300 ns, against a median of 100 ns afterwards. Show',
  );
  const rate = { metric: 'thrpt', unit: 'ops/s', better: 'higher' as const };
  expect(findingsOf(analystOf(resultsOf({ get: [30, ...warm] }, rate)))[0]).toMatch(/^get \(thrpt\) starts slowly/);
  expect(findingsOf(analystOf(resultsOf({ get: [300, ...warm] }, rate)))[0]).toMatch(/is noisy/);
});

it('names the noisiest benchmark', () => {
  const run = resultsOf({ steady: [99, 100, 101], shaky: [80, 100, 120], wild: [50, 100, 150], two: [1, 100] });
  expect(findingsOf(analystOf(run))).toEqual([
    'wild is noisy: its standard deviation is 50% of its mean. 1 other result is noisy too. Show',
  ]);
});

it('names an outlying rank, and links to its row', () => {
  const analyst = analystOf(collectiveOf(times(4, (rank) => times(9, (i) => (rank === 2 ? 196 : 96) + i))));
  expect(findingsOf(analyst)).toEqual([
    'allreduce is higher on rank 2: a median of 200 ns, against 100 ns on the other 3 ranks. Show',
  ]);
  const link = linkIn(analyst.report(queryWith()).findings[0]);
  expect(analyst.detail(queryWith(link))).toMatchObject({ title: 'allreduce', param: 'rank 2' });
});

it('names the largest self share of a profile, within the scope', () => {
  const analyst = analystOf(profileOf({ 'main;a;x': 100, 'main;a;y': 20, 'main;a': 40, 'main;b': 840 }));
  expect(findingsOf(analyst)).toEqual(['b takes 84% of all samples in its own code. Show']);
  expect(findingsOf(analyst, { scope: { under: 'a' } })).toEqual(['x takes 63% of all samples in its own code. Show']);
});

it('finds a long tail in a plain list of timings', () => {
  const run = resultsOf({ get: times(1000, (i) => (i % 50 === 25 ? 900 : 100)) });
  expect(findingsOf(analystOf(run))[0]).toBe('get has a long tail: p99 is 9.00× its median. Show');
});

it('takes the order of lanes for no order in time', () => {
  const largestFirst = collectiveOf(times(100, (rank) => [1000 - 5 * rank]));
  expect(findingsOf(analystOf(largestFirst), { scope: { acrossLanes: 'pool' } }).join()).not.toMatch(/drifts|starts/);
});
