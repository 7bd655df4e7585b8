/** A Chrome trace in which `name` is called 101 times, for 1, 2 … 101 times `stepUs`: p50 is 51 steps and p99 is 100. */
export function rampTrace(name: string, stepUs = 1): string {
  const calls = Array.from({ length: 101 }, (_, i) => ({
    name,
    ph: 'X',
    pid: 1,
    tid: 1,
    ts: i * 200 * stepUs,
    dur: (i + 1) * stepUs,
  }));
  return `{"traceEvents":[\n${calls.map((call) => JSON.stringify(call)).join(',\n')}\n]}\n`;
}
