import { expect, it } from 'vitest';
import { fixtureText, loadContent } from '../support';
import { weightsOf } from './support';

const TEXT = fixtureText('cpuprofile/app.cpuprofile');
const changed = (change: object) => loadContent(JSON.stringify({ ...JSON.parse(TEXT), ...change }));

it('counts samples rather than hits, and keeps namesakes apart', async () => {
  const run = await loadContent(TEXT);
  expect(weightsOf(run)).toEqual({
    '(program)': [1, 1],
    '(anonymous) main.js:1': [0, 4],
    'parse main.js': [3, 3],
    'parse csv.js': [1, 1],
  });
  expect(run.subjects.find(({ param }) => param === 'csv.js')!.code).toEqual({ file: '/srv/my app/csv.js', line: 3 });
});

it('gives a sample the time until the next, which is never negative', async () => {
  // Taken at 100, 200, 400, 350 and 500 µs, in a profile of 700 µs.
  expect([...(await loadContent(TEXT)).datasets[0].measures[1].values]).toEqual([100e3, 200e3, 0, 100e3, 200e3]);
});

it('uses hits where there are no samples', async () => {
  expect(weightsOf(await changed({ samples: undefined }))['parse main.js']).toEqual([14, 14]);
});

it('reports samples of nodes that are missing or in a cycle', async () => {
  const loop = [7, 8].map((id) => ({ id, callFrame: { functionName: 'loop' }, children: [15 - id] }));
  const run = await changed({ nodes: [...JSON.parse(TEXT).nodes, ...loop], samples: [2, 7, 99] });
  expect([weightsOf(run), run.problems[0].count]).toEqual([{ '(program)': [1, 1] }, 2]);
});

it('reads the samples before a cut', async () => {
  const run = await loadContent(TEXT.slice(0, TEXT.indexOf('5, 5, 6]')));
  expect([weightsOf(run)['parse main.js'], run.problems[0].code]).toEqual([[1, 1], 'json-cut-off']);
});
