import { describe, expect, it } from 'vitest';
import { fixtureText, loadContent, loadFixture, summaryOf } from '../support';
import { problemsOf, totalsOf } from './figures';

const replay = (...lines: string[]) => loadContent(['# DURATION     TID     FUNCTION', ...lines, ''].join('\n'));

describe('replay', () => {
  it('keeps threads apart, with their time off the CPU', async () => {
    const run = await replay(
      '            [    10] | main() { /* app.c:7 */',
      '            [    10] |   /* linux:sched-out (pre-empted) */',
      '            [    11] | worker() {',
      '            [    11] |   /* linux:task-name (comm="pool-1") */',
      '   2.000 us [    11] |   /* linux:schedule */',
      '   5.000 us [    10] |   /* linux:sched-in */',
      '            [    10] |   instant();',
      '   3.500 us [    11] | } /* worker */',
      '   9.250 us [    10] | } = 0; /* main */',
    );
    expect(totalsOf(run)).toEqual({
      main: [1, 9250, 4250],
      worker: [1, 3500, 1500],
      instant: [1, 0, 0],
      'linux:schedule': [1, 2000, 2000],
      'linux:schedule (pre-empted)': [1, 5000, 5000],
    });
    expect(run.lanes.map(({ name }) => name)).toEqual(['thread 10', 'pool-1']);
    expect(run.subjects[0].code).toEqual({ file: 'app.c', line: 7 });
  });

  it.each([
    [' 12.125 ms', 12_125_000],
    ['  4.750  s', 4_750_000_000],
    ['  1.030  m', 90e9],
    // What uftrace prints for a call of 50 minutes.
    ['  2.002  h', 50 * 60e9],
  ])('reads %s', async (time, ns) => {
    expect(totalsOf(await replay(` ${time} [    10] | f();`)).f[1]).toBe(ns);
  });

  it.each([
    ['Less::operator()(1, 2) = 1;', 'Less::operator()'],
    ['Less::operator();', 'Less::operator()'],
    ['Vec::operator(cast);', 'Vec::operator(cast)'],
    ['operator new(8) = 0x10;', 'operator new'],
    ['find_operator("x");', 'find_operator'],
    ['main::$_0::operator()::inner();', 'main::$_0::operator()::inner'],
    ['(anonymous namespace)::hidden();', '(anonymous namespace)::hidden'],
    ['puts("} /* a | b */ {") = 3;', 'puts'],
  ])('finds the name in %s', async (text, name) => {
    expect(Object.keys(totalsOf(await replay(`   1.000 us [    10] | ${text}`)))).toEqual([name]);
  });

  it('pairs nothing across longjmp, a fork or lost records', async () => {
    const run = await replay(
      '   4.000 us [    11] |   } /* fork */',
      '            [    10] | guarded() {',
      '            [    10] |   attempt() {',
      '   1.000 us [    10] |   } /* _setjmp */',
      '   2.000 us [    10] | } /* guarded */',
      'the program says hello',
      '            [    10] | guarded() {',
      '            [    10] |   /* LOST 9 records!! */',
      '   7.000 us [    10] | } /* guarded */',
      'uftrace stopped tracing with remaining functions',
      '[0] main',
    );
    expect(totalsOf(run)).toEqual({ guarded: [1, 2000, 2000] });
    expect(problemsOf(run)).toEqual({ unfinished: 2, 'stray-ends': 3, 'records-lost': 1, 'other-lines': 1 });
  });

  it('refuses threads that it cannot tell apart', async () => {
    const lines = [
      '# DURATION    FUNCTION',
      '            | main() {',
      '            | worker() {',
      '   2.000 us | } /* main */',
    ];
    await expect(loadContent(lines.join('\n'))).rejects.toThrow(/Line 4: .* several threads/);
  });

  it('finds the duration and the start among other columns', async () => {
    const [run] = await loadFixture('uftrace-replay/columns.txt');
    expect(summaryOf(run).find('fib', 'duration')).toMatchObject({ count: 312, sum: 339432, min: 49, max: 46517 });
    expect([...run.datasets[0].at!.subarray(0, 3)]).toEqual([0, 2114, 2114 + 2976]);
  });

  it('reads coloured text, and text without its header', async () => {
    const text = fixtureText('uftrace-replay/arguments.txt');
    const expected = totalsOf(await loadContent(text));
    expect(totalsOf(await loadContent(text.replaceAll(' us', ' \x1b[32mus\x1b[0m')))).toEqual(expected);
    expect(totalsOf(await loadContent(text.slice(text.indexOf('\n') + 1)))).toEqual(expected);
  });
});

describe('report', () => {
  const report = (header: string, ...rows: string[]) =>
    loadContent([header, '  ==========  ==========  ==========  ====================', ...rows, ''].join('\n'));

  it('gives the figures of the file and invents no others', async () => {
    const lookup = summaryOf(await loadFixture('uftrace-report/plain.txt')).find('lookup', 'duration');
    expect(lookup).toMatchObject({ count: 400, sum: 1_265_000 });
    expect(lookup).not.toHaveProperty('p50');
    const worker = summaryOf(await loadFixture('uftrace-report/avg-total.txt')).find('worker', 'duration');
    expect(worker).toMatchObject({ mean: 1_865_000, min: 1_352_000, max: 2_427_000 });
    expect(worker).not.toHaveProperty('count');
    expect(totalsOf(await loadFixture('uftrace-report/plain.csv')).usleep).toEqual([4, 7876409, 65872]);
  });

  it('reads CSV with other columns, and names with commas', async () => {
    expect(totalsOf(await loadContent('Function,Note,#Total time,Calls\nf,slow,900,3\n')).f).toEqual([
      3,
      900,
      undefined,
    ]);
    expect(totalsOf(await loadContent('#Self time,Total time,Calls,Function\n5,9,3,f(int, char)\n'))).toEqual({
      'f(int, char)': [3, 9, 5],
    });
  });

  it('reads a blank as zero, and a place after the name', async () => {
    const run = await report(
      '  Total time   Self time       Calls  Function',
      '    2.000 us                       3  operator new[] [new.cpp:12]',
      '    1.0',
    );
    expect(totalsOf(run)).toEqual({ 'operator new[]': [3, 2000, 0] });
    expect(run.subjects[0].code).toEqual({ file: 'new.cpp', line: 12 });
    expect(problemsOf(run)).toEqual({ 'bad-rows': 1 });
  });

  it('refuses differences and lists of threads', async () => {
    const header = '#\n# uftrace diff\n#\n  Total time   Self time       Calls  Function';
    await expect(report(header, '   +2.000 us   -1.000 us          +0  f')).rejects.toThrow(/--diff/);
    await expect(report('  Total time   Self time         TID  Task name')).rejects.toThrow(/--task/);
  });
});
