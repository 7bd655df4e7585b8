import { describe, expect, test } from 'vitest';
import { DURATION, TIME } from '../../../src/model';
import type { Figures } from '../../../src/protocol';
import { loadContent } from '../support';
import { built, compared, processes, results, trace } from './support';

const around = (centre: number) => [0.99, 1, 1.01].map((factor) => centre * factor);
const steady = (us: number, count = 50) => trace(count, () => [['f', us]]);

describe('repetitions', () => {
  test.each([
    [110, 'worse'],
    [90, 'better'],
    [104, 'same'],
    [95.3, 'same'],
    [95.1, 'better'],
  ])('100 against %d is %s', (next, verdict) => {
    const row = compared([processes({ a: around(100) }), processes({ a: around(next) })]).row('a');
    expect(row).toMatchObject({ verdict, likely: false, basis: 'runs' });
    expect(row.change).toBeCloseTo(next / 100 - 1, 12);
  });

  test('a move within the scatter cannot be told, and its interval holds 0', () => {
    const row = compared([processes({ a: [70, 100, 140] }), processes({ a: [80, 120, 150] })]).row('a');
    expect(row.verdict).toBe('unsure');
    expect(Math.sign(row.interval![0] * row.interval![1])).toBe(-1);
  });

  test('inside one process a change is only likely, however many there are', () => {
    const [few, many] = [3, 500].map((count) => {
      const side = (value: number) => results({ a: Array.from({ length: count }, (_, i) => value + (i % 3)) });
      return compared([side(100), side(120)]).row('a');
    });
    expect(few).toMatchObject({ verdict: 'worse', likely: true, basis: 'repetitions' });
    expect(many).toMatchObject({ verdict: 'worse', likely: true, basis: 'slices' });
  });

  test('several runs are tested on their medians, and are never pooled', () => {
    const side = (...medians: number[]) => medians.map((median) => results({ a: around(median) }));
    const row = compared([side(100, 102, 104), side(110, 112, 115)]).row('a');
    // scipy's Welch test on the logarithms of those six numbers.
    expect(row.pValue).toBeCloseTo(0.005189054250090714, 10);
    expect(row).toMatchObject({ likely: false, base: { compared: 102, runs: 3 }, new: { compared: 112 } });
  });

  test('forks count as runs', () => {
    const side = (...forks: number[]) =>
      built((out) => {
        const rows = out.rows({ grain: 'trial', metric: TIME, columns: ['lane'], ownProcess: 'lane' });
        forks.forEach((median, fork) => {
          const lane = out.lane({ kind: 'fork', name: `fork ${fork}` });
          for (const value of around(median)) rows.lane[rows.add(out.subject('a'), value)] = lane;
        });
      });
    expect(compared([side(100, 102, 104), side(110, 112, 115)]).row('a').pValue).toBeCloseTo(0.005189054250090714, 10);
  });

  test('one value a side never gets a verdict', () => {
    const { row, notes } = compared([results({ a: [100], b: [7] }), results({ a: [900], b: [7] })]);
    expect([row('a').verdict, row('a').change, row('b').verdict]).toEqual(['unsure', 8, 'unsure']);
    expect(notes).toContain('One value a side');
  });

  test('a result whose runs failed gets no verdict', () => {
    const failed = processes({ a: around(10) }, { details: { failed: true } });
    const { row, gate } = compared([processes({ a: around(100) }), failed]);
    expect([row('a').verdict, gate().outcome]).toEqual(['unsure', 'undecided']);
  });
});

describe('direction', () => {
  const sides = (metric: object) =>
    [100, 150].map((value) => processes({ a: around(value) }, { metric: { metric: 'm', unit: 'ops/s', ...metric } }));

  test('a higher rate is better, and its change keeps its sign', () => {
    const { row, findings } = compared(sides({ better: 'higher' }));
    expect(row('a')).toMatchObject({ verdict: 'better', change: 0.5 });
    expect(findings).toEqual(['a (m) is 50% higher, which is better.']);
  });

  test('an unknown one is neutral until the user sets it', () => {
    expect(compared(sides({})).row('a').verdict).toBe('higher');
    expect(compared(sides({}), { options: { better: { m: 'lower' } } }).row('a').verdict).toBe('worse');
  });

  test('the geomean inverts rates', () => {
    const side = (time: number, rate: number) =>
      built((out) => {
        out.trial(out.subject('a'), TIME, time);
        out.trial(out.subject('b'), { metric: 'rate', unit: '/s', better: 'higher' }, rate);
      });
    // Twice the time and an eighth of the rate: √(2 × 8) = 4.
    expect(compared([side(10, 80), side(20, 10)]).overall[0].geomean).toBeCloseTo(3, 12);
  });
});

describe('summary figures', () => {
  const side = (figures: Figures, grain: 'trial' | 'call' = 'trial') =>
    built((out) => out.report(grain, out.subject('a'), grain === 'call' ? DURATION : TIME, figures));

  test('mean, stddev and count bear a test', () => {
    const row = compared([side({ mean: 100, stddev: 4, count: 10 }), side({ mean: 110, stddev: 9, count: 8 })]).row(
      'a',
    );
    expect(row).toMatchObject({ verdict: 'worse', likely: true });
    expect(row.pValue).toBeCloseTo(0.016622895261765386, 10);
  });

  test('a mean is set against a mean, not against a median', () => {
    const row = compared([results({ a: [1, 2, 9] }), side({ mean: 8 })]).row('a');
    expect(row).toMatchObject({ change: 1, verdict: 'unsure' });
  });

  test('calls with only a count and a sum are compared by their mean', () => {
    const row = compared([side({ sum: 100, count: 10 }, 'call'), side({ sum: 300, count: 20 }, 'call')]).row('a');
    expect(row.change).toBe(0.5);
  });

  test('a million calls of one run do not make a small move certain', () => {
    const [base, next] = [100, 110].map((mean) => side({ mean, stddev: 30, count: 1e6 }, 'call'));
    expect(compared([base, next]).row('a').verdict).toBe('unsure');
  });
});

describe('exact counts', () => {
  const metric = { metric: 'allocs/op', unit: 'count', better: 'lower', exact: true } as const;
  const allocs = (base: number[], next: number[]) =>
    compared([results({ a: base }, { metric }), results({ a: next }, { metric })]);

  test('need no repetition, and may start from 0', () => {
    const { row, gate } = allocs([0], [2]);
    expect(row('a')).toMatchObject({ verdict: 'worse', likely: false });
    expect([row('a').change, gate().outcome]).toEqual([undefined, 'fail']);
  });

  test('a difference under the threshold is marked, and is no regression', () => {
    const { row, gate, report } = allocs([1000, 1000], [1001, 1001]);
    expect([row('a').verdict, gate().outcome]).toEqual(['same', 'pass']);
    expect(JSON.stringify(report.blocks)).toContain('slightly more');
  });
});

describe('one trace a side', () => {
  test('a change throughout the run is likely', async () => {
    const row = compared([await steady(10.1), await steady(12.1)]).row('f');
    expect(row).toMatchObject({ verdict: 'worse', likely: true, basis: 'slices' });
    expect(row.pValue).toBeUndefined();
  });

  test('a slow spell is not', async () => {
    const spell = await trace(50, (i) => [['f', i < 35 ? 20.1 : 10.1]]);
    expect(compared([await steady(10.1), spell]).row('f').verdict).toBe('unsure');
  });

  test('it takes 20 calls', async () => {
    const verdictOf = async (count: number) =>
      compared([await steady(10, count), await steady(30, count)]).row('f').verdict;
    expect([await verdictOf(19), await verdictOf(20)]).toEqual(['unsure', 'worse']);
  });

  test.each([
    [0.04, 0.06, 'unsure'],
    [0.04, 0.07, 'worse'],
    [2, 3, 'unsure'],
    [2, 4, 'worse'],
  ])('%d µs against %d µs is %s, going by the step of the clock', async (base, next, verdict) => {
    expect(compared([await steady(base), await steady(next)]).row('f').verdict).toBe(verdict);
  });

  test('one trace must stand apart from each of several', async () => {
    const verdictOf = async (...bases: number[]) =>
      compared([await Promise.all(bases.map((us) => steady(us))), await steady(20.1)]).row('f');
    expect(await verdictOf(10, 11, 12)).toMatchObject({ verdict: 'worse', likely: true });
    expect((await verdictOf(10, 11, 25)).verdict).toBe('unsure');
  });

  test('a changed number of calls is marked apart from the time', async () => {
    const row = compared([await steady(10, 50), await steady(10, 100)]).row('f');
    expect(row).toMatchObject({ verdict: 'same', calls: { base: 50, new: 100, verdict: 'more' } });
  });
});

describe('profiles', () => {
  const profile = (a: number, b: number) => loadContent(`main;a ${a}\nmain;b ${b}\n`);

  test('are compared by share, so a longer recording changes nothing', async () => {
    const { rows } = compared([await profile(100, 900), await profile(300, 2700)]);
    expect(new Set(rows.map(({ verdict }) => verdict))).toEqual(new Set(['same']));
  });

  test('a share must move by more than the sampling error', async () => {
    const large = compared([await profile(100, 900), await profile(320, 1680)]).row('a');
    expect(large).toMatchObject({
      metric: 'self_samples',
      verdict: 'worse',
      base: { share: 0.1 },
      new: { share: 0.16 },
    });
    expect(compared([await profile(10, 90), await profile(32, 168)]).row('a').verdict).toBe('unsure');
  });

  test('a function that was hardly sampled is not called added', async () => {
    const { row } = compared([
      await profile(100, 900),
      await loadContent('main;a 100\nmain;b 900\nmain;c 1\nmain;d 40\n'),
    ]);
    expect([row('c').verdict, row('d').verdict]).toEqual(['unsure', 'added']);
  });

  test('a share that grew because the rest got faster fails no gate', async () => {
    const side = (b: number) => Promise.all([0, 5, 10].map((jitter) => profile(1000 + jitter, b)));
    const { row, gate } = compared([await side(9000), await side(3000)]);
    expect([row('a').verdict, gate().outcome]).toEqual(['worse', 'pass']);
  });
});

describe('counters', () => {
  const intervals = (seconds: number, count: number) =>
    loadContent(
      Array.from(
        { length: 10 },
        (_, i) => `${((i + 1) * seconds).toFixed(9)},${count + i},,page-faults,1000000,100.00,,\n`,
      ).join(''),
    );

  test('counts over intervals of different lengths get no verdict', async () => {
    expect(compared([await intervals(1, 5000), await intervals(1, 9000)]).row('page-faults').verdict).toBe('higher');
    expect(compared([await intervals(1, 5000), await intervals(2, 9000)]).row('page-faults').verdict).toBe('unsure');
  });

  test('a few stray events are no change to report', async () => {
    const runs = (count: number) =>
      loadContent(`# started on Mon Jan  4 10:00:00 2027\n\n${count},,cpu-migrations,1000000,100.00,,\n`.repeat(3));
    expect(compared([await runs(0), await runs(1)]).row('cpu-migrations').verdict).toBe('unsure');
    expect(compared([await runs(0), await runs(50)]).row('cpu-migrations').verdict).toBe('worse');
  });
});
