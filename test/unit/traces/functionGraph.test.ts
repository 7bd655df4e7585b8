import { expect, it } from 'vitest';
import { loadContent, loadFixture } from '../support';
import { problemsOf, totalsOf } from './figures';

it('follows a task from one CPU to another, and counts a call whose start is out of view', async () => {
  const [run] = await loadFixture('ftrace/two-tasks.txt');
  expect(totalsOf(run)).toEqual({
    fsnotify: [1, 250, 250],
    vfs_write: [1, 12_500, undefined],
    vfs_read: [1, 1_510_000, 1_510_000 - 500 - 1_500_000 - 3000],
    rw_verify_area: [1, 500, 500],
    schedule: [1, 1_500_000, 1_500_000],
    ksys_write: [1, 1125, 1000],
    __fdget_pos: [1, 125, 125],
    'handle_irq.isra.2': [1, 2000, 2000],
    'ext4_file_read_iter [ext4]': [1, 3000, 3000],
  });
  expect(run.lanes.map(({ name }) => name)).toEqual(['reader', 'writer', '<idle>']);
  expect(run.problems).toEqual([]);
});

it('reads `trace-cmd report`', async () => {
  const [run] = await loadFixture('ftrace/trace-cmd.txt');
  expect(totalsOf(run)).toEqual({
    vfs_read: [1, 200_000, 198_500],
    rw_verify_area: [1, 1500, 1500],
    process_one_work: [1, 30_250, 30_250],
  });
  expect(run.lanes.map(({ name }) => name)).toEqual(['Web Content', 'kworker/u4:1']);
  expect([...run.datasets[0].at!]).toEqual([0, 2000, 1000]);
  expect(run.problems).toEqual([]);
});

it.each([
  '',
  ' 3)',
  '7238523.638008 |   0)',
  '     1042 us |   0)',
  ' 0)    sh-4802    |',
  '360.774522 |   1)  7zip-a-4802  |  d..1. |',
])('reads lines that start with "%s"', async (lead) => {
  const lines = [
    '               |  outer(file=0xff, n=1) { /* <-caller+0x1/0x20 */',
    '   0.500 us    |    inner(); /* = 0x0 */',
    ' $ 19354026 us |  } /* ret=0x0 */',
  ];
  const run = await loadContent(lines.map((line) => `${lead}${line}\n`).join(''));
  expect(totalsOf(run)).toEqual({ outer: [1, 19_354_026_000, 19_354_025_500], inner: [1, 500, 500] });
  expect(run.problems).toEqual([]);
});

it('pairs nothing across lost events', async () => {
  const run = await loadContent(
    [
      ' 0)               |  a() {',
      ' 0)   1.000 us    |    b();',
      'CPU:0 [LOST 12 EVENTS]',
      ' 0)   9.000 us    |  }',
    ].join('\n'),
  );
  expect(totalsOf(run)).toEqual({ b: [1, 1000, 1000] });
  expect(problemsOf(run)).toEqual({ 'records-lost': 1, unfinished: 1, 'stray-ends': 1 });
});
