import { describe, expect, it } from 'vitest';
import { loadContent, fixtureText, loadFixture, summaryOf } from '../support';
import { argumentsOf, problemsOf, totalsOf } from './figures';
import { call, loadRecording, type RecordingSpec, type TraceRecord } from './recordingWriter';

const recorded = async (name: string, argument?: string) =>
  (await loadFixture(`uftrace/${name}.data`, { argument }))[0];
const countsOf = (totals: ReturnType<typeof totalsOf>) =>
  Object.fromEntries(Object.entries(totals).map(([name, [count]]) => [name, count]));

// The figures are those of `uftrace report` and `uftrace dump` on the same folders.
describe('real recordings', () => {
  it('names threads, and takes time off the CPU out of self time', async () => {
    const run = await recorded('threads-sched');
    const { find } = summaryOf(run);
    expect(find('linux:schedule', 'duration')).toMatchObject({ count: 14, sum: 7804567, min: 256040, max: 4223359 });
    expect(find('linux:schedule (pre-empted)', 'duration')).toMatchObject({ count: 2, min: 239759 });
    expect(find('usleep', 'duration')).toMatchObject({ count: 12, min: 265337, max: 281146 });
    expect(find('usleep', 'self')!.max).toBeLessThan(20_000);
    expect(run.subjects.filter(({ kind }) => kind === 'offCpu')).toHaveLength(2);
    expect(run.lanes.map(({ name }) => name)).toEqual(['threads', 'worker-0', 'worker-1', 'worker-2']);
  });

  it('tells apart plugins that were loaded at one address, and counts a stub with its function', async () => {
    const counts = countsOf(totalsOf(await recorded('dlopen')));
    expect(counts).toMatchObject({ plug_a_inner: 20, plug_b_inner: 12, plug_entry: 32, core_api: 30, core_inner: 30 });
  });

  it('follows fork and exec, and leaves out the returns that a child inherits', async () => {
    const run = await recorded('fork-exec');
    expect(countsOf(totalsOf(run))).toMatchObject({ fork: 2, spawn: 2, child_only: 20, helper_step: 30, main: 2 });
    expect(problemsOf(run)).toEqual({ unfinished: 1, 'stray-ends': 4 });
  });

  it('leaves out the calls that longjmp skips', async () => {
    const totals = totalsOf(await recorded('longjmp'));
    expect(countsOf(totals)).toMatchObject({ guarded: 12, attempt: 8, fail: 8, recover: 4, _setjmp: 12 });
    expect(totals.guarded[1]).toBe(20147);
  });

  it('gives C++ functions their simple names and their source lines', async () => {
    const run = await recorded('cpp-exceptions');
    const totals = totalsOf(run);
    expect(totals.process).toEqual([20, 401813, 49604]);
    expect(totals['geo::Circle::~Circle']).toEqual([41, 34351, 18125]);
    expect(totals['geo::twice']).toEqual([40, 24126, 24126]);
    expect(run.subjects.find(({ name }) => name === 'process')!.code!.file).toBe('shapes.cpp');
  });

  it('agrees with the replay of a recording with automatic arguments', async () => {
    const replay = await loadContent(fixtureText('uftrace-replay/arguments.txt'));
    expect(totalsOf(await recorded('args-auto'))).toEqual(totalsOf(replay));
  });

  it.each(['args-auto', 'args-explicit'])('groups the calls of %s by an argument or the return value', async (name) => {
    const first = await recorded(name, 'arg1');
    expect(argumentsOf(first, 'add').slice(0, 2)).toEqual(['0', '1']);
    expect(argumentsOf(first, 'greet')[0]).toBe('""');
    expect(argumentsOf(await recorded(name, 'arg2'), 'greet')[0]).toBe('A');
    expect(argumentsOf(await recorded(name, 'fparg2'), 'mix')[0]).toBe('0.5');
    expect(argumentsOf(await recorded(name, 'retval'), 'malloc')[0]).toMatch(/^0x5/);
    expect(first.argumentKeys).toEqual(expect.arrayContaining(['arg1', 'fparg1', 'retval']));
  });

  it('steps over events, and says so', async () => {
    const run = await recorded('read-events');
    expect(countsOf(totalsOf(run))).toMatchObject({ grow: 12, memset: 12, idle: 12 });
    // Two readings at the entry and two differences at the exit.
    expect(problemsOf(run)).toEqual({ 'events-skipped': 4 * 12 });
  });
});

describe('written recordings', () => {
  const inMain = (...records: TraceRecord[]): TraceRecord[] => [
    ['entry', 1, 0, 'main'],
    ...records,
    ['exit', 1001, 0, 'main'],
  ];
  const plain: RecordingSpec = {
    threads: { 1: inMain(...call('wait', 1, 100, 603), ...call('work', 1, 700, 707)) },
    pauses: [
      [1, 200, 500],
      [1, 2000, 3000],
    ],
  };

  it.each([false, true])('is exact after 200 days of uptime (big-endian: %s)', async (bigEndian) => {
    expect(totalsOf(await loadRecording({ ...plain, bigEndian }, {}, 5))).toEqual({
      main: [1, 1000, 490],
      wait: [1, 503, 203],
      work: [1, 7, 7],
      'linux:schedule': [1, 300, 300],
    });
  });

  it('follows a stack past the 1,023 levels that a record can state', async () => {
    const levels = Array.from({ length: 2500 }, (_, depth) => depth);
    const entries = levels.map((depth): TraceRecord => ['entry', depth, depth, 'descend']);
    const exits = levels.map((depth): TraceRecord => ['exit', 5000 - depth, depth, 'descend']).reverse();
    const run = await loadRecording({ threads: { 1: [...entries, ...exits] } });
    // 5000 + 4998 + … + 2
    expect(totalsOf(run)).toEqual({ descend: [2500, 2500 * 2501, 5000] });
    expect(run.problems).toEqual([]);
  });

  it('pairs no entry with an exit from beyond lost records', async () => {
    const records: TraceRecord[] = [
      ['entry', 10, 0, 'work'],
      ['lost', 0, 0, '70000'],
      ['exit', 900, 0, 'work'],
      ...call('work', 0, 910, 915),
    ];
    const run = await loadRecording({ threads: { 1: records } });
    expect(totalsOf(run)).toEqual({ work: [1, 5, 5] });
    expect(problemsOf(run)['records-lost']).toBe(70000);
  });

  it.each([
    ['no spec', []],
    ['a spec of the wrong size', ['argspec:work@arg1']],
    ['a pattern that could take for ever', ['argspec:(w+)+x|work@arg1,arg2,arg3']],
  ])('finds the end of a payload that has %s', async (_, info) => {
    const payload = Array.from({ length: 24 }, (_, i) => 0x28 + i);
    const threads = { 1: inMain(...call('work', 1, 10, 20, payload), ...call('work', 1, 30, 45, payload)) };
    expect(totalsOf(await loadRecording({ threads, info }, {}, 9)).work).toEqual([2, 25, 25]);
  });

  it('lets an exact name win over a glob', async () => {
    const info = ['pattern_type:glob', 'argspec:work@arg1/i16;w?r*@arg1/x32,arg2/s'];
    const threads = { 1: call('work', 0, 10, 20, [0xfe, 0xff, 0, 0, 2, 0, ...Buffer.from('hi')]) };
    expect(argumentsOf(await loadRecording({ threads, info }, { argument: 'arg1' }), 'work')).toEqual(['-2']);
    expect(argumentsOf(await loadRecording({ threads, info }, { argument: 'arg2' }), 'work')).toEqual(['"hi"']);
  });

  it('moves an estimated return past the sleep that it falls in', async () => {
    const threads = { 1: [...call('sleep', 0, 100, 550), ...call('work', 0, 1000, 1010)] };
    const run = await loadRecording({ threads, pauses: [[1, 110, 990]], features: 1 << 11 });
    expect(totalsOf(run).sleep).toEqual([1, 890, 10]);
    expect(problemsOf(run)).toEqual({ 'estimated-returns': 1 });
  });

  it('loads a range of time', async () => {
    expect(totalsOf(await loadRecording(plain, { filter: { from: 650 } }))).toEqual({ work: [1, 7, 7] });
  });

  it('takes the symbols of a module that shares its base name from the file with its path', async () => {
    const edit: RecordingSpec['edit'] = (files) => {
      files['app-1a2b.sym'] = `# path name: /bin/app\n${files['app.sym']}`;
      files['app.sym'] = '# path name: /other/app\n0000000000001000 T wrong\n';
    };
    expect(totalsOf(await loadRecording({ ...plain, edit }))).toHaveProperty('main');
  });

  it.each<[string, RecordingSpec['edit'], string, string]>([
    [
      'cut records',
      (files) => (files['1.dat'] = (files['1.dat'] as Buffer).subarray(0, 70)),
      'records-damaged',
      'wait',
    ],
    ['overwritten records', (files) => (files['1.dat'] as Buffer).fill(0, 48, 64), 'records-damaged', 'wait'],
    ['cut scheduler events', (files) => (files['perf-cpu1.dat'] = Buffer.alloc(9)), 'schedule-damaged', 'main'],
    ['no symbols', (files) => delete files['app.sym'], 'no-symbol', '<55d000001008>'],
    ['a time filter', (files) => (files['default.opts'] = '-t 3us\n'), 'time-filter', 'main'],
  ])('shows what it can with %s, and says why', async (_, edit, code, name) => {
    const run = await loadRecording({ ...plain, edit });
    expect(problemsOf(run)).toHaveProperty(code);
    expect(totalsOf(run)).toHaveProperty([name]);
  });

  it.each<[RecordingSpec['edit'], RegExp]>([
    [(files) => delete files.info, /no "info" file/],
    [(files) => delete files['task.txt'], /"task.txt"/],
    [(files) => ((files.info as Buffer)[8] = 9), /file version 9/],
    [(files) => delete files['1.dat'], /-pg/],
  ])('refuses a folder that it cannot read (%#)', async (edit, message) => {
    await expect(loadRecording({ ...plain, edit })).rejects.toThrow(message);
  });
});
