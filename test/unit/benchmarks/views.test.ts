import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bandOf } from '../../../src/analysis/benchmarks/ranking/matrix';
import { parametersOf } from '../../../src/analysis/benchmarks/sweep/parameters';
import { productionIdentifiers } from '../../../src/engine/production';
import type { Block, ChartBlock, QueryPatch, TableBlock } from '../../../src/protocol';
import { formatCell, sentenceText } from '../../../src/report/formatCell';
import { analystOf, fixtureText, loadContent, queryWith } from '../support';
import { lines } from './support';

const reportOf = async (text: string, patch: QueryPatch = {}) =>
  analystOf(await loadContent(text)).report(queryWith(patch));
const textsOf = (block?: Block) => (block as TableBlock).rows.map(({ cells }) => cells.map((cell) => formatCell(cell)));
const timings = (...rows: [string, number][]) => lines(...rows.map(([name, ns]) => `${name} ${ns} ns ${ns} ns 1000`));

describe('the ranking', () => {
  const KERNELS = timings(
    ['abs_ukernel__u16/N:640', 400],
    ['abs_ukernel__u16/N:64', 10],
    ['abs_ukernel__u1/N:640', 100],
    ['abs_ukernel__u1/N:64', 22.5],
    ['abs_ukernel__gap/N:640', 100.5],
    ['abs_sqrt_ukernel__u1/N:64', 7],
    ['setup/1', 3],
  );

  it('orders by geometric mean with gaps last, one table a family, and marks whole identifiers', async () => {
    const report = await reportOf(KERNELS, { view: 'ranking', options: { production: ['xnn_abs_ukernel__u16'] } });
    expect(textsOf(report.blocks[0])).toEqual([
      ['abs_ukernel__u1', '1.50×', '100 ns', '2.25×'],
      ['abs_ukernel__u16*', '2.00×', '4.00×', '10 ns'],
      ['abs_ukernel__gap', '1.00×', '101 ns', '–'],
    ]);
    expect(textsOf(report.blocks[1])).toEqual([['abs_sqrt_ukernel__u1', '1.00×', '7 ns']]);
    expect(sentenceText(report.findings[0])).toMatch(/in production, abs_ukernel__u16, trails it by 1.33×/);
    expect(sentenceText(report.notes[1])).toMatch(/Not ranked: 1 result/);
  });

  it('starts each band at its limit', () => {
    expect([1, 1.0099, 1.01, 1.1, 1.249, 1.25, 2].map(bandOf)).toEqual([0, 0, 1, 2, 2, 3, 4]);
  });

  it('keeps one case under two prefixes, and takes a time of 0 for missing', async () => {
    const text = timings(
      ['x/f_ukernel_a/1', 4],
      ['y/f_ukernel_a/1', 8],
      ['x/f_ukernel_b/1', 0],
      ['y/f_ukernel_b/1', 2],
    );
    expect(analystOf(await loadContent(text)).json(queryWith({ view: 'rank' }))).toMatchObject({
      tables: [
        {
          columns: ['x/1', 'y/1'],
          rows: [
            { ratios: [1, 4], geomeanRatio: 2 },
            { timesNs: [null, 2], missing: 1 },
          ],
        },
      ],
    });
  });

  it('ranks any implementation/case, and rates from the top', async () => {
    const text = lines('name,size,speed (MB/s)', 'slow,64,100', 'fast,64,300');
    expect(textsOf((await reportOf(text, { view: 'ranking' })).blocks[0])).toEqual([
      ['fast', '1.00×', '300 MB/s'],
      ['slow', '3.00×', '3.00×'],
    ]);
    expect((await reportOf(timings(['a/1', 1], ['b/2', 1]))).tabs.map(({ id }) => id)).toEqual(['results']);
  });

  it('names the best kernel of each case in the detail', async () => {
    const analyst = analystOf(await loadContent(KERNELS));
    const { focus } = analyst.report(queryWith({ view: 'ranking' }));
    expect(textsOf(analyst.detail(queryWith({ view: 'ranking', focus }))!.blocks[0])[1]).toEqual([
      'N:64',
      '22.5 ns',
      '10 ns',
      '2.25×',
      'abs_ukernel__u16',
    ]);
  });

  it('finds production kernels in code, and not in comments or other files', () => {
    const folder = mkdtempSync(join(tmpdir(), 'tracestat-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'a.c'), 'k = &used; // old\n/* gone\n */ f("http://x", also);');
    writeFileSync(join(folder, 'notes.txt'), 'planned');
    expect(productionIdentifiers(folder)).toEqual(['k', 'used', 'f', 'also']);
    expect(() => productionIdentifiers(join(folder, 'none'))).toThrow(/no such file or folder/);
  });
});

describe('sweeps', () => {
  it.each([
    ['BM_f32/4096/8/threads:2', '', { size: 4096, 'argument 2': 8, threads: 2 }],
    ['BenchmarkSum/n=64-8', '', { n: 64, CPUs: 8 }],
    ['Copy', '+064By', { size: 64 }],
    ['Copy', '4kBx2 #2', { size: 4096 }],
    ['Bcast', '512 procs=4 rank=1', { size: 512, procs: 4 }],
    ['time', '8 rank 3', { size: 8 }],
  ])('finds the numbers of %s %s', (name, param, wanted) => {
    expect(Object.fromEntries(parametersOf({ name, param }).map((each) => [each.name, each.value]))).toEqual(wanted);
  });

  it('draws a line a test on log axes, in order of size, with the spread as bars', async () => {
    const text = timings(['a/512', 50], ['a/64', 4], ['a/64', 5], ['a/64', 9], ['b/64', 7], ['b/512', 70], ['c', 1]);
    const [chart] = (await reportOf(text, { view: 'sweep' })).blocks as ChartBlock[];
    expect([chart.title, chart.x.scale, chart.y.scale]).toEqual(['real_time by size, lower is better', 'log', 'log']);
    expect(chart.plots).toEqual([
      {
        label: 'a',
        style: 'line',
        points: [
          { x: 64, y: 5, low: 4, high: 9 },
          { x: 512, y: 50 },
        ],
      },
      {
        label: 'b',
        style: 'line',
        points: [
          { x: 64, y: 7 },
          { x: 512, y: 70 },
        ],
      },
    ]);
  });

  it('offers each parameter and metric, and says what log axes cannot hold', async () => {
    const text = fixtureText('imb/sendrecv.txt');
    expect((await reportOf(text, { view: 'sweep' })).notes.map((note) => sentenceText(note)).join()).toContain(
      '2 points at or below 0',
    );
    const { blocks } = await reportOf(text, {
      view: 'sweep',
      metric: 'bandwidth',
      choices: { parameter: 'procs', scale: 'linear' },
    });
    expect(blocks[0]).toMatchObject({ title: 'bandwidth by procs, higher is better' });
    expect((blocks[0] as ChartBlock).plots[1]).toMatchObject({
      label: 'Sendrecv 1024',
      points: [
        { x: 2, y: 1024 },
        { x: 4, y: 512 },
      ],
    });
  });

  it('draws both sides of a comparison', async () => {
    const sides = await Promise.all([1, 2].map((ns) => loadContent(timings(['a/1', ns], ['a/2', ns]))));
    const [chart] = analystOf(...sides).report(queryWith({ view: 'sweep' })).blocks as ChartBlock[];
    expect(chart.plots.map(({ label, points }) => [label, points[0].y])).toEqual([
      ['a (side 1)', 1],
      ['a (side 2)', 2],
    ]);
  });
});

describe('the results table', () => {
  it('narrows to a metric, and says when there is no such metric', async () => {
    const text = 'a/1 5 ns 4 ns 100\n';
    expect(textsOf((await reportOf(text, { metric: 'cpu_time' })).blocks[0])).toEqual([
      ['a/1', 'cpu_time', '1', '4 ns'],
    ]);
    expect(sentenceText((await reportOf(text, { metric: 'cpu' })).notes[0])).toMatch(
      /no metric cpu. There are: real_time, cpu_time/,
    );
  });

  it('shows the interval, each rank and each trial in the detail', async () => {
    const rows = [10, 20, 40, 900].flatMap((ns, run) => [`0,${run},${ns}`, `1,${run},5`]);
    const analyst = analystOf(await loadContent(lines('rank,run,time_ns', ...rows)));
    const query = queryWith({ options: { trim: 25, confidence: 90 } });
    const { facts, blocks } = analyst.detail({ ...query, focus: analyst.report(query).focus })!;
    // 20 and 40 are kept: the standard error is 10, and t(0.95, 1) = 6.314.
    expect(sentenceText(facts.at(-1)!)).toBe('trimmed mean 30 ns ± 63.1 ns at 90% confidence, after trimming 25%');
    expect(textsOf(blocks.find(({ id }) => id === 'lanes'))[1]).toEqual([
      'rank 1',
      '4',
      '5 ns',
      '5 ns',
      '5 ns',
      '5 ns',
    ]);
    expect(textsOf(blocks.find(({ id }) => id === 'trials')).map(([, value]) => value)).toEqual([
      '10 ns',
      '20 ns',
      '40 ns',
      '900 ns',
    ]);
  });
});
