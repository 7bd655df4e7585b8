import { describe, expect, test } from 'vitest';
import { CPUS } from '../../../src/analysis/counters/cpuChoice';
import { GENERIC_RULES } from '../../../src/analysis/counters/rules/generic';
import { ratioMeaning } from '../../../src/model/counters/ratioMeanings';
import { type HeatMapBlock, type QueryPatch, rowKey, type TableBlock } from '../../../src/protocol';
import { analystOf, loadContent, loadFixture, queryWith, summaryOf } from '../support';

type Row = [seconds: number, cpu: number, event: string, count: number | string];
const csv = (rows: Row[]) =>
  loadContent(
    rows.map(([time, cpu, event, count]) => `${time.toFixed(9)}|CPU${cpu}|${count}||${event}|1|100.00||\n`).join(''),
  );
const once = async (counts: [string, number][], patch?: QueryPatch) =>
  summaryOf(await csv(counts.map(([event, count]) => [2, 0, event, count])), patch);

describe('pairing', () => {
  const rows: Row[] = [
    [1, 0, 'cycles', 100],
    [1, 1, 'cycles', 300],
    [1, 1, 'instructions', 300],
    [1, 0, 'instructions', 200],
    [2, 0, 'cycles', 0],
    [2, 1, 'cycles', 100],
    [2, 0, 'instructions', 50],
    [2, 1, 'instructions', '<not counted>'],
  ];

  test('by interval and CPU, without missing sides and zero denominators', async () => {
    expect(summaryOf(await csv(rows)).series[0]).toMatchObject({ name: 'ipc', count: 2, min: 1, max: 2 });
  });

  test('summed CPUs give the ratio of the sums, and each CPU its own', async () => {
    const run = await csv(rows);
    expect(summaryOf(run, { scope: { acrossLanes: 'sum' } }).find('ipc')).toMatchObject({ count: 1, mean: 500 / 400 });
    expect(summaryOf(run, { scope: { acrossLanes: 'each' } }).find('ipc', 'value', 'CPU0')?.mean).toBe(2);
  });

  test('never across runbook groups', async () => {
    const { find } = await once([
      ['group0-cycles', 10],
      ['group0-instructions', 20],
      ['group1-cycles', 10],
      ['group1-instructions', 40],
      ['group2-cycles', 1],
    ]);
    expect(find('ipc')).toMatchObject({ count: 2, min: 2, max: 4 });
  });

  test('never across kinds of core or privilege levels', async () => {
    const hybrid = await once([
      ['cpu_core/cycles/', 10],
      ['cpu_atom/cycles/', 100],
      ['cpu_core/instructions/', 30],
      ['cpu_atom/instructions/', 50],
    ]);
    expect(['cpu_core', 'cpu_atom'].map((pmu) => hybrid.find('ipc', 'value', pmu)?.mean)).toEqual([3, 0.5]);
    expect(
      (
        await once([
          ['cycles:u', 10],
          ['instructions:k', 30],
        ])
      ).find('ipc'),
    ).toBeUndefined();
  });

  test('summing CPUs does not add the two readings of an event', async () => {
    const events = ['cycles', 'instructions', 'cycles'];
    const run = await csv(events.flatMap((event) => [0, 1].map((cpu): Row => [1, cpu, event, 100])));
    const { find } = summaryOf(run, { scope: { acrossLanes: 'sum' } });
    expect([find('cycles')?.max, find('ipc')?.mean]).toEqual([200, 1]);
  });

  test('an event that perf read twice is not doubled', async () => {
    expect(
      (
        await once([
          ['cycles', 99],
          ['instructions', 200],
          ['cycles', 101],
        ])
      ).find('ipc')?.mean,
    ).toBe(2);
  });
});

describe('the runbook’s sets', () => {
  test('agree with numpy', async () => {
    const { find } = summaryOf(await loadFixture('perf-stat-csv/runbook-stats.csv'));
    expect([find('ipc')?.count, find('branch-mpki')?.count]).toEqual([8, 7]);
    expect(find('ipc')?.geomean).toBeCloseTo(1.521858007293, 9);
    expect(find('ipc')?.p90).toBeCloseTo(1.962330033692, 9);
  });

  test('meshes add up, and rates divide by the measured interval', async () => {
    const { find } = await once([
      ['group0-hnf_mc_reqs', 2 ** 20],
      ['group0-hnf_mc_reqs', 2 ** 21],
    ]);
    expect(find('DDR-BW-MBps')).toMatchObject({ mean: (3 * 64) / 2, unit: 'MiB/s' });
  });

  test.each(['pool', 'sum'] as const)('Graviton5 makes l3-mpki of three rows (%s)', async (acrossLanes) => {
    const llc = 'group0-llc_cache_miss_rd';
    const { find } = await once(
      [
        [llc, 10],
        [llc, 40],
        [llc, 80],
        ['group0-instructions', 5000],
      ],
      { scope: { acrossLanes } },
    );
    expect(find('l3-mpki')?.mean).toBeCloseTo((1000 * (10 / 40) * 80) / 5000, 12);
  });

  test('a ratio that depends on an unknown CPU waits for the user’s choice', async () => {
    const counts: [string, number][] = [
      ['group0-FP_SCALE_OPS_SPEC', 5],
      ['group0-cycles', 1000],
    ];
    const unsure = await once(counts);
    expect([unsure.find('flop-sve-pkc'), unsure.problems[0].code]).toEqual([undefined, 'cpu-ambiguous']);
    expect((await once(counts, { options: { cpu: 'graviton 3' } })).find('flop-sve-pkc')?.mean).toBe(10);
    expect((await once(counts, { options: { cpu: 'Graviton4' } })).find('flop-sve-pkc')?.mean).toBe(5);
    await expect(once(counts, { options: { cpu: 'Z80' } })).rejects.toThrow(/Graviton2/);
  });

  test('match events by code, in any spelling', async () => {
    expect(
      (
        await once([
          ['armv8_pmuv3_0/event=0x08/', 30],
          ['armv8_pmuv3_0/event=0x11/', 10],
        ])
      ).find('ipc')?.mean,
    ).toBe(3);
    const intel = await once([
      ['cpu/umask=0x0,event=0xC5/', 4],
      ['cpu/event=0xc0/', 2000],
    ]);
    expect(intel.find('branch-mpki')?.mean).toBe(2);
  });

  test('warn of AMD’s three events with one name', async () => {
    const { problems } = await once([
      ['group0-inst_tlb_miss', 1],
      ['group0-insts', 9],
      ['group0-de_opq_empty', 1],
    ]);
    expect(problems.map(({ code }) => code)).toEqual(['ratio-mixture']);
  });

  test('every built-in ratio has a meaning', () => {
    const rules = [...GENERIC_RULES, ...CPUS.flatMap((cpu) => cpu.rules)];
    expect(rules.filter(({ name }) => !ratioMeaning(name))).toEqual([]);
  });
});

test('users define ratios and rates, and hear of one that cannot be made', async () => {
  const ratios = [
    { name: 'kernel', numerator: 'cycles:k', denominator: 'cycles:u', scale: 100 },
    { name: 'faults/s', numerator: 'page-faults', denominator: 'seconds' },
    { name: 'typo', numerator: 'cyles', denominator: 'cycles' },
  ];
  const { find, problems } = await once(
    [
      ['cycles:k', 5],
      ['cycles:u', 20],
      ['page-faults', 8],
    ],
    { options: { ratios } },
  );
  expect([find('kernel')?.mean, find('faults/s')?.mean]).toEqual([25, 4]);
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining('cyles')]);
});

test('the view puts ratios first with their meaning, and its detail shows the idle CPU', async () => {
  const rows = [1, 2, 3].flatMap((time) =>
    [10, 2].flatMap((cpu): Row[] => [
      [time, cpu, 'cycles', 100],
      [time, cpu, 'instructions', cpu === 2 ? 1 : 100 * time],
    ]),
  );
  const analyst = analystOf(await csv(rows));
  const [{ cells }] = (analyst.report(queryWith()).blocks[0] as TableBlock).rows;
  expect([cells[0], ...cells.slice(-2)]).toMatchObject([
    { text: 'ipc' },
    { text: 'higher' },
    { text: expect.stringContaining('per cycle') },
  ]);
  const { blocks } = analyst.detail(queryWith({ focus: rowKey({ name: 'ipc', metric: 'value' }) }))!;
  expect(blocks.map(({ id }) => id)).toEqual(['overTime', 'lanes', 'histogram']);
  expect(blocks[1] as HeatMapBlock).toMatchObject({
    rowLabels: ['CPU2', 'CPU10'],
    columns: [1e9, 2e9, 3e9],
    values: [
      [0.01, 0.01, 0.01],
      [1, 2, 3],
    ],
  });
});
