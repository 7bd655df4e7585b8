import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadContent, loadFixture, summaryOf } from '../support';

test.each([',', ';', '|', '\t', ' ', ':', '::', ' | '])('reads the separator "%s"', async (separator) => {
  const rows = [
    ['     1.000000000', 'CPU0', '20.50', 'msec', 'task-clock', '9', '100.00', '', ''],
    ['     1.000000000', 'CPU0', '<not counted>', '', 'cycles', '0', '0.00', '', ''],
    ['     1.000000000', 'CPU1', '70', '', 'cycles', '9', '100.00', '', ''],
  ];
  const { find } = summaryOf(await loadContent(rows.map((row) => `${row.join(separator)}\n`).join('')));
  expect(find('task-clock')?.sum).toBe(20.5e6);
  expect(find('cycles')).toMatchObject({ count: 1, min: 70 });
});

test('decimal commas split fields under -x,', async () => {
  const text = 'S0,2,69,13,msec,task-clock,4,06%,69134353,100,00,0,CPUs utilized\nS0,2,12,,cycles,1,50%,91,45,50,,\n';
  const { find } = summaryOf(await loadContent(text));
  expect(find('task-clock')?.sum).toBe(69.13e6);
  expect(find('cycles')).toMatchObject({ sum: 12, note: expect.stringMatching(/45.5%.*1.5%/) });
});

test('raw events keep their commas, and cgroups their slashes', async () => {
  const { find } = summaryOf(
    await loadContent('5,,cpu/event=0x3c,umask=0x1/u,/a/b,9,100.00,,\n6,,cycles,/,9,100.00,,\n'),
  );
  expect([find('cpu/event=0x3c,umask=0x1/u')?.param, find('cycles')?.param]).toEqual(['/a/b', '/']);
});

test('a thread that did not run does not spoil the sum over threads', async () => {
  const text = '1.000000000,a-1,5,,cs,9,100.00,,\n1.000000000,b-2,<not counted>,,cs,0,100.00,,\n';
  expect(summaryOf(await loadContent(text), { scope: { acrossLanes: 'sum' } }).find('cs')?.sum).toBe(5);
  expect(summaryOf(await loadFixture('perf-stat-csv/per-thread.csv')).find('page-faults')?.sum).toBe(81664);
});

test('invocations are laid end to end, though their times may rise', async () => {
  const rows = ['5.001', '5.003', '5.002'].map((time) => `${time}000000|CPU0|7||group0-cycles|5000000000|100.00||\n`);
  const [dataset] = (await loadContent(rows.join(''))).datasets;
  expect([...dataset.elapsed!]).toEqual([5.001e9, 5.003e9, 5.002e9]);
  expect([...structuredClone(dataset).at!]).toEqual([5.001e9, 10.004e9, 15.006e9]);
});

test.each(['7', '70,,cy', '70,,cycles,9', '70,,cycles,99,1'])('a last row cut to "%s" is reported', async (rest) => {
  const { series, problems } = summaryOf(await loadContent(`10,,cycles,99,100.00,,\n${rest}`));
  expect([series.map(({ sum }) => sum), problems.map(({ code }) => code)]).toEqual([[10], ['cut-off']]);
});

test('--metric-only is refused by name', async () => {
  await expect(loadContent(' time,GHz,\n     0.100165165,3.1,\n')).rejects.toThrow(/--metric-only/);
});

test('the byte scanner of big files agrees with the line reader', async () => {
  const layout = fc.record({
    separator: fc.constantFrom(',', '|', ';', '\t'),
    mark: fc.constantFrom('.', ','),
    places: fc.constantFrom([[]], [['CPU0'], ['CPU10']], [['S0', '12']], [['a b-1'], ['a-22']]),
    end: fc.constantFrom('\n', '\r\n'),
    cells: fc.array(fc.tuple(fc.option(fc.bigInt(0n, 10n ** 17n)), fc.constantFrom(100, 100, 7.25, 99.5)), {
      minLength: 60,
      maxLength: 90,
    }),
  });
  const events = [
    ['', 'cycles'],
    ['msec', 'task-clock'],
    ['', 'cpu/event=0x3c,umask=0x1/'],
    ['', 'cs', '/jobs'],
  ];
  await fc.assert(
    fc.asyncProperty(layout, async ({ separator, mark, places, end, cells }) => {
      const fixed = (value: number) => value.toFixed(2).replace('.', mark);
      const lines = cells.map(([count, running], i) => {
        const [unit, ...label] = events[Math.floor(i / places.length) % events.length];
        const time = (1 + Math.floor(i / places.length / events.length)).toFixed(9).padStart(16);
        const value =
          count === null ? '<not counted>' : unit ? fixed(Number(count % 100000n) / 100) : count >> BigInt(i % 50);
        const row = [time, ...places[i % places.length], value, unit, ...label, 123456, fixed(running), '', ''];
        return (i === 30 ? `log text${end}` : '') + row.join(separator) + end;
      });
      const small = await loadContent(lines.join(''), { format: 'perf-stat-csv' });
      const big = await loadContent(`${lines.join('')}${'#'.repeat(70_000)}\n`, { format: 'perf-stat-csv' }, 997);
      expect(small.problems.map(({ code }) => code)).not.toContain('row-unreadable');
      expect(structuredClone(big)).toEqual(structuredClone(small));
    }),
    { seed: 3, numRuns: 60 },
  );
});

test('reads what a spreadsheet makes of the file, and reports a spoilt count', async () => {
  const rows = [
    '0,1;S0;2;n/a;;cs;9.000;100;;',
    '0,1;S0;2;24.135;;page-faults;200.573.273;100;;',
    '0,1;S0;2;1.200,5;msec;task-clock;9;100;;',
  ];
  const { series, problems } = summaryOf(await loadContent(`${rows.join('\n')}\n`), { filter: '^(cs|page|task)' });
  expect(series.map(({ sum }) => sum)).toEqual([24135, 1200.5e6]);
  expect(problems).toMatchObject([{ code: 'row-unreadable', line: 1 }]);
});
