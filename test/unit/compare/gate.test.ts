import { expect, test } from 'vitest';
import { TIME } from '../../../src/model';
import { built, compared, normals, processes, results, trace } from './support';

const traces = (count: number, us: number, calls = 30) =>
  Promise.all(Array.from({ length: count }, (_, run) => trace(calls, () => [['f', us * (1 + run / 1000) + 0.001]])));
const outcomeOf = (...args: Parameters<typeof compared>) => compared(...args).gate().outcome;

test('several runs a side decide', async () => {
  expect(outcomeOf([await traces(3, 100), await traces(3, 100)])).toBe('pass');
  expect(outcomeOf([await traces(3, 100), await traces(3, 80)])).toBe('pass');
  expect(compared([await traces(3, 100), await traces(3, 110)]).gate()).toEqual({
    outcome: 'fail',
    reason: 'Gate failed. Worse: f (duration) +10.0%.',
  });
  expect(outcomeOf([await traces(3, 100), await traces(3, 110)], { options: { threshold: 15 } })).toBe('pass');
});

test('one trace or one value on a side never does', async () => {
  expect(outcomeOf([await traces(1, 100), await traces(1, 100)])).toBe('undecided');
  expect(outcomeOf([await traces(3, 100), await traces(1, 300)])).toBe('undecided');
  expect(outcomeOf([results({ a: [5] }), results({ a: [5] })])).toBe('undecided');
});

test('repetitions inside one process can pass, but cannot fail', () => {
  const side = (value: number) => results({ a: [value, value + 1, value + 2] });
  expect([100, 130].map((value) => outcomeOf([side(100), side(value)]))).toEqual(['pass', 'undecided']);
});

test('a large move that noise hides does not pass', () => {
  expect(outcomeOf([processes({ a: [70, 100, 190] }), processes({ a: [90, 160, 200] })])).toBe('undecided');
});

test('a benchmark may be removed, but not lost to damage', () => {
  const [base, next] = [processes({ a: [1, 1], b: [1, 1] }), processes({ a: [1, 1] })];
  expect(compared([base, next]).gate().reason).toBe('Gate passed. No regression in 1 row. 1 is only in the base.');
  const cutShort = { code: 'cut', severity: 'error' as const, message: 'Cut short.', count: 1, lines: [] };
  expect(outcomeOf([base, { ...next, problems: [cutShort] }])).toBe('undecided');
});

test('more calls fail it, unless they share out the same work', async () => {
  expect(outcomeOf([await traces(3, 100, 30), await traces(3, 100, 60)])).toBe('fail');
  expect(outcomeOf([await traces(3, 100, 30), await traces(3, 50, 60)])).toBe('pass');
});

test('the level is corrected for the number of rows', () => {
  // p = 0.0052, which passes 0.05 / 9 and misses 0.05 / 10.
  const among = (rows: number) => {
    const others = Object.fromEntries(Array.from({ length: rows - 1 }, (_, i) => [`b${i}`, [10, 11, 12]]));
    return outcomeOf([processes({ a: [100, 102, 104], ...others }), processes({ a: [110, 112, 115], ...others })]);
  };
  expect([among(9), among(10)]).toEqual(['fail', 'pass']);
});

test('it judges the leading metric, or the one that is named, of the rows that pass the filter', () => {
  const side = (wall: number) =>
    built((out) => {
      const subject = out.subject('a', '', { leadingMetric: 'cpu' });
      for (const jitter of [0, 1, 2]) {
        out.trial(subject, { ...TIME, metric: 'wall' }, wall + jitter, 'row');
        out.trial(subject, { ...TIME, metric: 'cpu' }, 100 + jitter, 'row');
      }
    });
  const sides = [side(100), side(200)];
  expect([outcomeOf(sides), outcomeOf(sides, { metric: 'wall' })]).toEqual(['pass', 'fail']);
  expect(outcomeOf(sides, { filter: 'b' })).toBe('undecided');
  expect(() => outcomeOf(sides, { metric: 'wal' })).toThrow('There is no metric "wal". There are: wall, cpu.');
});

test('on simulated runs it seldom fails on identical code, and always on a planted regression', () => {
  const normal = normals(7);
  // 40 benchmarks and five runs, with 4% noise between the runs.
  const side = (planted: number) =>
    processes(
      Object.fromEntries(
        Array.from({ length: 40 }, (_, row) => [
          `b${row}`,
          Array.from({ length: 5 }, () => (row === 0 ? planted : 1) * 100 * Math.exp(0.04 * normal())),
        ]),
      ),
    );
  const same = Array.from({ length: 100 }, () => compared([side(1), side(1)]));
  const flagged = same.flatMap(({ rows }) => rows).filter(({ verdict }) => verdict === 'worse' || verdict === 'better');
  expect(flagged.length / 4000).toBeLessThan(0.05);
  expect(same.filter(({ gate }) => gate().outcome !== 'pass').length).toBeLessThanOrEqual(5);
  expect(new Set(Array.from({ length: 20 }, () => outcomeOf([side(1), side(1.5)])))).toEqual(new Set(['fail']));
}, 30_000);
