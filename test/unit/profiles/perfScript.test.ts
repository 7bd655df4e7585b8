import { expect, it } from 'vitest';
import { fixtureText, loadContent } from '../support';
import { weightsOf } from './support';

const TEXT = fixtureText('perf-script/callgraph.txt');
const FIND = 'Table::find(int) const';
const EXPECTED = { [FIND]: [1, 2], main: [1, 2], clear_page: [1, 1], '[unknown]': [0, 1] };

it('reads stacks, periods, threads and times', async () => {
  const run = await loadContent(TEXT, {}, 7);
  expect(weightsOf(run)).toEqual(EXPECTED);
  expect(weightsOf(run, 'cpu-clock')[FIND]).toEqual([500_000, 750_000]);
  expect(run.lanes).toMatchObject([
    { name: 'my prog', id: '6844' },
    { name: 'worker 2', id: '6850' },
  ]);
  expect([...run.datasets[0].at!]).toEqual([0, 500_000, 1_000_000]);
  expect(run.problems).toEqual([]);
});

it.each([
  ['no time', TEXT.replace(/ +1805\.\d+:/g, '')],
  ['no period or event', TEXT.replace(/ +\d+ cpu-clock:/g, '')],
  ['no binaries', TEXT.replace(/ \([/[].*\)$/gm, '')],
  ['spaces for tabs', TEXT.replaceAll('\t', '    ')],
  ['a header and side events', `# cmdline : perf record\nperf 1 [000] 0.000000: PERF_RECORD_COMM: perf:1/1\n${TEXT}`],
  ['no last line end', TEXT.trimEnd()],
])('gives the same counts with %s', async (_, text) => {
  const run = await loadContent(text);
  expect([weightsOf(run), run.problems]).toEqual([EXPECTED, []]);
});

it('reads samples without a call graph, of a command that looks like an address', async () => {
  const text = fixtureText('perf-script/flat.txt');
  for (const variant of [text, text.replace(/ \(.*\)$/gm, '')]) {
    expect(weightsOf(await loadContent(variant))).toEqual({ read_zero: [2, 2], write: [1, 1] });
  }
});

it('keeps events apart, and leads with time whichever comes first', async () => {
  const run = await loadContent(TEXT.replace('cpu-clock', 'cache-misses'));
  expect(weightsOf(run).main).toEqual([1, 1]);
  expect(weightsOf(run, 'cache-misses samples')).toEqual({ [FIND]: [1, 1], main: [0, 1] });
});

it('takes source lines', async () => {
  const run = await loadContent(
    TEXT.replace(/(main\+0x45.*\n)/, '$1  main.cc:14\n').replace(/(main\+0x55.*\n)/, '$1  main.cc:12\n'),
  );
  expect([run.subjects.find(({ name }) => name === 'main')!.code, run.problems]).toEqual([
    { file: 'main.cc', line: 12 },
    [],
  ]);
});

it('leaves out a sample whose stack is cut', async () => {
  const run = await loadContent(TEXT.slice(0, TEXT.indexOf('+0x24')));
  expect(weightsOf(run)).toEqual({ [FIND]: [1, 1], main: [0, 1] });
  expect(run.problems).toMatchObject([{ code: 'cut-off', lines: [7] }]);
});

it('does not claim prose', () =>
  expect(loadContent('Step 1 note: add sugar (optional)\n')).rejects.toThrow(/recognises/));
