import { expect, it } from 'vitest';
import { fixtureText, loadContent, loadFixture, summaryOf } from '../support';
import { argumentsOf, problemsOf, totalsOf } from '../traces/figures';

const EPOCH = 1_800_000_000_000_000_000n;
const span = (name: string, spanId: string, parentSpanId: string, from: number, to: number, more = {}) => ({
  traceId: 't1',
  spanId,
  parentSpanId,
  name,
  startTimeUnixNano: String(EPOCH + BigInt(from)),
  endTimeUnixNano: String(EPOCH + BigInt(to)),
  ...more,
});
const request = (service: string, ...spans: object[]) => {
  const resource = { attributes: [{ key: 'service.name', value: { stringValue: service } }] };
  return `${JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }], resource }] })}\n`;
};
const CHILD = request('database', span('query', 'b', 'a', 3, 10));
const ROOT = request('shop', span('GET', 'a', '', 1, 102));
const TOTALS = { GET: [1, 101, 94], query: [1, 7, 7] };

it('takes the union of children, clipped to the parent, out of self time', async () => {
  const [run] = await loadFixture('spans/jaeger.json');
  // The queries cover 100 to 600 µs, and the log 900 to 1000. The mail only follows from the request.
  expect(totalsOf(run)['GET /cart']).toEqual([1, 1_000_000, 400_000]);
  expect(totalsOf(run).query).toEqual([2, 700_000, 700_000]);
  expect([...run.datasets[0].depth!]).toEqual([0, 1, 1, 1, 0]);
  expect(run.subjects.find(({ name }) => name === 'query')!.category).toBe('database');
});

it("agrees with numpy on the output of OpenTelemetry's SDK", async () => {
  const { find } = summaryOf(await loadFixture('spans/otlp-lines.jsonl'));
  expect(find('SELECT items', 'duration')).toMatchObject({ count: 60, sum: 149451345, min: 68137, p50: 2266825 });
});

it('joins a trace over lines and services, exact to the nanosecond', async () => {
  const run = await loadContent(`starting "exporter\n${CHILD}${ROOT}`, {}, 3);
  expect(totalsOf(run)).toEqual(TOTALS);
  expect(run.subjects.map(({ category }) => category)).toEqual(['database', 'shop']);
  expect(run.problems).toEqual([]);
});

it('reads snake case, and times that are bare numbers', async () => {
  const text = (CHILD + ROOT)
    .replace(/"(\d{19})"/g, '$1')
    .replace(/(?<=[a-z])[A-Z](?=\w*":)/g, (c) => `_${c.toLowerCase()}`);
  expect(totalsOf(await loadContent(text))).toEqual(TOTALS);
});

it('counts a span once, and keeps equal ids of other traces apart', async () => {
  const run = await loadContent(CHILD + ROOT + CHILD + request('x', span('query', 'b', 'a', 3, 10, { traceId: 't2' })));
  expect(totalsOf(run)).toEqual({ ...TOTALS, query: [2, 14, 14] });
  expect(problemsOf(run)).toEqual({ repeated: 1 });
});

it('keeps spans whose parents form a circle, or a very long chain', async () => {
  const circle = request('x', span('f', 'a', 'b', 0, 10), span('f', 'b', 'a', 0, 10), span('f', 'c', 'c', 0, 10));
  expect(totalsOf(await loadContent(circle)).f).toEqual([3, 30, 20]);
  const chain = Array.from({ length: 20_000 }, (_, i) => request('x', span('f', `s${i}`, `s${i - 1}`, 0, 10)));
  expect(totalsOf(await loadContent(chain.join(''))).f).toEqual([20_000, 200_000, 10]);
});

it('leaves out spans without times, and says so', async () => {
  const open = span('open', 'c', '', 0, 0, { endTimeUnixNano: '0' });
  const run = await loadContent(CHILD + ROOT + request('x', open, { name: 'bare' }));
  expect(totalsOf(run)).toEqual(TOTALS);
  expect(problemsOf(run)).toEqual({ unfinished: 1, 'no-time': 1 });
});

it('reads on after a line that breaks off, and up to a cut', async () => {
  const broken = request('x', span('lost', 'c', '', 0, 5)).slice(0, 90);
  const damaged = await loadContent(`${CHILD}${broken}\n${ROOT}`);
  const cut = await loadContent(CHILD + ROOT + broken);
  expect([totalsOf(damaged), totalsOf(cut)]).toEqual([TOTALS, TOTALS]);
  expect([problemsOf(damaged), problemsOf(cut)]).toEqual([{ damaged: 1 }, { 'cut-off': 1 }]);
});

it('groups by an attribute or a tag', async () => {
  const attributes = [{ key: 'status', value: { intValue: '404' } }];
  const otlp = await loadContent(request('x', span('GET', 'a', '', 0, 1, { attributes })), { argument: 'status' });
  expect(argumentsOf(otlp, 'GET')).toEqual(['404']);
  const jaeger = await loadContent(fixtureText('spans/jaeger.json'), { argument: 'table' });
  expect(argumentsOf(jaeger, 'query')).toEqual(['users', 'items']);
});

it('loads a range of time', async () => {
  expect(totalsOf(await loadContent(CHILD + ROOT, { filter: { from: 1 } }))).toEqual({ query: [1, 7, 7] });
});
