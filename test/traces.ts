/** A Chrome trace in which `name` is called 101 times, for 1, 2 … 101 times `stepUs`: p50 is 51 steps and p99 is 100. */
export function rampTrace(name: string, stepUs = 1, srcline?: string): string {
  const calls = Array.from({ length: 101 }, (_, i) =>
    JSON.stringify({
      name,
      ph: 'X',
      pid: 1,
      tid: 1,
      ts: i * 200 * stepUs,
      dur: (i + 1) * stepUs,
      args: srcline && { srcline },
    }),
  );
  return `{"traceEvents":[\n${calls.join(',\n')}\n]}\n`;
}
