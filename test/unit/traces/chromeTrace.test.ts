import { describe, expect, it } from 'vitest';
import { loadContent, loadFixture, summaryOf } from '../support';

const call = (name: string, ts: number | string, dur: number | string) =>
  `{"ph":"X","name":"${name}","ts":${ts},"dur":${dur}}`;
const mark = (ph: string, name: string, ts: number) => JSON.stringify({ ph, name: name || undefined, ts });
const read = async (text: string) => summaryOf(await loadContent(text));
const events = (...list: string[]) => read(`[${list.join(',\n')}]`);
const codes = ({ problems }: { problems: { code: string }[] }) => problems.map(({ code }) => code);

describe('times', () => {
  it.each([
    ['1.25E2', 125_000],
    ['5e-1', 500],
    ['"4100"', 4_100_000],
    ['732157.3509999999', 732_157_351],
    ['0.0004', 0],
  ])('reads the duration %s', async (dur, ns) => {
    expect((await events(call('f', 0, dur))).find('f')?.sum).toBe(ns);
  });

  it('keeps every ns of an epoch timestamp, in exponent form too', async () => {
    const summary = await read(
      '[{"ph":"B","name":"f","ts":1760000000000000.001},{"ph":"E","ts":1.760000000000000038e15}]',
    );
    expect(summary.find('f')?.sum).toBe(37);
  });

  it('stays exact when an event at time 0 precedes epoch times', async () => {
    const summary = await events(
      call('boot', 0, 1),
      '{"ph":"B","name":"f","tid":2,"ts":1760000000000000.001}',
      '{"ph":"E","tid":2,"ts":1760000000000000.038}',
    );
    expect(summary.find('f')?.sum).toBe(37);
  });

  it('nests calls at negative times', async () => {
    expect((await events(call('inner', -1.5, 1), call('outer', -2.25, 3))).find('outer', 'self')?.sum).toBe(2000);
  });
});

describe('pairing', () => {
  it('lets a named end pass over the calls inside, and ignores one with no begin', async () => {
    const summary = await events(
      mark('B', 'a', 0),
      mark('B', 'lost', 1),
      call('leaf', 2, 3),
      mark('E', 'other', 6),
      mark('E', 'a', 10),
    );
    expect(summary.find('a', 'self')?.sum).toBe(7000);
    expect(summary.find('lost')).toBeUndefined();
    expect(codes(summary)).toEqual(['unfinished', 'stray-ends']);
  });

  it('keeps an overlapping call, without charging it to a caller', async () => {
    const summary = await events(call('root', 0, 100), call('a', 10, 50), call('b', 40, 50));
    expect([summary.find('b')?.sum, summary.find('root', 'self')?.sum]).toEqual([50_000, 50_000]);
    expect(codes(summary)).toEqual(['overlapping']);
  });

  it('pairs async events by id, across threads, and gives them no self time', async () => {
    const { find } = summaryOf(await loadFixture('chrome-trace/async.json'));
    expect([find('req')?.sum, find('job')?.sum, find('old')?.sum]).toEqual([120_000, 40_000, 42_000]);
    expect(find('req', 'self')).toBeUndefined();
  });
});

describe('counters', () => {
  it('makes a series of each numeric argument', async () => {
    const { find } = summaryOf(await loadFixture('chrome-trace/counters.json'));
    expect([find('mem heap')?.sum, find('mem rss')?.sum, find('mem note')]).toEqual([108, 270, undefined]);
  });

  it('keeps processes apart', async () => {
    const counter = (pid: number, size: number) =>
      JSON.stringify({ ph: 'C', name: 'heap', pid, ts: 0, args: { size } });
    const { series } = await events(counter(1, 10), counter(2, 500));
    expect(series.map(({ param, sum }) => [param, sum])).toEqual([
      ['process 1', 10],
      ['process 2', 500],
    ]);
  });
});

describe('a PyTorch trace', () => {
  const name = 'chrome-trace/training-step.json';

  it('tells the GPU’s copy of an annotation from the CPU’s', async () => {
    const { find } = summaryOf(await loadFixture(name));
    expect([find('step', 'duration', '')?.sum, find('step', 'duration', 'gpu')?.sum]).toEqual([100_000, 70_000]);
    expect(find('model.py(12): forward', 'self')?.sum).toBe(499);
  });

  it('names lanes, places and arguments', async () => {
    const [run] = await loadFixture(name);
    expect(run.lanes.map((lane) => lane.name)).toEqual(['python3', 'stream 7']);
    expect(run.subjects[1].code).toEqual({ file: 'model.py', line: 12 });
    expect(run.argumentKeys).toEqual(['Input Dims', 'launch.grid']);
  });

  it('groups by an argument', async () => {
    const runs = await loadFixture(name, { argument: 'Input Dims' });
    expect(summaryOf(runs, { scope: { groupBy: 'arg:Input Dims' } }).find('[[2, 2], [2, 2]]')?.sum).toBe(9001);
  });
});

it('takes a function’s place from uftrace’s srcline', async () => {
  const { subjects } = await loadContent('[{"ph":"X","name":"f","ts":0,"dur":1,"args":{"srcline":"C:/src/f.c:12"}}]');
  expect(subjects[0].code).toEqual({ file: 'C:/src/f.c', line: 12 });
});

it('keeps clang’s totals out of the threads, and out of each other', async () => {
  const total = (name: string, tid: number, dur: number) => ({ ph: 'X', name, tid, ts: 0, dur, args: { 'avg ms': 1 } });
  const run = await loadContent(
    JSON.stringify([
      { ph: 'X', name: 'Parse', tid: 1, ts: 0, dur: 9 },
      total('Total Parse', 2, 9),
      total('Total Lex', 3, 4),
    ]),
  );
  expect(run.lanes.map(({ name }) => name)).toEqual(['thread 1', 'totals']);
  expect(summaryOf(run).find('Total Parse', 'self')?.sum).toBe(9000);
});

describe('what surrounds the events', () => {
  const [first, second] = [call('f', 0, 1), call('f', 5, 2)];

  it.each([
    ['log text', `[info] it said "go {\n{"traceEvents":[${first},${second}]}\ndone ] "`],
    ['one event to a line', `${first}\n${second}\n`],
    ['two traces in a row', `{"traceEvents":[${first}]}\n{"traceEvents":[${second}]}`],
    ['an array left open', `[{},${first},${second},`],
    ['an escape that JSON lacks', `{"traceEvents":[${first},${second}],"command":"it\\'s"}`],
    [
      'long metadata',
      `{"displayTimeUnit":"ns","x":{"traceEvents":[${first}],"y":"${'\\\\'.repeat(200_000)}"},"traceEvents":[${first},${second}]}`,
    ],
  ])('makes no difference: %s', async (_, text) => {
    const summary = await read(text);
    expect(summary.find('f')).toMatchObject({ count: 2, sum: 3000 });
    expect(summary.problems).toEqual([]);
  });

  it('shows what a cut-off file holds, and says so', async () => {
    const summary = await read(`{"traceEvents":[${first},${second.slice(0, -1)}`);
    expect(summary.find('f')?.count).toBe(1);
    expect(codes(summary)).toEqual(['cut-off']);
  });

  it.each(['{"ph":"X","name":"g', '{"ph":"X","args":{"a":[1,', 'Segmentation fault'])(
    'reads on after %s',
    async (damage) => {
      const summary = await read(`[\n${first},\n${damage}\n${second}\n]`);
      expect(summary.find('f')).toMatchObject({ count: 2, sum: 3000 });
      expect(summary.problems).toMatchObject([{ code: 'damaged', line: 3, count: 1 }]);
    },
  );
});

describe('a trace past the memory budget', () => {
  const text = `[${Array.from({ length: 1000 }, (_, i) => call('f', 10 * i, 4)).join(',')},${call('main', 0, 10_000)}]`;

  it('is refused, with the way out', async () => {
    await expect(loadContent(text, { memoryBudget: 10_000 })).rejects.toMatchObject({ remedy: 'loadLess' });
  });

  it('loads in part, and gives no self time that would need the rest', async () => {
    const summary = summaryOf(await loadContent(text, { memoryBudget: 10_000, filter: { to: 1_000_000 } }));
    expect([summary.find('f')?.count, summary.find('main')?.sum]).toEqual([100, 10_000_000]);
    expect(summary.find('main', 'self')).toBeUndefined();
    expect(summary.problems).toMatchObject([{ code: 'not-loaded', count: 900 }]);
  });
});
