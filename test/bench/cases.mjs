// What is timed. Each input is a function of a scale, 1 being the large size, so that nothing is written until needed.
import { join } from 'node:path';
import { generated, gzipped, recorded } from './inputs/files.mjs';
import * as results from './inputs/results.mjs';
import * as traces from './inputs/traces.mjs';

export const SMALL = 1 / 500;

const sized = (name, megabytes, content) => (scale) => generated(name, megabytes * scale, content);

const jsonParse = {
  name: 'JSON.parse',
  command: (path) => [process.execPath, join(import.meta.dirname, 'jsonParsePeer.mjs'), path],
};
const uftraceReport = { name: 'uftrace report', command: (path) => ['uftrace', 'report', '--no-pager', '-d', path] };

export const chromeComplete = sized('complete.json', 250, traces.chromeComplete);
export const chromePairs = sized('pairs.json', 250, traces.chromePairs);
export const otherChromePairs = sized('other-pairs.json', 250, () => traces.chromePairs({ seed: 2 }));
export const uftrace = (scale) => recorded(10_000_000 * scale);
export const googleBenchmark = sized('benchmarks.json', 5, () => results.googleBenchmark(1));
export const otherGoogleBenchmark = sized('other-benchmarks.json', 5, () => results.googleBenchmark(2));
export const perfCsv = sized('perf.csv', 250, results.perfCsv);

export const READERS = [
  { name: 'Chrome JSON, `X`', input: chromeComplete, peer: jsonParse },
  { name: 'Chrome JSON, `B`/`E`', input: chromePairs, peer: jsonParse },
  { name: 'uftrace.data', input: uftrace, peer: uftraceReport },
  { name: 'uftrace replay', input: sized('replay.txt', 100, traces.uftraceReplay) },
  { name: 'ftrace', input: sized('ftrace.txt', 100, traces.ftrace) },
  { name: 'Perfetto', input: sized('trace.pftrace', 100, traces.perfetto) },
  { name: 'OpenTelemetry', input: sized('otlp.json', 100, traces.otlp) },
  { name: 'Jaeger', input: sized('jaeger.json', 100, traces.jaeger) },
  { name: 'rocprof CSV', input: sized('kernel_trace.csv', 100, traces.rocprof) },
  { name: '`perf script`', input: sized('perf-script.txt', 100, traces.perfScript) },
  { name: 'Folded stacks', input: sized('stacks.folded', 100, traces.folded) },
  { name: '`perf stat -x`', input: perfCsv },
  { name: '`perf stat` text', input: sized('perf.txt', 100, results.perfText) },
  { name: 'Live recording', input: sized('live.jsonl', 100, results.liveCounters) },
  { name: 'Plain CSV', input: sized('table.csv', 100, results.table) },
  { name: 'Google Benchmark', input: googleBenchmark },
  { name: 'Go benchmarks', input: sized('go.txt', 5, results.goBenchmark) },
];

const HUGE_ARGS = JSON.stringify({
  stack: Array.from({ length: 2000 }, (_, line) => ({ file: 'src/"main".py', line })),
});
let tick = 0;

/** Chrome JSON in shapes that a scanner could be slow on. */
export const SHAPES = [
  { name: 'Shuffled `X`', input: sized('shuffled-complete.json', 100, () => traces.shuffled(traces.chromeComplete())) },
  { name: 'Shuffled `B`/`E`', input: sized('shuffled-pairs.json', 100, () => traces.shuffled(traces.chromePairs())) },
  { name: '500,000 names', input: sized('names.json', 250, () => traces.chromePairs({ names: 500_000 })) },
  { name: '10,000 threads', input: sized('threads.json', 100, () => traces.chromePairs({ threads: 10_000 })) },
  { name: 'Stacks 100,000 deep', input: sized('deep.json', 100, () => traces.chromeComplete({ depth: 100_000 })) },
  {
    name: 'Constant durations',
    input: sized('constant.json', 100, () => traces.chromePairs({ names: 1, depth: 0, ownTime: () => 500 })),
  },
  {
    name: 'Sorted durations',
    input: sized('sorted.json', 100, () => traces.chromePairs({ names: 1, depth: 0, ownTime: () => ++tick })),
  },
  { name: '`args` of 70 KB', input: sized('args.json', 100, () => traces.chromeComplete({}, HUGE_ARGS)) },
  { name: 'gzip', input: (scale) => gzipped(chromeComplete(scale)), plain: chromeComplete },
];
