import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sortedBy, type SortKey } from '../../../src/protocol';

const SEEDED = { seed: 1, numRuns: 200 };
const order = (keys: SortKey[], descending: boolean) => sortedBy([...keys.keys()], (i) => keys[i], descending);

it('sorts numbers as comparing them does, and keeps ties in order', () => {
  const number = fc.oneof(fc.double({ noNaN: true }), fc.constantFrom(0, -0, 1, -1, Infinity, -Infinity));
  fc.assert(
    fc.property(fc.array(number), fc.boolean(), (keys, descending) => {
      const compare = (a: number, b: number) => +(keys[a] > keys[b]) - +(keys[a] < keys[b]);
      const expected = [...keys.keys()].sort((a, b) => (descending ? compare(b, a) : compare(a, b)));
      expect(order(keys, descending)).toEqual(expected);
    }),
    SEEDED,
  );
});

it('sorts names as a numeric collator does', () => {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const name = fc.string({ unit: fc.constantFrom(...'aAbé_:/.0019'), minLength: 1 });
  fc.assert(
    fc.property(fc.array(name), (keys) => {
      expect(order(keys, false)).toEqual([...keys.keys()].sort((a, b) => compare(keys[a], keys[b])));
    }),
    SEEDED,
  );
});

it('puts what is missing last, either way', () => {
  const keys = [undefined, 2, NaN, 10, ''];
  expect([order(keys, false), order(keys, true)]).toEqual([
    [1, 3, 0, 2, 4],
    [3, 1, 0, 2, 4],
  ]);
});
