import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { binningFor, histogram } from '../../../src/stats/histogram';
import { geomean, stddev } from '../../../src/stats/moments';
import { percentiles } from '../../../src/stats/percentiles';
import { trimmed } from '../../../src/stats/trimmed';

const sample = () => Float64Array.of(12, 3, 47, 8, 8, 21, 150, 5, 33, 9, 14.5);
const RANKS = [0, 10, 50, 90, 99, 99.9, 100];
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 8));
const SEEDED = { seed: 1, numRuns: 200 };

describe('against numpy and scipy', () => {
  it('gives linear percentiles', () => {
    expect(percentiles(sample(), RANKS)).toEqual(near([3, 5, 12, 47, 139.7, 148.97, 150]));
  });

  it('gives (n+1) percentiles', () => {
    expect(percentiles(sample(), RANKS, 'weibull')).toEqual(near([3, 3.4, 12, 129.4, 150, 150, 150]));
  });

  it('gives the sample stddev and the geomean', () => {
    expect([stddev(sample()), geomean(sample())]).toEqual(near([42.510800767, 14.778659092]));
  });

  it('gives a trimmed mean and its interval', () => {
    const { kept, mean, stderr, ciLow, ciHigh } = trimmed(sample(), 25, 99);
    expect([kept, mean, stderr, ciLow, ciHigh]).toEqual(
      near([7, 15.071428571, 3.461400369, 2.238535849, 27.904321294]),
    );
  });
});

describe('for any values', () => {
  const repeating = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 1, maxLength: 600, size: 'max' });
  const distinct = fc.array(fc.double({ min: -1e9, max: 1e9, noNaN: true }), {
    minLength: 1,
    maxLength: 600,
    size: 'max',
  });
  const values = fc.oneof(repeating, distinct);

  it('selects what sorting finds', () => {
    fc.assert(
      fc.property(values, fc.array(fc.double({ min: 0, max: 100, noNaN: true })), (list, ranks) => {
        const sorted = [...list].sort((a, b) => a - b);
        const expected = ranks.map((rank) => {
          const position = ((list.length - 1) * rank) / 100;
          const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
          return expect.closeTo(below + (above - below) * (position % 1), 5);
        });
        expect(percentiles(Float64Array.from(list), ranks)).toEqual(expected);
      }),
      SEEDED,
    );
  });

  it('puts each value in one bin', () => {
    fc.assert(
      fc.property(values, (list) => {
        const bins = histogram(Float64Array.from(list), binningFor(Math.min(...list), Math.max(...list), 20));
        expect(bins.reduce((a, b) => a + b)).toBe(list.length);
      }),
      SEEDED,
    );
  });
});

describe('on long series', () => {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const shapes: Record<string, (i: number) => number> = {
    'small whole numbers': () => Math.floor(300 * random()),
    'a tail of large ones': () => Math.floor(50 / random() ** 3),
    'one fraction': (i) => (i === 9000 ? 7.5 : Math.floor(50 / random() ** 3)),
    'one negative': (i) => (i === 9000 ? -4 : Math.floor(300 * random())),
    'forty octaves': () => 2 ** (40 * random() - 10),
  };

  it.each(Object.keys(shapes))('finds the percentiles of %s, and keeps every value', (shape) => {
    const list = Float64Array.from({ length: 10_001 }, (_, i) => shapes[shape](i));
    const sorted = list.slice().sort();
    const ranks = [99, 0, 100, 50, 25, 90];
    expect(percentiles(list, ranks)).toEqual(ranks.map((rank) => sorted[100 * rank]));
    expect(list.sort()).toEqual(sorted);
  });

  it.each(Object.keys(shapes))('bins %s by their logarithms', (shape) => {
    const list = Float64Array.from({ length: 10_001 }, (_, i) => shapes[shape](i));
    const expected = new Array(30).fill(0);
    for (const value of list) expected[Math.min(29, Math.max(0, Math.floor(5 * Math.log10(value / 0.37)) || 0))]++;
    expect(histogram(list, { low: 0.37, high: 370_000, count: 30, log: true })).toEqual(expected);
  });
});

it('has no spread in equal values, however large', () => {
  expect(stddev(new Float64Array(1000).fill(1e15 + 0.1))).toBe(0);
});

it('gives no figure that the values cannot support', () => {
  expect([stddev(Float64Array.of(1)), geomean(Float64Array.of(0, 2))]).toEqual([undefined, undefined]);
});

it('takes the geomean of values whose product overflows', () => {
  expect(geomean(new Float64Array(500).fill(1e12))! / 1e12).toBeCloseTo(1, 10);
});
