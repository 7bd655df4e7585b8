import { describe, expect, it } from 'vitest';
import type { FlameBlock, QueryPatch } from '../../../src/protocol';
import { sentenceText } from '../../../src/report/formatCell';
import { analystOf, loadContent, queryWith } from '../support';
import {
  analysed,
  call,
  cellsOf,
  detailBlock,
  explained,
  flameOf,
  jsonOf,
  linkIn,
  profileOf,
  runOf,
  times,
} from './programs';

const drawn = ({ panes }: FlameBlock) =>
  panes[0].frames.map(({ depth, name, start, value }) => `${depth} ${name} ${start}+${value}`);
const frameOf = ({ panes }: FlameBlock, name: string) => panes[0].frames.find((frame) => frame.name === name)!;
const notesOf = (analyst: ReturnType<typeof analystOf>, patch: QueryPatch = {}) =>
  analyst.report(queryWith({ view: 'flame', ...patch })).notes;

const STACKS = { main: 5, 'main;parse': 10, 'main;parse;read': 20, 'main;draw': 40, 'main;draw;read': 25 };
const CALLS = [call('main', 5, call('parse', 10, call('read', 20)), call('draw', 40, call('read', 25)))];

describe.each([
  ['samples', async () => analystOf(profileOf(STACKS))],
  ['calls', () => analysed(CALLS)],
])('the flame graph of %s', (_, load) => {
  it('is drawn top-down, widest first', async () => {
    expect(drawn(flameOf(await load()))).toEqual([
      '0 all 0+100',
      '1 main 0+100',
      '2 draw 0+65',
      '3 read 0+25',
      '2 parse 65+30',
      '3 read 65+20',
    ]);
  });

  it('zooms, either way up', async () => {
    const analyst = await load();
    const zoomed = flameOf(analyst, { choices: { zoom: frameOf(flameOf(analyst), 'parse').zoom! } });
    expect([zoomed.extent, zoomed.total]).toEqual([30, 100]);
    expect(drawn(zoomed)).toEqual(['0 all 0+100', '1 main 0+100', '2 parse 0+30', '3 read 0+20']);
    const direction = 'bottomUp';
    const { zoom } = frameOf(flameOf(analyst, { choices: { direction } }), 'parse');
    expect(drawn(flameOf(analyst, { choices: { direction, zoom: zoom! } }))).toEqual([
      '0 all 0+100',
      '1 read 0+45',
      '2 parse 0+20',
      '3 main 0+20',
    ]);
  });

  it.each(['2.2.1.0', '999.1.1.0', '1.999999999.0.0', 'x'])('ignores the stale zoom %s', async (zoom) => {
    expect(flameOf(await load(), { choices: { zoom } }).extent).toBe(100);
  });

  it('marks what the search finds, and counts it once', async () => {
    const analyst = await load();
    const { frames, title } = flameOf(analyst, { filter: 'parse|read' }).panes[0];
    expect(frames.filter(({ matched }) => matched).map(({ key }) => key)).toEqual(['read', 'parse', 'read']);
    expect(sentenceText(title!)).toBe('The search matches 55% of the total.');
  });

  it('starts at the function that the scope is under', async () => {
    expect(drawn(flameOf(await load(), { scope: { under: 'draw' } }))).toEqual([
      '0 all 0+65',
      '1 draw 0+65',
      '2 read 0+25',
    ]);
  });
});

it('counts a sample once for each caller and callee, under recursion too', () => {
  const analyst = analystOf(profileOf({ 'main;f': 10, 'main;f;g;f;g': 30, 'main;g;f': 60, main: 100 }));
  expect(cellsOf(detailBlock(analyst, 'callers', { focus: 'f' }))).toEqual([
    ['g', '90', '90%'],
    ['main', '40', '40%'],
  ]);
  expect(cellsOf(detailBlock(analyst, 'callees', { focus: 'f' }))).toEqual([['g', '30', '30%']]);
});

it('merges what is too narrow, and reaches all of it by zooming', async () => {
  const analyst = await analysed([call('main', 1, call('big', 1e7), ...times(20_000, (i) => call(`f${i}`, 10)))]);
  let block = flameOf(analyst, { filter: '^f19999$' });
  expect(block.panes[0].frames.at(-1)).toMatchObject({
    name: '20,000 more',
    merged: true,
    matched: true,
    start: 1e7,
    value: 200_000,
  });
  for (const left of ['19,900 more', '19,800 more']) {
    block = flameOf(analyst, { choices: { zoom: block.panes[0].frames.at(-1)!.zoom! } });
    const children = block.panes[0].frames.filter(({ depth }) => depth === 2);
    expect(children.at(-1)?.name).toBe(left);
    expect(children.reduce((sum, { value }) => sum + value, 0)).toBe(block.extent);
  }
  expect(cellsOf(detailBlock(analyst, 'callees', { focus: 'main' })).at(-1)).toEqual([
    '19,991 more',
    '19,991',
    '200 µs',
    '',
    '',
  ]);
});

it('bounds the frames of a bushy tree', async () => {
  const chain = (length: number): ReturnType<typeof call> => call('link', 1, length > 1 && chain(length - 1));
  const { frames } = flameOf(await analysed(times(500, (i) => call(`f${i}`, 1, chain(20))))).panes[0];
  expect(frames.length).toBeLessThanOrEqual(3000);
  expect(frames.filter(({ depth }) => depth === 1).reduce((sum, { value }) => sum + value, 0)).toBe(500 * 21);
});

it.each([
  ['one name', () => 'f'],
  ['distinct names', (level: number) => `f${level}`],
])('handles a stack 100,000 deep, of %s', async (_, nameAt) => {
  let deep = call('leaf', 1e6);
  for (let level = 99_999; level > 0; level--) deep = call(nameAt(level), 1, deep);
  const analyst = await analysed([...times(30, () => call('top', 1)), call('top', 1, deep)]);
  for (const direction of ['topDown', 'bottomUp']) {
    const rest = flameOf(analyst, { choices: { direction } }).panes[0].frames.find(({ merged }) => merged)!;
    expect(rest.value).toBeGreaterThanOrEqual(1e6);
    expect(flameOf(analyst, { choices: { direction, zoom: rest.zoom! } }).extent).toBeLessThan(1_100_000);
  }
  expect(explained(analyst, 'top').causes[0].path.at(-1)).toBe('leaf');
  expect(cellsOf(detailBlock(analyst, 'callers', { focus: nameAt(1) })).map(([name]) => name)).toContain('top');
});

it('leaves out async spans and a producer’s own totals, and keeps the place of a call with no end', async () => {
  const events = [
    { name: 'main', ph: 'B', ts: 0, pid: 1, tid: 1 },
    { name: 'Frontend', ph: 'X', ts: 1, dur: 2, pid: 1, tid: 1 },
    { name: 'Total Frontend', ph: 'X', ts: 0, dur: 2, pid: 1, tid: 2, args: { count: 1, 'avg ms': 0 } },
    { name: 'fetch', cat: 'net', ph: 'b', id: 1, ts: 0, pid: 1, tid: 1 },
    { name: 'fetch', cat: 'net', ph: 'e', id: 1, ts: 9, pid: 1, tid: 1 },
  ];
  const analyst = analystOf(await loadContent(JSON.stringify(events)));
  expect(drawn(flameOf(analyst))).toEqual(['0 all 0+2000', '1 main 0+2000', '2 Frontend 0+2000']);
});

describe('in a comparison', () => {
  it('colours by the change of each path, per run, and says what is gone', async () => {
    const base = await runOf([call('main', 10, call('old', 20), call('work', 20), call('same', 50))]);
    const next = await runOf([call('main', 10, call('same', 50), call('work', 80), call('fresh', 5))]);
    const analyst = analystOf([base, base], next);
    const block = flameOf(analyst);
    expect(['work', 'same', 'fresh'].map((name) => frameOf(block, name))).toMatchObject([
      { value: 80, baseValue: 20, change: 0.75 },
      { value: 50, baseValue: 50, change: 0 },
      { value: 5, baseValue: 0, change: 1 },
    ]);
    const gone = notesOf(analyst)[1];
    expect(sentenceText(gone)).toMatch(/^20% of the base is on call paths that are gone/);
    expect(frameOf(flameOf(analyst, linkIn(gone)), 'old')).toMatchObject({ value: 20, baseValue: 0 });
    expect(jsonOf(analyst, { view: 'flame' }).callTree.paths).toContainEqual({
      name: 'old',
      parent: 0,
      total: 0,
      self: 0,
      calls: 0,
      baseTotal: 20,
      baseSelf: 20,
    });
  });

  it('shows no change in a profile that only ran longer', () => {
    const longer = Object.fromEntries(Object.entries(STACKS).map(([stack, count]) => [stack, 4 * count]));
    const { frames } = flameOf(analystOf(profileOf(STACKS), profileOf(longer))).panes[0];
    expect(frames.map(({ change }) => change)).toEqual([0, 0, 0, 0, 0, 0]);
  });
});
