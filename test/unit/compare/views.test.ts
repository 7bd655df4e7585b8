import { expect, test } from 'vitest';
import { sentenceText } from '../../../src/report/formatCell';
import { type Call, compared, processes, trace } from './support';

/** One request in fifty scans; parsing is in every one. */
const server = (scanUs: number, parseUs: number) =>
  trace(1000, (i) => {
    const scan: Call[] = i % 50 === 0 ? [['scan', scanUs]] : [];
    return [['handle', 10.1, ['parse', parseUs], ['load', 1, ...scan]]];
  });
const [before, after] = [await server(50, 8), await server(150, 6)];

test('a cause stands above the callers that inherit it, and the tail has its own verdict', () => {
  const { order, row, findings } = compared([before, after]);
  expect(order).toEqual(['scan', 'load', 'handle', 'parse']);
  expect(row('handle')).toMatchObject({ verdict: 'better', inherited: true, tail: { verdict: 'worse' } });
  expect(row('scan').tail).toBeUndefined();
  expect(findings).toEqual([
    // The p99 of handle goes from 69.1 to 167.1 µs, and its median from 19.1 to 17.1.
    'scan is likely 3.0× slower. The p99 of its caller handle is 2.4× slower, though its median is 10% faster.',
    'parse is likely 25% faster.',
  ]);
});

test('regressions are ordered by the time lost, not by their ratio', async () => {
  const side = (small: number, large: number) =>
    trace(30, () => [
      ['small', small],
      ['large', large],
    ]);
  expect(compared([await side(1.1, 1000), await side(5.1, 1100)]).order).toEqual(['large', 'small']);
});

test('swapping the base turns every verdict round', () => {
  const { row } = compared([before, after], { base: 1 });
  expect([row('scan').verdict, row('parse').verdict, row('handle').tail?.verdict]).toEqual([
    'better',
    'worse',
    'better',
  ]);
});

test('identical sides say so', () => {
  expect(compared([before, before]).findings).toEqual(['No change in any of 4 functions.']);
});

test('the detail overlays both sides and shows the values that were tested', () => {
  const charts = compared([before, after])
    .detail('handle')
    .blocks.filter((block) => block.kind === 'chart');
  expect(charts.map(({ id, plots }) => [id, ...plots.map(({ tone }) => tone)])).toEqual(
    ['histogram', 'percentiles', 'perRun'].map((id) => [id, 'base', 'new']),
  );
  expect(charts[2].plots[1].points.map(({ y }) => y)).toEqual(Array(5).fill(167_100));
});

test('source hints give the change and the verdict', () => {
  const hint = compared([before, after])
    .hints()
    .find(({ name }) => name === 'scan')!;
  expect(sentenceText(hint.summary)).toBe('p50 3.0× ▲ likely slower (50.0 µs → 150 µs)');
});

test('rows can be narrowed by verdict and cut to the top ones, which is said', () => {
  expect(compared([before, after], { choices: { show: 'better' } }).order).toEqual(['handle', 'parse']);
  const { order, notes } = compared([before, after], { choices: { top: '1' } });
  expect(order).toEqual(['scan']);
  expect(notes).toContain('3 more');
});

test('side by side holds each side’s own summary under the same keys', () => {
  const { report, order } = compared([before, after], { view: 'sideBySide' });
  expect(report.blocks.map(({ title }) => title)).toEqual(['Base: side 1', 'New: side 2']);
  expect(order.slice(0, 4).sort()).toEqual(order.slice(4).sort());
});

const suite = (factor: number, changed: Record<string, number> = {}) =>
  processes(
    Object.fromEntries(
      [...'abcdef'].map((name) => [name, [99, 100, 101].map((value) => value * (changed[name] ?? factor))]),
    ),
  );

test('a shift in nearly everything gets a banner, and is not subtracted', () => {
  const { findings, rows } = compared([suite(1), suite(1.3)]);
  expect(findings[1]).toContain('Most benchmarks moved together: the middle one is 30% slower');
  expect(rows.every(({ verdict }) => verdict === 'worse')).toBe(true);
  expect(compared([suite(1), suite(1, { a: 3, b: 3 })]).overall[0].commonShift).toBeUndefined();
});

test('three sides share one table against one base', () => {
  const { rows, order, findings, gate } = compared([suite(1), suite(1, { c: 0.8 }), suite(1, { e: 1.5 })]);
  expect(rows.filter(({ verdict }) => verdict !== 'same').map(({ side, name }) => `${side} ${name}`)).toEqual([
    'side 2 c',
    'side 3 e',
  ]);
  expect(order).toHaveLength(6);
  expect(findings).toEqual(['side 2: c is 20% faster.', 'side 3: e is 50% slower.']);
  expect(gate().reason).toContain('e (time) +50.0% in side 3');
});

test('where the names differ and calls are few, categories still compare', async () => {
  const step = (kernel: string, us: number) =>
    trace(25, (i) => [
      [`op.${i}`, 10],
      [`kernel.${kernel}${i}`, us],
    ]);
  const { findings } = compared([await step('cuda', 4), await step('hip', 6)]);
  expect(findings[0]).toContain('kernel 100 µs → 150 µs (+50%)');
});
