import { expect, it } from 'vitest';
import type { Run } from '../../../src/model';
import { analystOf } from '../support';
import { call, detailBlock, dice, linesOf, profileOf, runOf, times } from './programs';

const USUAL = {
  own: 500,
  parse: 8000,
  scan: 50_000,
  logs: 2,
  missEvery: 50,
  audit: 0,
  stall: 1,
  elsewhere: 8000,
  sigma: 0,
};

function server(changes: Partial<typeof USUAL> = {}, seed = 1) {
  const { own, parse, scan, logs, missEvery, audit, stall, elsewhere, sigma } = { ...USUAL, ...changes };
  const { uniform, jitter } = dice(seed);
  const step = (name: string, ns: number, ...callees: Parameters<typeof call>[2][]) =>
    call(name, ns * jitter(sigma) + (sigma > 0 && uniform() < 0.001 ? 4e6 : 0), ...callees);
  const handle = (i: number) =>
    step(
      'handle',
      own,
      step('parse', parse),
      step('load', 500, (sigma > 0 ? uniform() < 1 / missEvery : i % missEvery === 7) && step('scan', scan)),
      step('render', i % 40 === 3 ? 12_000 * stall : 12_000),
      audit > 0 && step('audit', audit),
      ...times(logs, () => step('log', 1000)),
    );
  return runOf(
    times(2000, handle),
    times(2000, () => call('reload', 100, step('parse', elsewhere))),
  );
}

const inside = (base: Run | Run[], next: Run | Run[], focus = 'handle') =>
  linesOf(detailBlock(analystOf(base, next), 'changedInside', { focus }));

it.each<[Partial<typeof USUAL>, string[]]>([
  [{ scan: 140_000, parse: 6000 }, ['▲ +90.0 µs scan in 2.0% of calls', '▼ −2.00 µs parse in every call']],
  [{ own: 3500 }, ['▲ +3.00 µs its own code in the median call']],
  [{ logs: 7 }, ['▲ +5.00 µs log on average: runs 7 times a call, was 2']],
  [{ missEvery: 10 }, ['▲ +4.00 µs scan on average: runs in 10% of calls, was 2.0%']],
  [
    { audit: 3000, logs: 0 },
    ['▲ +3.00 µs audit on average: new, in every call', '▼ −2.00 µs log on average: no longer runs'],
  ],
  [{ stall: 5 }, ['▲ +48.0 µs render in its slowest 1% of calls']],
  [{ elsewhere: 30_000 }, ['Nothing inside it moved by more than the noise.']],
])('traces %o', async (changes, expected) => {
  expect(inside(await server(), await server(changes))).toEqual(expected);
});

it('is quiet on identical code with pauses, and still finds a change under them', async () => {
  const runs = await Promise.all(times(6, (seed) => server({ sigma: 0.05 }, seed + 1)));
  const quiet = ['Nothing inside it moved by more than the noise.'];
  for (const next of runs.slice(1)) expect(inside(runs[0], next)).toEqual(quiet);
  expect(inside(runs.slice(0, 3), runs.slice(3, 5))).toEqual(quiet);
  expect(inside(runs[0], await server({ sigma: 0.05, scan: 150_000 }, 9))).toEqual([
    expect.stringMatching(/^▲ .* scan in /),
  ]);
});

it('says so when a callee has too few calls for a test', async () => {
  const build = (link: number) => runOf([call('build', 1000, call('compile', 50_000), call('link', link))]);
  expect(inside(await build(10_000), await build(40_000), 'build')).toEqual([
    '▲ +30.0 µs link on average, but too few calls to tell from noise',
  ]);
});

it('traces the change of a sampled function', () => {
  const profile = (sort: number, idle: number) =>
    profileOf({ 'main;query': 1000, 'main;query;sort': sort, 'main;idle': idle });
  expect(inside(profile(1000, 8000), profile(4000, 5000), 'query')).toEqual([
    '▲ +30% sort from 10% to 40% of the profile',
  ]);
});
