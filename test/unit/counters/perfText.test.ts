import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadContent, loadFixture, summaryOf } from '../support';

const block = (rows: string, title = "'./job'") =>
  `\n Performance counter stats for ${title}:\n\n${rows}\n\n       2.000000000 seconds time elapsed\n`;
const summary = async (text: string) => summaryOf(await loadContent(text));
const codes = ({ problems }: { problems: { code: string }[] }) => problems.map(({ code }) => code);

describe('perf stat text', () => {
  test.each([
    ['1234567', '1234.50'],
    ['1,234,567', '1,234.50'],
    ['1.234.567', '1.234,50'],
    ['12,34,567', '1,234.50'],
    ['1’234’567', '1’234.50'],
    ['1\u202f234\u202f567', '1\u202f234,50'],
    ['1\u00a0234\u00a0567', '1\u00a0234,50'],
    ['1 234 567', '1 234,50'],
  ])('reads %s and %s msec', async (count, time) => {
    const { find } = await summary(block(`  ${time} msec task-clock  # 0.6 CPUs utilized\n  ${count}      cycles`));
    expect(find('cycles')?.sum).toBe(1234567);
    expect(find('task-clock')).toMatchObject({ sum: 1234.5e6, unit: 'ns' });
    expect(find('cpus-utilized')?.mean).toBeCloseTo(1.2345 / 2, 12);
  });

  test('a German 66.110 is sixty-six thousand', async () => {
    const { find } = summaryOf(await loadFixture('perf-stat/de_DE.txt'));
    expect([find('page-faults')?.sum, find('time elapsed')?.sum]).toEqual([66110, 305978212]);
    expect(find('cycles')).toBeUndefined();
  });

  test('tells units, cgroups and old spellings apart', async () => {
    const rows = [
      '   17.991315 task-clock (msec)   #  0.961 CPUs utilized',
      '        1.78 Joules power/energy-pkg/',
      '         500      my_event     system.slice',
      '          12      unc_m_cas [uncore_imc_0]',
      '       5,544 cycles        #  0.308 GHz    [66.59%]',
    ];
    const { find } = await summary(block(rows.join('\n')));
    expect(find('task-clock')?.sum).toBe(17991315);
    expect(find('power/energy-pkg/')).toMatchObject({ sum: 1.78, unit: 'Joules' });
    expect(find('my_event')).toMatchObject({ sum: 500, param: 'system.slice' });
    expect(find('unc_m_cas [uncore_imc_0]')?.sum).toBe(12);
    expect(find('cycles')).toMatchObject({ sum: 5544, note: expect.stringContaining('66.59%') });
  });

  test('appended runs are repeats in processes of their own', async () => {
    const [run] = await loadFixture('perf-stat/appended.txt');
    expect(summaryOf(run).find('page-faults')).toMatchObject({ count: 3, p50: 15676, max: 17982 });
    expect(run.datasets.every(({ ownProcess }) => ownProcess === 'row')).toBe(true);
  });

  test('different commands stay apart, but different process ids do not', async () => {
    const two = (a: string, b: string) => summary(block('  10  cycles', a) + block('  30  cycles', b));
    expect((await two("'./a'", "'./b'")).find('cycles', 'value', './b')?.sum).toBe(30);
    expect((await two("process id '1'", "process id '2'")).find('cycles')).toMatchObject({ count: 2, mean: 20 });
  });

  test('-r gives a reported figure and no percentiles', async () => {
    const faults = summaryOf(await loadFixture('perf-stat/repeat.txt')).find('page-faults');
    expect(faults).toMatchObject({ mean: 19006, reported: expect.stringContaining('-r') });
    expect(faults?.p99).toBeUndefined();
  });

  test('the short last interval is only in the sum, and the totals are not counted again', async () => {
    const { find } = summaryOf(await loadFixture('perf-stat/interval-summary.txt'));
    expect(find('page-faults')).toMatchObject({ count: 3, min: 15173, sum: 17466 + 15173 + 16920 + 6821 });
  });

  test('finds rows amid program output and behind a logger’s prefix', async () => {
    const run = block('      1,000      cycles\n      3,000      my_event');
    const logged = `42 records in\n9 cycles\n${run.replace(/^/gm, '2027-01-04T10:00:00Z ')}\n7 files copied\n`;
    expect((await summary(logged)).series.map(({ name, sum }) => [name, sum])).toEqual([
      ['cycles', 1000],
      ['my_event', 3000],
      ['time elapsed', 2e9],
    ]);
    const glued = '#   time   counts unit events\n  1.000000000   5   cs\nworking...     2.000000000   7   cs\n';
    expect((await summary(glued)).find('cs')?.sum).toBe(12);
  });

  test('reads threads whose names hold blanks and dashes', async () => {
    const run = await loadContent(block('  io worker-1-19262      7,568      page-faults\n  7z-12    2   page-faults'));
    expect(run.lanes.map(({ name, id }) => [name, id])).toEqual([
      ['io worker-1-19262', '19262'],
      ['7z-12', '12'],
    ]);
  });

  test('gives the line of each count and of each problem', async () => {
    const run = await loadContent(block('  10  cycles   (3.00%)\n  <not counted>  branches\n  12 ?? ! bad row here'));
    expect(run.subjects[0]).toMatchObject({ lines: [4], help: expect.stringContaining('cycles') });
    expect(run.problems.map(({ code, lines }) => [code, lines])).toEqual([
      ['multiplexed', [4]],
      ['not-counted', [5]],
      ['row-unreadable', [6]],
    ]);
  });

  test('a name that is cut off is not a new counter', async () => {
    const result = await summary(
      '#  time  counts unit events\n  1.000000000  5  page-faults\n  2.000000000  7  page-f',
    );
    expect([result.series.length, codes(result)]).toEqual([1, ['cut-off']]);
  });

  test('the byte scanner of big files agrees with the line reader', async () => {
    const layout = fc.record({
      locale: fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'en-IN'),
      places: fc.constantFrom(
        [''],
        ['CPU1 ', 'CPU10'],
        ['S0-D0-C0    2', 'S0-D0-C1    2'],
        ['a b-1', 'a 5 x-22', '  z-3'],
      ),
      end: fc.constantFrom('\n', '\r\n'),
      cells: fc.array(
        fc.tuple(
          fc.option(fc.nat()),
          fc.constantFrom('', '   ', '  # 1.5 GHz ', '  (7.25%)', ' # 2% of all (99,50%)', ' [50.00%]'),
        ),
        { minLength: 60, maxLength: 90 },
      ),
    });
    const labels = ['     cycles', 'msec task-clock', '     cycles   /jobs', '     cas [imc_0]', '     cas [imc_1]'];
    await fc.assert(
      fc.asyncProperty(layout, async ({ locale, places, end, cells }) => {
        const lines = cells.map(([count, tail], i) => {
          const label = labels[Math.floor(i / places.length) % labels.length];
          const time = (1 + Math.floor(i / places.length / labels.length)).toFixed(9).padStart(16);
          const digits = label.startsWith('msec') ? 2 : 0;
          const value =
            count === null
              ? '<not counted>'
              : ((count >> (i % 30)) / 10 ** digits).toLocaleString(locale, { minimumFractionDigits: digits });
          return `${time} ${places[i % places.length]} ${value.padStart(18)} ${label}${tail}${end}`;
        });
        const small = await loadContent(lines.join(''), { format: 'perf-stat' });
        const big = await loadContent(`${lines.join('')}${'#'.repeat(70_000)}\n`, { format: 'perf-stat' }, 997);
        expect([codes(small).includes('row-unreadable'), small.subjects.length]).toEqual([false, labels.length]);
        expect(structuredClone(big)).toEqual(structuredClone(small));
      }),
      { seed: 3, numRuns: 60 },
    );
  });

  test('refuses output with nothing counted', async () => {
    await expect(loadContent(" Performance counter stats for 'x':\n <not supported> cycles\n")).rejects.toThrow(
      /cycles/,
    );
  });
});

describe('perf stat -j', () => {
  test('repairs decimal commas', async () => {
    const { find } = summaryOf(await loadFixture('perf-stat-json/de_DE.json'));
    expect([find('task-clock')?.sum, find('page-faults')?.sum]).toEqual([81683922, 19264]);
  });

  test('reads objects that a formatter has spread out, and reports a damaged one', async () => {
    const row = (value: unknown) => ({ cpu: '3', 'counter-value': value, unit: '', event: 'cycles' });
    const run = await loadContent(JSON.stringify([row('5.000000'), row({}.toString()), row(7)], null, 2));
    expect([summaryOf(run).find('cycles')?.sum, run.lanes[0].name, codes(run)]).toEqual([
      12,
      'CPU3',
      ['row-unreadable'],
    ]);
  });
});

test('the runbook’s stats.json is reported figures, where zeros mean no data', async () => {
  const figures = (x: number) => ({ geomean: x, p50: x, 'p99.9': 2 * x, p100: 3 * x });
  const result = await summary(JSON.stringify({ ipc: figures(1.5), 'l3-mpki': figures(0) }));
  expect(result.series).toMatchObject([{ name: 'ipc', geomean: 1.5, 'p99.9': 3, max: 4.5 }]);
  expect(result.problems[0].message).toContain('l3-mpki');
});
