import { expect, it } from 'vitest';
import { fixtureText, loadContent, summaryOf } from '../support';
import { measureOf, problemsOf } from './support';

const TEXT = fixtureText('benchmarkdotnet/report-full.json');
const NAME = 'Example.Hashes.Md5';

function report(...changes: object[]) {
  const json = JSON.parse(TEXT);
  return loadContent(
    JSON.stringify({ ...json, Benchmarks: changes.map((change) => ({ ...json.Benchmarks[0], ...change })) }),
  );
}

it('reads only the results, launch by launch, and the allocation', async () => {
  const run = await loadContent(`\ufeff${TEXT}`);
  expect(summaryOf(run).find(NAME, 'time')).toMatchObject({ count: 4, min: 20, max: 32, mean: 26 });
  expect(measureOf(run, NAME, 'time')).toMatchObject({ ownProcess: 'lane', lanes: [0, 0, 1, 1] });
  expect(measureOf(run, NAME, 'BytesAllocatedPerOperation')).toMatchObject({
    exact: true,
    values: Float64Array.of(80),
  });
});

it('reads the summary of an old report, whose names are in parts', async () => {
  const Statistics = { N: 20, Mean: 7, Median: 6, StandardDeviation: 1, Percentiles: { P95: 9 } };
  const run = await report({ FullName: undefined, Parameters: 'N=5', Measurements: undefined, Statistics });
  expect(summaryOf(run).find(`${NAME}(N=5)`, 'time')).toMatchObject({ count: 20, mean: 7, p50: 6, stddev: 1, p95: 9 });
});

it('tells jobs apart by their settings, and reports a failed case', async () => {
  const run = await report(
    { DisplayInfo: 'Hashes.Md5: Job-QWERTY(Runtime=.NET 8.0) [N=5]' },
    { DisplayInfo: 'Hashes.Md5: ShortRun' },
    { FullName: 'Broken', Statistics: null },
  );
  expect(run.subjects.map(({ param }) => param)).toEqual(['Runtime=.NET 8.0', 'ShortRun']);
  expect(problemsOf(run)).toEqual(['benchmark-failed@1']);
});
