import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fixtureText, loadContent, summaryOf } from '../support';
import { lines, problemsIn, seriesIn } from './support';

describe('plain tables', () => {
  const AB = { 'a value ns': [2, 2e6], 'b value ns': [1, 10.5e6] };

  it.each([
    ['a unit in the header', lines('name,time_ms', 'a,1.5', 'b,10.5', 'a,2.5')],
    ['a unit column', lines('run,benchmark,value,unit', '1,a,1500,us', '1,b,10.5,ms', '2,a,2.5,ms')],
    ['units in the cells', lines('name,time', 'a,1.5 ms', 'b,10500us', 'a,2.5 ms')],
    ['a row of units', lines('name,time', '-,(ms)', 'a,1.5', 'b,10.5', 'a,2.5')],
    [
      'a title, settings and decimal commas',
      lines('Results;', 'threads;4', ';', 'Name;Time (ms)', 'a;1,5', 'b;10,5', 'a;2,5'),
    ],
    ['an index from pandas', lines(',name,elapsedMs', '0,a,1.5', '1,b,10.5', '2,a,2.5')],
    ['quotes everywhere', lines('"name","ms"', '"a","1,5"', '"b","10,5"', '"a","2,5"')],
    ['a total', lines('name,time_ms', 'a,1.5', 'b,10.5', 'a,2.5', 'Total,14.5')],
    [
      'remarks and dates',
      lines('when,name,time_ms,host,notes', '2026-01-05,a,1.5,x,ok', '2026-01-06,b,10.5,x,', '2026-01-07,a,2.5,x,odd'),
    ],
    ['Markdown', lines('| name | time (ms) |', '|---|---|', '| a | 1.5 |', '| b | 10.5 |', '| a | 2.5 |')],
    ['blanks between columns', lines('# name  time_ms', 'a        1.5', '"b"     10.5', 'a        2.5', 'a NA')],
    ['a column for each run', lines('name,Run 1 (ms),Run 2 (ms)', 'a,1.5,2.5', 'b,10.5,')],
    ['old line ends', 'name\ttime_ms\ra\t1.5\rb\t10.5\ra\t2.5'],
    ['log text', lines('starting up', '# name,time_ms', 'a,1.5', 'b,10.5', '# later', 'a,2.5', 'done')],
  ])('reads a long table with %s', async (_, text) => {
    expect(await seriesIn(text)).toEqual(AB);
  });

  it('reads wide tables, where an empty cell is no value', async () => {
    expect(await seriesIn(lines('run\tx\ty', '1\t4\t', '2\tNA\t-1', '3\t0\t3'))).toEqual({
      'x value': [2, 2],
      'y value': [2, 1],
    });
    expect(await seriesIn(lines('size,read MB/s', '64,100', '128,300'))).toEqual({
      'read MB/s [64] value MB/s': [1, 100],
      'read MB/s [128] value MB/s': [1, 300],
    });
  });

  it('reads grouped nanoseconds, and says when it takes a point for decimal on trust', async () => {
    expect(await seriesIn(lines('name,duration_ns', 'a,"12,372"'))).toEqual({ 'a value ns': [1, 12_372] });
    expect(await problemsIn(lines('name\ttime', 'a\t12.372'))).toHaveProperty('decimal-point-assumed');
    expect(await problemsIn(lines('name\ttime', 'a\t12.372', 'a\t0.372'))).toEqual({});
  });

  it('tells from the column whether the points of a TSV group thousands', async () => {
    const meanOf = async (heading: string, ...cells: string[]) =>
      Object.values(await seriesIn(lines(`name\t${heading}`, ...cells.map((cell) => `a\t${cell}`))))[0][1];
    expect(await meanOf('time', '12.372', '988')).toBe((12_372 + 988) / 2);
    expect(await meanOf('time', '12.372', '1.234.566')).toBe((12_372 + 1_234_566) / 2);
    expect(await meanOf('cycles', '12.372', '12.372')).toBe(12_372);
    expect(await meanOf('mean cycles', '12.372', '12.372')).toBe(12.372);
    expect(await meanOf('time', '312.5', '250')).toBe(281.25);
    expect(await meanOf('time', '312.125', '250')).toBe(281.0625);
    expect(await meanOf('time', ...Array(11).fill('1.500'), '60')).toBe((11 * 1.5 + 60) / 12);
    expect(await problemsIn(lines('name\ttime', 'a\t12.372', 'a\t988'))).toHaveProperty('grouping-assumed');
  });

  it('reads all columns of a file in one locale', async () => {
    expect(await seriesIn(lines('x\ty', '987\t45.000', '1.013\t47.000'))).toEqual({
      'x value': [2, 1000],
      'y value': [2, 46_000],
    });
  });

  it('takes no figure under the runs for one more run', async () => {
    const text = lines('run,time_ms', '1,1', '2,2', '3,3', 'Average,2', 'Std Dev,1', 'Max,3');
    expect(await seriesIn(text)).toEqual({ 'time_ms value ns': [3, 2e6] });
  });

  it('takes no id, time stamp or status for a measurement', async () => {
    const text = lines(
      'request_id,ts,status,time_ms',
      'r1,1700000000,200,1',
      'r2,1700000001,200,3',
      'r3,1700000002,404,9',
    );
    expect(await seriesIn(text)).toEqual({ '200 value ns': [2, 2e6], '404 value ns': [1, 9e6] });
  });

  it('reads a summary pasted as Markdown, with units and margins', async () => {
    const text = lines('| Name | Mean | n |', '|:--|--:|--:|', '| a | 1,234.5 ns | 9 |', '| b | 2.345 ± 0.1 us | 8 |');
    expect(await seriesIn(text)).toEqual({ 'a value ns': [9, 1234.5], 'b value ns': [8, 2345] });
    expect(await problemsIn(text)).toEqual({});
  });

  it('reads one number a line', async () => {
    expect(await seriesIn(lines('# comment', '1e1', '', '20'))).toEqual({ 'value value': [2, 15] });
    expect(await seriesIn(lines('2,5', '1,5'))).toEqual({ 'value value': [2, 2] });
    expect(await seriesIn(lines('latency_us', '2,5', '3,5'))).toEqual({ 'latency_us value ns': [2, 3000] });
    expect(await seriesIn(lines('12 ms', '1 s'))).toEqual({ 'value value ns': [2, 506e6] });
  });

  it('never pools rows that differ in a label or a parameter', async () => {
    const text = lines('name,build,threads,time_ns,rss (MB)', 'a,old,1,10,7', 'a,new,1,20,8');
    expect(await seriesIn(text)).toEqual({
      'a [old threads=1] time ns': [1, 10],
      'a [old threads=1] rss MB': [1, 7],
      'a [new threads=1] time ns': [1, 20],
      'a [new threads=1] rss MB': [1, 8],
    });
  });

  it('shows a table of summary figures as reported', async () => {
    const [series] = summaryOf(
      await loadContent(lines('name,count,mean_ms,stddev,p99_us', 'a,20,1.5,0.25,4000')),
    ).series;
    expect(series).toEqual({
      name: 'a',
      metric: 'value',
      unit: 'ns',
      count: 20,
      mean: 1.5e6,
      stddev: 250_000,
      p99: 4e6,
      reported: expect.any(String),
    });
  });

  it('drops a last number that has lost some of its fixed decimals', async () => {
    const text = lines('name,time_s', ...Array(12).fill('a,0.000125'));
    expect(await problemsIn(`${text}a,0.000`)).toEqual({ 'cut-off': [14] });
    expect(await seriesIn(text.trimEnd())).toEqual({ 'a value ns': [12, 125_000] });
  });

  it('names the lines that it leaves out', async () => {
    const text = lines('name,time_ms', 'a,crashed', 'a,1', 'a,2', 'a,1,5', 'a,3');
    expect(await seriesIn(text)).toEqual({ 'a value ns': [3, 2e6] });
    expect(await problemsIn(text)).toEqual({ 'cell-unreadable': [2], 'result-unreadable': [5] });
    expect((await loadContent(text)).subjects[0].lines).toEqual([3, 4, 6]);
  });

  it.each([
    [lines('name,duration_ns'), /no measurements/],
    [lines('name,time_ms', 'a,1,5', 'b,2,5'), /Line 1: the header has fewer cells/],
    [lines('name,time_ms', 'a,1', 'a,2', '', 'name,time_s', 'a,1'), /Line 5 starts a second table/],
    [lines('64,1200', '128,2400'), /decimal comma, or two columns/],
    [lines('name,time_ms', 'a,"1,234"'), /Line 2: "1,234" could be/],
  ])('refuses %j with the cause', async (text, cause) => {
    await expect(loadContent(text)).rejects.toThrow(cause);
  });

  it.each([
    lines('first,last,email', 'Ada,Byron,ada@example.com', 'Alan,Turing,alan@example.com'),
    lines('id,name,city', '1,Ada,London', '2,Alan,Wilmslow'),
    JSON.stringify({ name: 'x', version: '1.0.0', sizes: [1, 2, 3], scripts: { bench: 'node b.js' } }, null, 2),
    lines('int sizes[] = {', '  1,', '  2,', '};', 'int main() {', '  return f(1, 2);', '}'),
    lines('# Notes', '', 'It took 12 ms, or 13, at most.', 'Then 14, 15, 16 followed.'),
    lines('pass 0 of 10', 'pass 1 of 10', 'pass 2 of 10'),
    lines('20'),
  ])('takes %j for no result', async (text) => {
    await expect(loadContent(text)).rejects.toThrow(/not a trace, profile or result/);
  });

  it.each(['long-units.csv', 'spreadsheet.csv', 'wide.tsv', 'numbers.txt'])(
    'reads %s alike in any chunks and in UTF-16',
    async (name) => {
      const text = fixtureText(`table/${name}`).replace('\ufeff', '');
      expect(await seriesIn(Buffer.from(`\ufeff${text}`, 'utf16le'), 5)).toEqual(await seriesIn(text));
    },
  );

  it('gives every value exactly, on the quick way as on the general one', async () => {
    const value = fc.double({ min: -1e9, max: 1e9, noNaN: true });
    const spelled = fc.oneof(
      value.map(String),
      value.map((x) => x.toFixed(4)),
      value.map((x) => x.toExponential(3)),
    );
    const rows = fc.array(fc.tuple(fc.constantFrom('a', '"b,c"', ' d'), spelled), { minLength: 2, maxLength: 30 });
    const property = fc.asyncProperty(rows, fc.constantFrom('\n', '\r\n', '\r'), async (cells, lineEnd) => {
      const run = await loadContent(['name,time', 'a,0.5', ...cells.map((row) => row.join())].join(lineEnd), {}, 16);
      const [{ subject, measures }] = run.datasets;
      expect(Array.from(subject, (id, row) => [run.subjects[id].name, measures[0].values[row]]).slice(1)).toEqual(
        cells.map(([name, text]) => [name.replace(/[" ]/g, ''), Number(text)]),
      );
    });
    await fc.assert(property, { seed: 4, numRuns: 60 });
  });
});
