// Whole runs of the command line, start-up included.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as cases from './cases.mjs';
import { isInstalled, megabytesOf, race, size, table, time, times, tracestat, wanted } from './measure.mjs';

const COMPARE_PY = ['/usr/bin/python3', '/usr/share/benchmark/compare.py'];
const FIXTURES = join(import.meta.dirname, '..', 'fixtures');

const summary = (path) => tracestat('summary', path);
export const canMake = (input) => input !== cases.uftrace || (isInstalled('uftrace') && isInstalled('gcc'));

function timeInputs(title, list) {
  const row = table(title, 'Input', 'Size', 'Time', 'MB/s', 'Memory', '1/500 of it', 'Peer', 'Lead');
  for (const { name, input, peer, plain = input } of list.filter(wanted)) {
    if (!canMake(input)) row(name, 'needs uftrace and gcc');
    else {
      const [large, small, other] = race([
        summary(input(1)),
        summary(input(cases.SMALL)),
        ...(peer ? [peer.command(input(1))] : []),
      ]);
      const megabytes = megabytesOf(plain(1));
      const against = peer ? [`${peer.name} ${time(other.ms)}`, times(other.ms / large.ms)] : ['', ''];
      row(
        name,
        size(megabytes),
        time(large.ms),
        Math.round((1000 * megabytes) / large.ms),
        size(large.megabytes),
        time(small.ms),
        ...against,
      );
    }
  }
}

export const readers = () => timeInputs('Readers', cases.READERS);
export const shapes = () => timeInputs('Awkward shapes', cases.SHAPES);

export function startup() {
  const row = table('Small files', 'Format', 'Time', 'Empty `node`', 'Ratio');
  for (const name of readdirSync(FIXTURES).filter((name) => wanted({ name }))) {
    const fixture = join(FIXTURES, name, readdirSync(join(FIXTURES, name))[0]);
    const [ours, empty] = race([summary(fixture), [process.execPath, '-e', '']], { rounds: 11, withMemory: false });
    row(name, time(ours.ms), time(empty.ms), times(ours.ms / empty.ms));
  }
}

export function commands() {
  const row = table('Commands', 'Job', 'Time', '1/500 of it', 'Beside', 'Its time');
  const { chromePairs: trace, otherChromePairs, googleBenchmark: results, otherGoogleBenchmark } = cases;
  const summaryOf = (input) => ['summary', () => summary(input(1))];
  const jobs = [
    ['Compare two 250 MB traces', (scale) => ['compare', trace(scale), otherChromePairs(scale)], summaryOf(trace)],
    [
      'Compare two 5 MB Google Benchmark files',
      (scale) => ['compare', results(scale), otherGoogleBenchmark(scale)],
      existsSync(COMPARE_PY[1])
        ? ['compare.py', () => [...COMPARE_PY, 'benchmarks', results(1), otherGoogleBenchmark(1)]]
        : summaryOf(results),
    ],
    ['Explain', (scale) => ['explain', trace(scale), 'module1_function_1'], summaryOf(trace)],
    ['Flame graph', (scale) => ['summary', trace(scale), '--view', 'flame'], summaryOf(trace)],
    ['HTML report', (scale) => ['summary', trace(scale), '--format', 'html'], summaryOf(trace)],
    ['Rank', (scale) => ['rank', results(scale)], summaryOf(results)],
    ['Sweep', (scale) => ['summary', results(scale), '--view', 'sweep'], summaryOf(results)],
  ];
  for (const [name, argsAt, [beside, command]] of jobs.filter(([name]) => wanted({ name }))) {
    const [large, small, other] = race([tracestat(...argsAt(1)), tracestat(...argsAt(cases.SMALL)), command()]);
    row(name, time(large.ms), time(small.ms), beside, time(other.ms));
  }
}

/** Writes 6 GB of inputs. */
export function scale() {
  const row = table('Ten times the input', 'Input', 'Size', 'Time', 'Memory', 'Time ratio', 'Memory ratio');
  for (const { name, input } of cases.READERS.slice(1, 3).filter((each) => wanted(each) && canMake(each.input))) {
    const [usual, tenfold] = race([summary(input(1)), summary(input(10))], { rounds: 1 });
    const memoryRatio = usual.megabytes ? times(tenfold.megabytes / usual.megabytes) : '';
    row(
      name,
      size(megabytesOf(input(10))),
      time(tenfold.ms),
      size(tenfold.megabytes),
      times(tenfold.ms / usual.ms),
      memoryRatio,
    );
  }
}
