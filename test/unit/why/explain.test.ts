import { describe, expect, it } from 'vitest';
import type { FlameBlock, ListBlock, QueryPatch } from '../../../src/protocol';
import { sentenceText } from '../../../src/report/formatCell';
import { analystOf, loadContent, loadFixture, queryWith } from '../support';
import { analysed, call, type Call, detailBlock, dice, explained, linesOf, linkIn, runOf, times } from './programs';

type Fault = 'rareCallee' | 'slowCallee' | 'ownCode' | 'moreCalls' | 'offCpu';

/** Requests of about 20 µs. 2% have the fault, and 0.3% a pause of milliseconds in the longest function. */
function requests(fault: Fault, seed: number, length = 2000) {
  const { uniform, jitter } = dice(seed);
  return times(length, () => {
    const [hit, paused] = [uniform() < 0.02, uniform() < 0.003];
    const has = (wanted: Fault) => hit && fault === wanted;
    const waitsEarly = uniform() < 0.5;
    const wait = has('offCpu') && call('linux:schedule', 60_000);
    return call(
      'handle',
      has('ownCode') ? 60_000 : 500 * jitter(),
      call('parse', (has('slowCallee') ? 65_000 : 5000) * jitter(), waitsEarly && wait),
      call('auth', 1000 * jitter(), call('load', 500, has('rareCallee') && call('scan', 60_000 * jitter()))),
      call('render', paused ? 4e6 : 12_000 * jitter(), !waitsEarly && wait),
      ...times(has('moreCalls') ? 60 : 1, () => call('log', 1000 * jitter())),
    );
  });
}

describe.each([1, 2, 3])('a planted cause is named first (seed %i)', (seed) => {
  it.each<[Fault, string[]]>([
    ['rareCallee', ['handle', 'auth', 'load', 'scan']],
    ['slowCallee', ['handle', 'parse']],
    ['ownCode', ['handle']],
    ['moreCalls', ['handle', 'log']],
    ['offCpu', ['handle', 'linux:schedule']],
  ])('%s', async (fault, path) => {
    const { causes } = explained(await analysed(requests(fault, seed)), 'handle');
    expect(causes[0].path).toEqual(path);
    expect(causes[0].excess / 60_000).toBeCloseTo(1, 0);
    expect(causes[0].offCpu).toBe(fault === 'offCpu' || undefined);
  });

  it('over several threads and callers, of which one has the fault', async () => {
    const healthy = times(1000, () => call('handle', 500, call('parse', 5000), call('render', 12_000)));
    const faulty = [call('worker', 1, ...requests('rareCallee', seed))];
    const analyst = await analysed(healthy, faulty, healthy);
    expect(explained(analyst, 'handle').causes[0].path.at(-1)).toBe('scan');
    expect(explained(analyst, 'handle', { scope: { lanes: ['1', '3'] } })).toMatchObject({ calls: 2000, causes: [] });
  });

  it('at any depth of direct or mutual recursion', async () => {
    const { uniform, jitter } = dice(seed);
    const descend = (levels: number, bottom: Call | false): Call =>
      call('walk', 100 * jitter(), levels > 0 ? call('visit', 100, descend(levels - 1, bottom)) : bottom);
    const calls = times(2000, () =>
      call('handle', 9000, descend(Math.floor(uniform() * 12), uniform() < 0.02 && call('scan', 60_000 * jitter()))),
    );
    const analyst = await analysed(calls);
    expect(explained(analyst, 'handle').causes).toMatchObject([{ path: ['handle', 'walk', 'scan'], calls: 20 }]);
    expect(explained(analyst, 'walk')).toMatchObject({
      calls: 2000,
      outermostOnly: true,
      causes: [{ path: ['walk', 'scan'], calls: 20 }],
    });
  });
});

/** Call i takes 1,100 + i ns, but for the three slowest. */
const small = () =>
  times(300, (i) => call('f', 100 + i, call('g', i === 7 ? 9000 : 1000), (i === 8 || i === 9) && call('h', 500 * i)));

it('follows the rule to the ns', async () => {
  expect(explained(await analysed(small()), 'f')).toMatchObject({
    name: 'f',
    slowCalls: 3,
    typicalCalls: 150,
    causes: [
      { path: ['f', 'h'], calls: 2, excess: 4250, presence: 0 },
      { path: ['f', 'g'], calls: 1, excess: 8000, presence: 1 },
    ],
  });
});

it('pools the runs of a side, and obeys a time range without clipping a call', async () => {
  const run = await runOf(small());
  expect(explained(analystOf([run, run]), 'f').causes[0]).toMatchObject({ path: ['f', 'h'], calls: 4 });
  // Call 9 starts at 9 × 1,100 + 36 + 8,000 + 4,000 ns.
  const late = explained(analystOf(run), 'f', { scope: { from: 21_936 } });
  expect(late.calls).toBe(291);
  expect(late.causes.find(({ path }: { path: string[] }) => path[1] === 'h')).toMatchObject({ calls: 1, excess: 4500 });
});

it('takes the typical figures from every typical call', async () => {
  const calls = times(100_000, (i) => call('f', i % 200 === 0 ? 9000 : 100, call(i % 5 === 1 ? 'fifth' : 'usual', 10)));
  calls.push(call('f', 100, call('fifth', 1e6)));
  const analyst = await analysed(calls);
  const { causes, typicalCalls } = explained(analyst, 'f');
  expect(typicalCalls).toBe(99_500);
  expect(causes[1].presence).toBe(20_000 / 99_500);
});

describe('the detail', () => {
  it('ranks the causes and opens a slow call beside a typical one', async () => {
    const analyst = await analysed(small());
    const why = detailBlock<ListBlock>(analyst, 'why', { focus: 'f' });
    expect(linesOf(why)).toEqual([
      'h accounts for 2 of its 3 slowest calls.',
      '2 in h +4.25 µs, never in typical calls',
      '1 in g +8.00 µs',
      'Show a slow call beside a typical one',
    ]);
    expect(detailBlock(analyst, 'calls', { focus: 'f' })).toBeUndefined();
    const opened = linkIn(why.items[3].text);
    const { extent, panes } = detailBlock<FlameBlock>(analyst, 'calls', opened);
    expect(extent).toBe(5609);
    expect(
      panes.map(({ frames }) => frames.map(({ name, start, value, matched }) => [name, start, value, !!matched])),
    ).toEqual([
      [
        ['f', 0, 5609, false],
        ['g', 0, 1000, false],
        ['h', 1000, 4500, true],
      ],
      [
        ['f', 0, 1252, false],
        ['g', 0, 1000, false],
      ],
    ]);
    expect(detailBlock(analyst, 'calls', { ...opened, focus: 'g' })).toBeUndefined();
    expect(detailBlock(analyst, 'calls', { ...opened, scope: { from: 50_000 } })).toBeUndefined();
  });

  it('opens any of the slowest calls, even of a function with few', async () => {
    const analyst = await analysed([call('f', 10), call('f', 30, call('g', 40))], [call('f', 20)]);
    const { items } = detailBlock<ListBlock>(analyst, 'slowest', { focus: 'f' });
    expect(sentenceText(items[0].text)).toMatch(/^70 ns at 10 ns on /);
    const extents = items.map(({ action }) =>
      detailBlock<FlameBlock>(analyst, 'calls', (action as { patch: QueryPatch }).patch),
    );
    expect(extents.map(({ panes }) => panes.map(({ frames }) => frames[0].value))).toEqual([
      [70, 20],
      [20, 20],
      [10, 20],
    ]);
  });
});

describe('finding the function', () => {
  const names = ['net::parse(char const*)', 'json::parse(int)', 'Render', 'load (store.py:12)'];
  const program = () => analysed([call('main', 1, ...names.flatMap((name) => times(30, (i) => call(name, 100 + i))))]);

  it.each([
    ['net::parse', names[0]],
    ['render', names[2]],
    ['load', names[3]],
  ])('takes %s', async (typed, name) => {
    expect(explained(await program(), typed).name).toBe(name);
  });

  it.each([
    ['parse', /could be several functions: "net::parse\(char const\*\)", "json::parse\(int\)"/],
    ['rendre', /no function "rendre". Did you mean "Render"\?/],
    ['__proto__', /no function "__proto__". The most called are/],
    ['main', /only 1 call; it takes 20/],
  ])('refuses %s', async (typed, message) => {
    const analyst = await program();
    expect(() => explained(analyst, typed)).toThrow(message);
  });

  it('refuses data with no call tree', async () => {
    const spans = times(30, (id) =>
      ['b', 'e'].map((ph, end) => ({ name: 'fetch', cat: 'net', ph, id, pid: 1, ts: id + 5 * end })),
    );
    const analyst = analystOf(await loadContent(JSON.stringify(spans.flat())));
    expect(() => explained(analyst, 'fetch')).toThrow(/no call tree/);
  });
});

it('can be cancelled, and leaves nothing half done', async () => {
  const analyst = await analysed(times(100, (i) => call('f', 1 + i, ...times(3000, () => call('g', 1)))));
  analyst.checkCancelled = () => {
    throw new Error('cancelled');
  };
  expect(() => explained(analyst, 'f')).toThrow('cancelled');
  expect(() => analyst.json(queryWith({ view: 'flame' }))).toThrow('cancelled');
  analyst.checkCancelled = () => undefined;
  expect(explained(analyst, 'f').causes).toMatchObject([{ path: ['f'], calls: 1 }]);
});

// Recordings of a busy machine, in which ranking by mean excess would blame render_body for a few pre-emptions.
it.each([
  ['before', 15],
  ['before-again', 14],
  ['after', 21],
])('names the rare callee in the recording %s', async (name, calls) => {
  const { slowCalls, causes } = explained(
    analystOf(await loadFixture(`chrome-trace/server-${name}.json.gz`)),
    'handle_request',
  );
  expect(slowCalls).toBe(30);
  expect(causes[0]).toMatchObject({ path: ['handle_request', 'authorize', 'load_session', 'store_scan'], calls });
});
