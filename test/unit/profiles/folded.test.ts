import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fixtureText, loadContent } from '../support';
import { weightsOf } from './support';

const TEXT = fixtureText('folded/recursion.folded');
const EXPECTED = { main: [0, 100], walk: [5, 15], visit: [10, 11], idle: [85, 85] };

it('counts a recursive function once per sample, however the file is saved', async () => {
  const saved = [TEXT, TEXT.trimEnd(), TEXT.replaceAll('\n', '\r'), TEXT.replaceAll('main', '\u001b[1mmain\u001b[0m')];
  for (const content of [...saved, Buffer.from(`\ufeff${TEXT.replaceAll('\n', '\r\n')}`, 'utf16le')]) {
    expect(weightsOf(await loadContent(content, {}, 3))).toEqual(EXPECTED);
  }
});

it('agrees with a direct count on random stacks', () => {
  const stack = fc.tuple(
    fc.array(fc.constantFrom('a', 'b c', '__proto__', 'é'), { minLength: 1, maxLength: 12 }),
    fc.integer({ min: 1, max: 99 }),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(stack, { minLength: 1, maxLength: 60, size: 'max' }), async (stacks) => {
      const text = stacks.map(([frames, count]) => `${frames.join(';')} ${count}\n`).join('');
      const sum = (holds: (frames: string[]) => boolean) =>
        stacks.reduce((all, [frames, count]) => all + (holds(frames) ? count : 0), 0);
      for (const [name, weights] of Object.entries(weightsOf(await loadContent(text, { format: 'folded' })))) {
        expect(weights).toEqual([sum((frames) => frames.at(-1) === name), sum((frames) => frames.includes(name))]);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

it('reads both counts of a differential file', async () => {
  const run = await loadContent('a;b 1 5\na 2 0\n');
  expect([weightsOf(run).a, weightsOf(run, 'samples before').a]).toEqual([
    [0, 5],
    [2, 3],
  ]);
});

it('locates py-spy frames, and reports a line with no count', async () => {
  const run = await loadContent('run (app.py:3);load (lib/io.py:12) 4\nrun (app.py:3);lo');
  expect(run.subjects[1].code).toEqual({ file: 'lib/io.py', line: 12 });
  expect(run.problems).toMatchObject([{ code: 'line-unreadable', lines: [2] }]);
});

it('takes a stack 100,000 deep', async () => {
  const run = await loadContent(`${Array.from({ length: 100_000 }, (_, i) => `f${i % 2}`).join(';')} 5\n`, {
    format: 'folded',
  });
  expect(weightsOf(run)).toEqual({ f0: [0, 5], f1: [5, 5] });
});

it.each(['name;size\nsmall;1 200\nlarge;3 400\n', 'Lunch today; table for 4\n'])('does not claim %j', async (text) => {
  expect(
    await loadContent(text).then(
      ({ format }) => format.id,
      () => 'none',
    ),
  ).not.toBe('folded');
});
