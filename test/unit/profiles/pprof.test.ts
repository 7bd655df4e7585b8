import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { expect, it } from 'vitest';
import { loadContent } from '../support';
import { weightsOf } from './support';

type Field = [number, number | bigint | string | Uint8Array];

function message(...fields: Field[]) {
  const writer = new BinaryWriter();
  for (const [field, value] of fields) {
    if (typeof value === 'number' || typeof value === 'bigint') writer.tag(field, WireType.Varint).uint64(value);
    else writer.tag(field, WireType.LengthDelimited).bytes(Buffer.from(value));
  }
  return writer.finish();
}

const STRINGS = ['', 'samples', 'count', 'cpu', 'milliseconds', 'main', 'outer', 'inlined', 'main.go', '/lib/libz.so'];
/** Two ids that are one and the same double. */
const [BIG, BIGGER] = [2n ** 62n, 2n ** 62n + 1n];
const profile = (...more: Field[]) =>
  message(
    [1, message([1, 1], [2, 2])],
    [1, message([1, 3], [2, 4])],
    [2, message([1, BIG], [1, 1], [2, 3], [2, 30])],
    [2, message([1, BIGGER], [1, 1], [2, Uint8Array.of(2, 20)])],
    [3, message([1, 1], [5, 9])],
    [4, message([1, 1], [4, message([1, 1])])],
    [4, message([1, BIG], [4, message([1, 3])], [4, message([1, 2])])],
    [4, message([1, BIGGER], [2, 1])],
    ...[1, 2, 3].map((id): Field => [5, message([1, id], [2, id + 4], [4, 8], [5, 10 * id])]),
    ...STRINGS.map((text): Field => [6, text]),
    ...more,
  );

it('reads inlined frames, packed and plain lists, and every weight', async () => {
  const run = await loadContent(profile());
  expect(weightsOf(run)).toEqual({ main: [0, 5], outer: [0, 3], inlined: [3, 3], '[libz.so]': [2, 2] });
  expect(weightsOf(run, 'cpu').main).toEqual([0, 50e6]);
  expect(run.subjects[1]).toMatchObject({ name: 'outer', code: { file: 'main.go', line: 20 } });
});

it('puts the default type first', async () => {
  expect((await loadContent(profile([14, 3]))).datasets[0].measures.map(({ metric }) => metric)).toEqual([
    'cpu',
    'samples',
  ]);
});

it('reports a damaged sample and a cut', async () => {
  const run = await loadContent(profile([2, message([1, 1], [2, 9])], [6, 'cut here']).slice(0, -3));
  expect([weightsOf(run).main, run.problems.map(({ code }) => code)]).toEqual([
    [0, 5],
    ['profile-damaged', 'sample-unreadable'],
  ]);
});

it('refuses a profile that is cut before its names', () =>
  expect(loadContent(profile().slice(0, 60))).rejects.toThrow(/cut off/));
