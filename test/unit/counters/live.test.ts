import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { KEPT_POLLS, LiveBoard } from '../../../src/analysis/counters/live/board';
import { createProgram } from '../../../src/cli/program';
import { addressLabel, counterAddress } from '../../../src/engine/live/address';
import { requestSample, USUAL_LIMITS } from '../../../src/engine/live/request';
import { Spool } from '../../../src/engine/live/spool';
import { Watch } from '../../../src/engine/live/watch';
import { type ChartBlock, rowKey, type TableBlock } from '../../../src/protocol';
import { type Answer, startCounterServer, steadily } from '../../counterServer';
import { analystOf, loadContent, queryWith, summaryOf } from '../support';

const never = new AbortController().signal;
const reply = (time: string | number, counters: string) =>
  `{"status":"ok","sample_time":${time},"sample":{${counters}}}`;
const recorded = async (...lines: string[]) => summaryOf(await loadContent(`${lines.join('\n')}\n`));

async function serve(answer?: Answer) {
  const server = await startCounterServer(answer);
  onTestFinished(async () => void (await server.close()));
  return server;
}

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), 'tracestat-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'counters.jsonl');
}

describe('a recording', () => {
  test('has exact deltas past 2^53, and rates by the server’s clock', async () => {
    const { find } = await recorded(
      reply('9100000000000001', '"a1234567890123456":9007199254740993'),
      reply('9100000500000001', '"a1234567890123456":9007199254740996'),
    );
    expect(['delta', 'rate'].map((metric) => find('a1234567890123456', metric)?.sum)).toEqual([3, 6]);
  });

  test('gives a fall no rate, and a new counter or a restart no delta', async () => {
    const { find, problems } = await recorded(
      reply(1e9, '"a":10'),
      reply(2e9, '"__proto__":50,"a":4'),
      '{"status":"failed"}',
      reply(4e9, '"a":8,"__proto__":51'),
      reply(1e9, '"a":1000'),
    );
    expect(find('a', 'delta')).toMatchObject({ count: 2, min: -6, max: 4 });
    expect(find('a', 'rate')).toMatchObject({ count: 1, mean: 2 });
    expect(find('__proto__', 'delta')).toMatchObject({ count: 1, sum: 1 });
    expect(problems.map(({ code, line }) => [code, line])).toEqual([
      ['poll-failed', 3],
      ['server-restarted', 5],
    ]);
  });

  test('may be run together, spread out or cut off', async () => {
    const replies = [reply(1e9, '"a":1'), reply(2e9, '"a":4')];
    const spread = replies.map((text) => JSON.stringify(JSON.parse(text), null, 2)).join('\n');
    for (const text of [replies.join(''), spread, `${replies.join('\n')}\n{"status":"ok","sample":{"a":9`]) {
      expect(summaryOf(await loadContent(text)).find('a', 'delta')).toMatchObject({ count: 1, sum: 3 });
    }
  });

  test('breaks the line where a poll failed', async () => {
    const lines = [1, 2, 3, 4, 5, 6].map((poll) =>
      poll === 4 ? '{"status":"failed"}' : reply(poll * 1e9, `"a":${poll}`),
    );
    const detail = analystOf(await loadContent(lines.join('\n'))).detail(
      queryWith({ focus: rowKey({ name: 'a', metric: 'value' }) }),
    );
    expect((detail!.blocks[0] as ChartBlock).plots[0].points.map(({ y }) => y)).toEqual([1, 2, 3, null, 5, 6]);
  });

  test('shows the rate of a counter and the value of a gauge', async () => {
    const run = await loadContent(`${reply(1e9, '"total":1,"gauge":5')}\n${reply(2e9, '"total":3,"gauge":2')}\n`);
    const { rows } = analystOf(run).report(queryWith()).blocks[0] as TableBlock;
    expect(rows.map(({ cells }) => cells[1])).toEqual(['rate', 'value']);
  });
});

describe('a poll', () => {
  test.each<[string, Answer, RegExp]>([
    ['an error status', (response) => response.writeHead(500).end('{"status":"failed"}'), /status 500/],
    ['a page', (response) => response.end('<html>Hello</html>'), /not valid JSON/],
    ['another shape', (response) => response.end('{"sample":[1]}'), /no "sample"/],
    ['a dropped connection', (response) => response.destroy(), /closed/],
    ['too many bytes', (response) => response.write(' '.repeat(USUAL_LIMITS.mostBytes + 1)), /over 2 MB/],
    ['endless redirects', (response) => response.writeHead(302, { location: '/sample' }).end(), /keeps redirecting/],
  ])('fails on %s', async (_, answer, failure) => {
    expect(await requestSample((await serve(answer)).url, never)).toEqual({ failure: expect.stringMatching(failure) });
  });

  test('gives up on a reply that never ends', async () => {
    const { url } = await serve((response) => response.write('{'));
    expect(await requestSample(url, never, { ...USUAL_LIMITS, timeoutMs: 50 })).toEqual({
      failure: expect.stringContaining('within'),
    });
  });

  test('follows a redirect on the same server, and no other', async () => {
    const other = await serve();
    const server = await serve((response, poll, path) =>
      path === '/moved'
        ? steadily(response, poll, path)
        : response.writeHead(302, { location: poll === 1 ? '/moved' : other.url.href }).end(),
    );
    expect(await requestSample(server.url, never)).toHaveProperty('values');
    expect(await requestSample(server.url, never)).toEqual({ failure: expect.stringContaining('another host') });
    expect(other.polls).toBe(0);
  });

  test('takes addresses as people type them', () => {
    expect(counterAddress(' localhost:8080 ').href).toBe('http://localhost:8080/sample');
    expect(addressLabel(counterAddress('http://me:secret@localhost/x?token=1'))).toBe('localhost/x');
    for (const typed of ['', 'file:///counters.json', './counters.json', 'two words'])
      expect(() => counterAddress(typed)).toThrow(/http/);
  });
});

describe('watching', () => {
  const failingThird: Answer = (response, poll, path) =>
    poll === 3 ? response.writeHead(500).end() : steadily(response, poll, path);

  test('a failed poll is a gap in the chart and the saved recording, and polling goes on', async () => {
    const spool = new Spool();
    const watch = new Watch((await serve(failingThird)).url, 1, (line) => spool.append(line));
    await watch.run(never, 4);
    const [{ cells }] = (watch.report(queryWith()).blocks[0] as TableBlock).rows;
    expect(cells.slice(1, 5)).toMatchObject([{ value: 400 }, { value: 200 }, { value: 50 }, { value: 300 }]);
    const [chart] = watch.detail(queryWith({ focus: 'requests' }))!.blocks as ChartBlock[];
    expect(chart.plots[0].points.map(({ y }) => y)).toEqual([null, 50, null, 50]);

    const path = scratchFile();
    await expect(spool.saveAs(join(path, 'nowhere'))).rejects.toThrow(/nothing was saved/);
    await spool.saveAs(path);
    const { find, problems } = summaryOf(await loadContent(readFileSync(path)));
    expect([find('requests', 'rate')?.mean, problems[0].line]).toEqual([50, 3]);
  });

  test('stopping ends a request under way, which is no failure', async () => {
    const stop = new AbortController();
    const watch = new Watch((await serve(() => stop.abort())).url, 1, () => undefined);
    await watch.run(stop.signal);
    expect(watch.board.polls).toBe(0);
  });

  test('the board keeps a bounded history, and counts from its baseline', () => {
    const board = new LiveBoard();
    for (let poll = 1; poll <= 5000; poll++) {
      board.add(
        poll,
        [poll % 7 ? 'other' : `new ${poll}`, 'a'].map((name) => ({ name, value: poll, delta: 2, rate: 2 })),
      );
      if (poll === 4990) board.resetBaseline();
    }
    expect([board.history('a', 'value', Infinity).length, board.counters.length]).toEqual([KEPT_POLLS, 2]);
    expect(board.counter('a')?.sinceBaseline).toBe(20);
  });

  test('tracestat watch records, and never replaces a recording', async () => {
    const [server, path] = [await serve(), scratchFile()];
    const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
    onTestFinished(() => write.mockRestore());
    const watch = (...more: string[]) =>
      createProgram().parseAsync(
        ['watch', server.host, '--out', path, '--interval', '0.001', '--count', '3', ...more],
        { from: 'user' },
      );
    await watch();
    expect(String(write.mock.calls[0][0])).toMatch(/requests +300 +\+100 +50/);
    await expect(watch()).rejects.toThrow(/--append/);
    await watch('--append');
    expect(summaryOf(await loadContent(readFileSync(path))).find('requests', 'value')).toMatchObject({
      count: 6,
      max: 600,
    });
  });
});
