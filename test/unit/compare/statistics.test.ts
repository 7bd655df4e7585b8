import fc from 'fast-check';
import { expect, test } from 'vitest';
import { separation, timeSlices } from '../../../src/stats/slices';
import { pValueOf, shareDifference, welch } from '../../../src/stats/welch';
import { compared, processes } from './support';

// scipy.stats.ttest_ind(equal_var=False) and t.interval; on logarithms unless a value is 0.
test.each([
  [
    [100, 104, 98, 101, 103],
    [112, 118, 109, 121, 115, 111],
    0.00019941429410527984,
    0.08043355916989603,
    0.1803540697952723,
  ],
  [[100, 110], [150, 170], 0.03846091487933568, 0.059650515973102586, 1.18768526343138],
  [[0, 4, 2, 6], [9, 12, 7, 15], 0.01366817074852471, 0.7714574172607023, 4.395209249405965],
])('Welch’s test of %j against %j agrees with scipy', (base, next, pValue, low, high) => {
  const row = compared([processes({ a: base }), processes({ a: next })]).row('a');
  expect(row.pValue).toBeCloseTo(pValue, 10);
  expect(row.interval![0]).toBeCloseTo(low, 6);
  expect(row.interval![1]).toBeCloseTo(high, 6);
});

test('Welch’s test from summaries agrees with scipy’s ttest_ind_from_stats', () => {
  const difference = welch({ mean: 100, stddev: 4, count: 10 }, { mean: 110, stddev: 9, count: 8 });
  expect(pValueOf(difference)).toBeCloseTo(0.016622895261765386, 10);
});

test('the test of two shares agrees with scipy’s chi2_contingency', () => {
  expect(pValueOf(shareDifference(0.1, 1000, 0.16, 2000))).toBeCloseTo(8.01806537862289e-6, 9);
});

test('slices are the fifths of the values sorted by time', () => {
  const times = fc.uniqueArray(fc.integer({ min: 0, max: 1e9 }), { minLength: 5, maxLength: 200, size: 'max' });
  const ascending = (values: Iterable<number>) => [...values].sort((a, b) => a - b);
  fc.assert(
    fc.property(times, (at) => {
      const cut = (i: number) => Math.floor((i * at.length) / 5);
      const slices = timeSlices(Float64Array.from(at), Float64Array.from(at));
      expect(slices.map(ascending)).toEqual([0, 1, 2, 3, 4].map((i) => ascending(at).slice(cut(i), cut(i + 1))));
    }),
    { seed: 1 },
  );
});

test('times that give no order leave no slice empty', () => {
  const slices = timeSlices(Float64Array.of(1, 2, 3, 4, 5), Float64Array.of(9, 0, 0, 0, 0));
  expect(slices.map((slice) => [...slice])).toEqual([[1], [2], [3], [4], [5]]);
});

test('groups that touch are not apart', () => {
  expect([separation([1, 2], [3, 4]), separation([3, 4], [1, 2]), separation([1, 2], [2, 3])]).toEqual([1, -1, 0]);
});
