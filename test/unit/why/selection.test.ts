import { expect, it } from 'vitest';
import type { ListBlock, TableBlock } from '../../../src/protocol';
import { analystOf, loadContent, queryWith, summaryOf } from '../support';
import {
  analysed,
  call,
  cellsOf,
  collectiveOf,
  detailBlock,
  dice,
  findingsOf,
  linesOf,
  runOf,
  times,
  traceOf,
} from './programs';

it('keeps durations that 32 bits cannot hold beside those that they can', async () => {
  const run = await runOf([5e9, 1, 7e9].map((own) => call('long', own, call('short', 4_294_967_295))));
  const { find } = summaryOf(run);
  expect(find('long', 'self')).toMatchObject({ min: 1, p50: 5e9, max: 7e9 });
  expect(find('short', 'self')).toMatchObject({ p50: 4_294_967_295 });
});

it('tells threads of one name apart by their ids', async () => {
  const run = await runOf([call('f', 10), call('f', 20)], [call('f', 30)]);
  for (const lane of run.lanes) lane.name = 'worker';
  const analyst = analystOf(run);
  expect(analyst.report(queryWith()).scopeChoices.lanes).toEqual(['worker 1', 'worker 2']);
  expect(linesOf(detailBlock<ListBlock>(analyst, 'slowest', { focus: 'f' }))[0]).toMatch(/on worker 2$/);
  const countOn = (lane: string) => summaryOf(run, { scope: { lanes: [lane] } }).find('f')?.count;
  expect(['worker 1', 'worker 2', 'worker'].map(countOn)).toEqual([2, 1, 3]);
});

it('gives the first blocks of a large trace’s detail ahead of the rest', async () => {
  const run = await runOf(times(10_001, (i) => call('f', 100 + i, call('g', 5))));
  const brief = queryWith({ focus: 'f', choices: { brief: 'yes' } });
  expect(analystOf(run).detail(brief)?.partial).toBeUndefined();
  const large = analystOf(times(25, () => run));
  const [first, whole] = [large.detail(brief), large.detail(queryWith({ focus: 'f' }))];
  expect(first).toEqual({ ...whole, blocks: whole?.blocks.slice(0, 2), partial: true });
});

it('picks from a view’s drop-downs by name, and refuses what they lack', async () => {
  const analyst = await analysed([call('f', 10, call('g', 5))]);
  const choose = (id: string, value: string) => analyst.choose(queryWith({ view: 'flame' }), [[id, value]]);
  expect(choose('direction', 'bottom-up').choices).toEqual({ direction: 'bottomUp' });
  expect(() => choose('direction', 'sideways')).toThrow('There are: topDown, bottomUp.');
  expect(() => choose('way', 'up')).toThrow('There is no choice "way". There are: direction.');
});

it('seldom finds an outlying rank in a few values of pure noise', () => {
  const { uniform } = dice(1);
  const noise = () => collectiveOf(times(4, () => times(5, () => 1000 * uniform())));
  const found = times(1000, () => findingsOf(analystOf(noise()))).filter((all) => /on rank/.test(all.join()));
  expect(found.length).toBeLessThan(5);
});

it('counts a callee’s time once when it recurses through a call that never ended', async () => {
  const whole = traceOf([call('f', 1, call('g', 100, call('f', 10, call('g', 5))))]);
  const analyst = analystOf(await loadContent(whole.replace(/,\n[^\n]*\n\]\}$/, ']}')));
  const [row] = cellsOf(detailBlock<TableBlock>(analyst, 'callees', { focus: 'f' }));
  expect(row.slice(0, 3)).toEqual(['g', '2', '115 ns']);
});
