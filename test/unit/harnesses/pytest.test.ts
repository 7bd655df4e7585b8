import { expect, it } from 'vitest';
import { fixtureText, loadContent, summaryOf } from '../support';

const TEXT = fixtureText('pytest-benchmark/speed.json');

async function changed(change: (benchmarks: { name: string; stats: Record<string, unknown> }[]) => void) {
  const json = JSON.parse(TEXT);
  change(json.benchmarks);
  return summaryOf(await loadContent(JSON.stringify(json)));
}

it('uses the rounds where the file has them, and its summary where not', async () => {
  const summary = summaryOf(await loadContent(TEXT));
  expect(summary.find('test_dumps[10]')).toMatchObject({ count: 4, p50: 2.5e6, p90: expect.closeTo(3.7e6) });
  expect(summary.find('test_loads')).toMatchObject({ count: 40, mean: 625e6, p50: 562.5e6, stddev: 31.25e6 });
  expect(summary.find('test_loads')!.p90).toBeUndefined();
});

it('distrusts a shortened list of rounds', async () => {
  const summary = await changed(([first]) => (first.stats.data = [0.001]));
  expect(summary.find('test_dumps[10]')).toMatchObject({ count: 4, mean: 2.5e6, reported: expect.any(String) });
});

it('knows no deviation of one round', async () => {
  const summary = await changed(([, second]) => Object.assign(second.stats, { rounds: 1, stddev: 0 }));
  expect(summary.find('test_loads')!.stddev).toBeUndefined();
});

it('uses full names where two tests share one', async () => {
  const summary = await changed((all) => all.forEach((each) => (each.name = 'test')));
  expect(summary.series.map(({ name }) => name)).toEqual([
    'test_speed.py::test_dumps[10]',
    'test_speed.py::test_loads',
  ]);
});
