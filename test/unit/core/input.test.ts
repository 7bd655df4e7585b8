import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { fixtureText, loadContent, loadFixture, summaryOf } from '../support';

const trace = (calls: number) =>
  JSON.stringify(Array.from({ length: calls }, (_, i) => ({ ph: 'X', name: 'größe', ts: 10 * i, dur: 1 + (i % 7) })));

/** A zstd frame of one stored block. */
function zstd(content: Buffer) {
  const blockHeader = Buffer.alloc(3);
  blockHeader.writeUIntLE((content.length << 3) | 1, 0, 3);
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x50]), blockHeader, content]);
}

describe('the same figures come from', () => {
  const text = trace(7);
  const halves = [text.slice(0, 100), text.slice(100)].map((half) => Buffer.from(half));

  it.each([
    ['UTF-8 with a byte order mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16 LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['gzipped UTF-16', gzipSync(Buffer.from(`\ufeff${text}`, 'utf16le'))],
    ['two gzip members', Buffer.concat(halves.map((half) => gzipSync(half)))],
    ['two zstd frames', Buffer.concat(halves.map(zstd))],
  ])('%s', async (_, bytes) => {
    const summary = summaryOf(await loadContent(bytes, {}, 3));
    expect(summary.find('größe')).toMatchObject({ count: 7, sum: 28_000 });
    expect(summary.problems).toEqual([]);
  });
});

it('gives the readable part of cut-off gzip data, and says what was lost', async () => {
  const whole = gzipSync(trace(5000));
  const summary = summaryOf(await loadContent(whole.subarray(0, whole.length / 2)));
  expect(summary.find('größe')?.count).toBeGreaterThan(2000);
  expect(summary.problems.map(({ code }) => code)).toContain('compression-damaged');
});

it.each([
  ['', /input: The file is empty/],
  ['PERFILE2\0\0\0\0', /perf script/],
  ['\x17\x08Dtracing6', /trace-cmd report/],
  ['NVIDIA Tegra Profiler Report 1', /nsys stats/],
  ['{"name":"a-package","version":"1.0.0"}', /not a trace, profile or result/],
  ['{"traceEvents":[]}', /holds no results/],
])('refuses %j with what to do', async (content, message) => {
  await expect(loadContent(content)).rejects.toThrow(message);
});

it.each([
  'chrome-trace/async.json',
  'gbench-console/aggregates-only.txt',
  'perf-stat/appended.txt',
  'go-bench/events.jsonl',
])('finds %s after a long build log', async (name) => {
  const log = '[ 42%] Building CXX object src/CMakeFiles/engine.dir/parser.cc.o\n'.repeat(3000);
  const expected = summaryOf(await loadFixture(name)).series;
  const summary = summaryOf(await loadContent(log + fixtureText(name)));
  expect(summary.series).toEqual(expected);
  expect(summary.problems.map(({ code }) => code)).toContain('log-skipped');
});

it('counts lines from the start of such a log', async () => {
  const { problems } = await loadContent(
    `${'Building an object file\n'.repeat(9000)}[\n${trace(1).slice(1, -1)},\nbroken\n]`,
  );
  expect(problems.find(({ code }) => code === 'damaged')?.lines).toEqual([9003]);
});

it('skips nothing of a file whose format is named', async () => {
  const text = 'Building an object file\n'.repeat(9000) + trace(7);
  const summary = summaryOf(await loadContent(text, { format: 'chrome-trace' }));
  expect(summary.find('größe')).toMatchObject({ count: 7, sum: 28_000 });
  expect(summary.problems).toEqual([]);
});
