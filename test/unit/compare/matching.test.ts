import { expect, test } from 'vitest';
import { type Metric, type Subject, TIME } from '../../../src/model';
import { loadContent } from '../support';
import { built, compared, processes, results, trace } from './support';

const side = (...subjects: (Partial<Subject> & { name: string; metrics?: Metric[] })[]) =>
  built((out) => {
    for (const { name, param, metrics = [TIME], ...details } of subjects)
      for (const metric of metrics) out.trial(out.subject(name, param, details), metric, 10);
  });
const pairs = (...sides: ReturnType<typeof side>[]) =>
  compared(sides)
    .rows.map((row) => `${row.name}${row.param ?? ''} ${row.base ? (row.new ? 'both' : 'base') : 'new'}`)
    .sort();

test('rows match by name and parameter; the rest are added or removed', () => {
  const base = side({ name: 'a', param: '1' }, { name: 'a', param: '2' }, { name: '__proto__' });
  const next = side({ name: '__proto__' }, { name: 'a', param: '3' }, { name: 'a', param: '1' });
  expect(pairs(base, next)).toEqual(['__proto__ both', 'a1 both', 'a2 base', 'a3 new']);
});

test('a stable name is the fallback, unless it is ambiguous', () => {
  const go = (...names: string[]) => side(...names.map((name) => ({ name, stableName: name.replace(/-\d+$/, '') })));
  expect(pairs(go('a-8'), go('a-16'))).toEqual(['a-8 both']);
  expect(pairs(go('a-2', 'a-8'), go('a-16'))).toEqual(['a-16 new', 'a-2 base', 'a-8 base']);
});

test('an address in a name does not keep rows apart', () => {
  const named = (address: string) => side({ name: `<method of object at ${address}>` });
  expect(compared([named('0x7f0e01de4d20'), named('0x749934d6b810')]).rows).toHaveLength(1);
});

test('a parameter that only one side gives does not keep rows apart', () => {
  expect(pairs(side({ name: 'a', param: 'pkg' }), side({ name: 'a' }))).toEqual(['apkg both']);
});

test('two producers’ leading times match, whatever they call them', () => {
  const named = (metric: string) => ({ ...TIME, metric });
  const base = side({ name: 'a', leadingMetric: 'cpu_time', metrics: [named('real_time'), named('cpu_time')] });
  const row = compared([base, side({ name: 'a', metrics: [named('ns/op')] })]).row('a');
  expect(row).toMatchObject({ metric: 'cpu_time', new: { metric: 'ns/op' }, change: 0 });
});

test('rates are converted, and unlike units get no verdict', () => {
  const rate = (unit: string, value: number) =>
    processes({ a: [value, value] }, { metric: { metric: 'thrpt', unit, better: 'higher' } });
  expect(compared([rate('ops/s', 2000), rate('ops/ms', 2)]).row('a')).toMatchObject({ change: 0, verdict: 'same' });
  const unlike = compared([rate('ops/s', 2000), rate('MB/s', 2)]);
  expect([unlike.row('a').change, unlike.row('a').verdict, unlike.gate().outcome]).toEqual([
    undefined,
    'unsure',
    'undecided',
  ]);
});

test('no rows in common is explained, and cannot pass the gate', async () => {
  const renamed = compared([results({ old: [1, 2] }), results({ young: [1, 2] })]);
  expect(renamed.notes).toMatch(/no rows in common.*"old".*"young"/);
  expect(renamed.gate().outcome).toBe('undecided');
  const unlike = compared([await trace(5, () => [['f', 1]]), await loadContent('main;f 10\nmain;g 5\n')]);
  expect(unlike.notes).toContain('the base holds timed calls, and the new side a sampled profile');
});
