import { noisy, randomFrom } from './program.mjs';

const EVENTS = {
  cycles: 2e8,
  instructions: 3e8,
  branches: 5e7,
  'branch-misses': 9e5,
  'cache-misses': 4e5,
  'page-faults': 700,
};

/** Endless pieces from `textOf(index, random)`; the file may end after any of them. */
function* records(textOf, seed = 1) {
  const random = randomFrom(seed);
  for (let index = 0; ; index++) yield* [textOf(index, random), undefined];
}

const intervals = (lineOf) =>
  records((index, random) => {
    const time = ((index + 1) * 0.100123).toFixed(9).padStart(16);
    const linesOf = ([event, typical]) =>
      Array.from({ length: 64 }, (_, cpu) => lineOf(time, `CPU${cpu}`, noisy(random, typical), event));
    return Object.entries(EVENTS).flatMap(linesOf).join('');
  });

export const perfCsv = () => ({
  pieces: intervals((time, cpu, count, event) => `${time},${cpu},${count},,${event},100123456,100.00,,\n`),
});

export const perfText = () => ({
  head: '#           time CPU                    counts unit events\n',
  pieces: intervals(
    (time, cpu, count, event) =>
      `${time} ${cpu.padEnd(8)}${String(count)
        .replace(/\B(?=(\d{3})+$)/g, ',')
        .padStart(22)}      ${event.padEnd(33)}\n`,
  ),
});

export const liveCounters = () => ({
  pieces: records((index, random) => {
    const sample = Object.fromEntries(
      Array.from({ length: 40 }, (_, i) => [`counter_${i}`, index * 1000 + Math.floor(random() * 900)]),
    );
    return `${JSON.stringify({ status: 'ok', sample_time: 8e13 + index * 1e9, sample })}\n`;
  }),
});

export const table = () => ({
  head: 'request,host,duration_us\n',
  pieces: records(
    (_, random) => `endpoint_${Math.floor(200 ** random())},web-frontend,${noisy(random, 400_000) / 1000}\n`,
  ),
});

/** Ten repetitions of each kernel at each size, so that it can be compared, ranked and swept. */
export const googleBenchmark = (seed) => ({
  head: '{\n  "context": { "num_cpus": 2, "library_build_type": "release" },\n  "benchmarks": [',
  pieces: records((index, random) => {
    const name = `BM_family${index >> 6}/kernel${(index >> 3) & 7}/${64 << (index & 7)}`;
    const rows = Array.from({ length: 10 }, (_, repetition_index) => {
      const time = (64 << (index & 7)) * (1 + random() / 20);
      const run = { run_name: name, run_type: 'iteration', repetitions: 10, repetition_index, threads: 1 };
      return JSON.stringify(
        { name, ...run, iterations: 1000, real_time: time, cpu_time: time * 0.99, time_unit: 'ns' },
        null,
        4,
      );
    });
    return `${index > 0 ? ',' : ''}\n${rows.join(',\n')}`;
  }, seed),
  tail: '\n  ]\n}\n',
});

export const goBenchmark = () => ({
  head: 'goos: linux\ngoarch: amd64\npkg: example.com/codec\n',
  pieces: records(
    (index, random) =>
      `BenchmarkEncode/size=${Math.floor(index / 10)}-8 \t  760575\t  ${noisy(random, 2000) / 100} ns/op\t  64 B/op\t  2 allocs/op\n`,
  ),
});
