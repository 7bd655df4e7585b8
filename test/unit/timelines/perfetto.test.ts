import { deflateSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { loadContent, loadFixture, summaryOf } from '../support';
import { argumentsOf, problemsOf, totalsOf } from '../traces/figures';
import { begin, end, thread, trace } from './protobuf';

const SLICES = [thread(1, 7, 'main'), begin(100, 1, 'outer'), begin(110, 1, 'inner'), end(140, 1), end(200, 1)];
const TOTALS = { outer: [1, 100, 70], inner: [1, 30, 30] };

it("agrees with Perfetto's trace processor on a Chromium recording", async () => {
  const { find } = summaryOf(await loadFixture('perfetto/chromium-compressed.pftrace'));
  expect(find('build', 'duration')).toMatchObject({ count: 20, sum: 153687000, min: 739000, max: 22581000 });
});

it('tells apart uuids and times that are equal as doubles, in any order of writing', async () => {
  const [a, b, epoch] = [2n ** 63n + 1n, 2n ** 63n + 2n, 1_800_000_000_000_000_000n];
  const packets = [end(epoch + 8n, a), begin(epoch + 1n, a, 'a'), begin(epoch + 2n, b, 'b'), end(epoch + 13n, b)];
  expect(totalsOf(await loadContent(trace(...packets)))).toEqual({ a: [1, 7, 7], b: [1, 11, 11] });
});

it('keeps names and incremental clocks to their sequence, and slices open across a clear', async () => {
  const start = (sequence: number, name: string, nanoseconds: number) => ({
    10: sequence,
    13: 1,
    6: {
      1: [
        { 1: 64, 2: 0, 3: 1, 4: 1000 },
        { 1: 6, 2: nanoseconds },
      ],
    },
    59: { 58: 64, 11: { 11: sequence } },
    12: { 2: { 1: 1, 2: name } },
  });
  const event = (sequence: number, delta: number, type: number) => ({
    10: sequence,
    13: 2,
    8: delta,
    11: { 9: type, 10: 1 },
  });
  const run = await loadContent(
    trace(
      ...[start(1, 'first', 0), start(2, 'other', 0), event(1, 1, 1), event(2, 1, 1)],
      { ...thread(2, 8, 'worker'), 10: 2, 8: 5 },
      ...[event(2, 1, 2), start(1, 'second', 10_000), event(1, 1, 1), event(1, 2, 2), event(1, 4, 2)],
    ),
  );
  expect(totalsOf(run)).toEqual({ first: [1, 16_000, 14_000], second: [1, 2000, 2000], other: [1, 6000, 6000] });
});

it('inflates zlib and zstd packets', async () => {
  const packed = trace(...SLICES);
  // A zstd frame of one block that is stored as it is.
  const header = [0x28, 0xb5, 0x2f, 0xfd, 0x20, packed.length, (packed.length * 8 + 1) & 0xff, packed.length >> 5, 0];
  expect(totalsOf(await loadContent(trace({ 50: deflateSync(packed) })))).toEqual(TOTALS);
  expect(totalsOf(await loadContent(trace({ 133: Buffer.from([...header, ...packed]) })))).toEqual(TOTALS);
});

it('reads counters: negative, fractional, incremental, and riding on slices', async () => {
  const value = (time: number, track: number, fields: object) => ({ 8: time, 11: { 9: 4, 11: track, ...fields } });
  const { find, series } = summaryOf(
    await loadContent(
      trace(
        { 60: { 1: 2, 2: 'drift', 8: {} } },
        { 60: { 1: 3, 2: 'heap', 8: { 3: 3, 4: 1024, 5: 1 } } },
        { 60: { 1: 4, 8: { 1: 1 } } },
        ...[value(1, 2, { 30: -5 }), value(2, 2, { 44: 0.5 }), value(3, 3, { 30: 2 })],
        ...[begin(4, 1, 'grow', { 31: [4, 3], 12: [99, 1] }), end(5, 1)],
      ),
    ),
  );
  expect(find('drift')).toMatchObject({ count: 2, min: -5, max: 0.5 });
  expect(find('heap')).toMatchObject({ unit: 'bytes', min: 2048, max: 3072 });
  expect(series.filter(({ metric }) => metric === 'value')).toHaveLength(2);
});

it('reads the phases and microseconds of older traces', async () => {
  const event = (delta: number, phase: string, name: string, more = {}) => ({
    11: { 1: delta, 23: name, 6: { 2: phase.charCodeAt(0), ...more } },
  });
  const run = await loadContent(
    trace(
      { 41: 1, 44: { 1: 1, 2: 7, 5: 'main', 6: 1000 } },
      ...[event(0, 'B', 'outer'), event(1, 'X', 'whole', { 3: 2 }), event(4, 'b', 'fetch', { 6: 9 })],
      ...[event(5, 'E', ''), event(10, 'e', 'fetch', { 6: 9 })],
    ),
  );
  expect(totalsOf(run)).toEqual({ outer: [1, 10_000, 8000], whole: [1, 2000, 2000], fetch: [1, 15_000, 15_000] });
});

it('groups by a debug annotation', async () => {
  const slice = (time: number, annotation: object) => [
    begin(time, 1, 'load', { 4: { 10: 'url', ...annotation } }),
    end(time + 1, 1),
  ];
  const run = await loadContent(trace(...slice(1, { 6: '/a' }), ...slice(5, { 4: -3 })), { argument: 'url' });
  expect(argumentsOf(run, 'load')).toEqual(['/a', '-3']);
  expect(run.argumentKeys).toEqual(['url']);
});

it('pairs nothing across dropped packets', async () => {
  const clear = { 13: 1, 59: { 11: { 11: 1 } } };
  const run = await loadContent(
    trace({ ...clear, 42: 1 }, ...SLICES, begin(300, 1, 'cut'), { ...end(400, 1), 42: 1, 13: 2 }, clear, end(900, 1)),
  );
  expect(totalsOf(run)).toEqual(TOTALS);
  expect(problemsOf(run)).toEqual({ 'records-lost': 1, 'state-lost': 1, unfinished: 1, 'stray-ends': 1 });
});

it('shows what comes before damage', async () => {
  const cut = await loadContent(trace(...SLICES, begin(300, 1, 'lost')).slice(0, -3));
  const garbled = await loadContent(trace(...SLICES, { 50: Buffer.from('not zlib') }));
  expect([totalsOf(cut), totalsOf(garbled)]).toEqual([TOTALS, TOTALS]);
  expect([problemsOf(cut), problemsOf(garbled)]).toEqual([{ 'cut-off': 1 }, { 'damaged-packets': 1 }]);
});

it('names the data that it does not read', async () => {
  const system = [{ 1: { 1: 0, 2: { 1: 5 } } }, { 66: { 1: 0 } }];
  await expect(loadContent(trace(...system))).rejects.toThrow(/ftrace\), CPU samples, which Tracestat does not read/);
  expect(problemsOf(await loadContent(trace(...system, ...SLICES)))).toEqual({ 'other-data': 1 });
});
