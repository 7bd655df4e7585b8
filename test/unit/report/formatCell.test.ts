import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distinctTexts, formatCell, quantityText, sentenceText } from '../../../src/report/formatCell';

describe('a quantity', () => {
  test.each([
    [0, 'ns', '0 ns'],
    [0.3124, 'ns', '0.312 ns'],
    [999.4, 'ns', '999 ns'],
    [999.5, 'ns', '1.00 µs'],
    [99_949, 'ns', '99.9 µs'],
    [99_951, 'ns', '100 µs'],
    [-1850, 'ns', '−1.85 µs'],
    [62e9, 'ns', '62.0 s'],
    [1200e9, 'ns', '20.0 min'],
    [72_000e9, 'ns', '20.0 h'],
    [512, 'bytes', '512 B'],
    [1000, 'bytes', '1,000 B'],
    [1536, 'bytes', '1.50 KiB'],
    [1_234_567, 'count', '1,234,567'],
    [2.5, 'count', '2.50'],
    [0.47, 'share', '47%'],
    [0.0123, 'share', '1.2%'],
    [0.0001, 'share', '<0.1%'],
    [0.997, 'share', '99.7%'],
    [0.99999, 'share', '>99.9%'],
    [1, 'share', '100%'],
    [1.234, 'ratio', '1.23×'],
    [0.00123, 'ratio', '0.00123×'],
    [250, 'ratio', '250×'],
    [-0.079, 'change', '−7.9%'],
    [0.0001, 'change', '0%'],
    [-0.9999, 'change', '−99.99%'],
    [-1, 'change', '−100%'],
    [2, 'change', '3.0×'],
    [41.2, 'change', '42×'],
    [2.5e9, 'cycles', '2.50G cycles'],
    [60.3e9, 'B/s', '60.3 GB/s'],
    [999_999, '', '999,999'],
    [1e-9, '', '1.00e-9'],
    [Infinity, 'change', '∞×'],
    [Infinity, 'ns', '∞'],
    [NaN, 'ns', '–'],
    // What JSON makes of a number that is not finite.
    [null as unknown as number, 'ns', '–'],
  ])('%d %s reads %s', (value, unit, text) => expect(quantityText({ value, unit })).toBe(text));

  test('in a chosen unit keeps three decimals, and never rounds to nothing', () => {
    expect(quantityText({ value: 1_234_567, unit: 'ns' }, 'us')).toBe('1,234.567 µs');
    expect(quantityText({ value: 1_234_567, unit: 'ns' }, 'ns')).toBe('1,234,567 ns');
    expect(quantityText({ value: 491, unit: 'ns' }, 'ms')).toBe('0.000491 ms');
    expect(quantityText({ value: 2048, unit: 'bytes' }, 'ms')).toBe('2.00 KiB');
  });

  test('reads back to within half a unit of its third digit', () => {
    const sizes = { ns: 1, µs: 1e3, ms: 1e6, s: 1e9, min: 60e9, h: 3600e9 };
    fc.assert(
      fc.property(fc.double({ min: -3, max: 16, noNaN: true }), (power) => {
        const [number, unit] = quantityText({ value: 10 ** power, unit: 'ns' }).split(' ');
        const read = Number(number.replaceAll(',', '')) * sizes[unit as keyof typeof sizes];
        expect(Math.abs(read / 10 ** power - 1)).toBeLessThanOrEqual(0.005);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

test('axis labels differ from each other, and end in no zeros', () => {
  expect(distinctTexts([1e3, 1e4, 2.5e6], 'ns')).toEqual(['1 µs', '10 µs', '2.5 ms']);
  expect(distinctTexts([1.0001e9, 1.0002e9], 'ns')).toEqual(['1.0001 s', '1.0002 s']);
  expect(distinctTexts([0.5, 0.502], 'share')).toEqual(['50%', '50.2%']);
  expect(distinctTexts([0, 1000], 'count')).toEqual(['0', '1,000']);
  expect(distinctTexts([999.6e3, 999.8e3], 'ns')).toEqual(['0.9996 ms', '0.9998 ms']);
  expect(distinctTexts([1_000_100, 1_000_200], 'ns', 'ms')).toEqual(['1.0001 ms', '1.0002 ms']);
});

test('a missing figure is a dash, and a graphic has no text', () => {
  expect(formatCell({ missing: 'needs two values' })).toBe('–');
  expect(formatCell({ bins: [1, 2] })).toBe('');
  expect(formatCell({ change: 1, threshold: 0.05 })).toBe('');
});

test('a ranking does not spell out a hopeless ratio', () => {
  expect(formatCell({ value: 250, unit: 'ratio', band: 4 })).toBe('>100×');
});

test('the chosen unit applies inside a sentence', () => {
  expect(sentenceText([{ text: 'f', code: true }, ' lost ', { value: 2e6, unit: 'ns', signed: true }], 'us')).toBe(
    'f lost +2,000.000 µs',
  );
});
