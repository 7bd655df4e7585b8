// One trace, written in every format that can hold it, has one set of statistics.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Run } from '../../../src/model';
import { loadContent, summaryOf } from '../support';
import { begin, end, trace } from '../timelines/protobuf';
import { totalsOf } from './figures';
import { loadRecording, type TraceRecord } from './recordingWriter';

/** Times are whole µs below 1 ms, which every format prints without rounding. */
interface Call {
  id: number;
  parent?: Call;
  thread: number;
  name: string;
  depth: number;
  from: number;
  to: number;
}
type Edge = { call: Call; opens: boolean; time: number };

const NAMES = ['parse', 'render', 'lookup', 'flush'];
const EPOCH_US = 1_800_000_000_000_000n;

/** Each step waits, and then its thread enters a function or, given none, returns from one. */
function edgesOf(steps: [thread: number, wait: number, name: string | null][]) {
  const edges: Edge[] = [];
  const stacks: Call[][] = [[], [], []];
  let time = 0;
  const leave = (stack: Call[]) => edges.push({ call: Object.assign(stack.pop()!, { to: time }), opens: false, time });
  for (const [thread, wait, name] of [[1, 1, 'main'] as const, ...steps]) {
    time += wait;
    const stack = stacks[thread];
    if (name) {
      stack.push({ id: edges.length + 1, parent: stack.at(-1), thread, name, depth: stack.length, from: time, to: 0 });
      edges.push({ call: stack.at(-1)!, opens: true, time });
    } else if (stack.length > 0) leave(stack);
  }
  for (const stack of stacks) for (; stack.length > 0; leave(stack)) time++;
  return edges;
}

const callsOf = (edges: Edge[]) => edges.filter(({ opens }) => !opens).map(({ call }) => call);
const epochNs = (time: number) => (EPOCH_US + BigInt(time)) * 1000n;
const indented = (edges: Edge[], columns: (call: Call, duration: string) => string) =>
  edges
    .map(({ call, opens }) => {
      const duration = (opens ? '' : `${call.to - call.from}.000 us`).padStart(11);
      return `${columns(call, duration)} | ${'  '.repeat(call.depth)}${opens ? `${call.name}() {` : `} /* ${call.name} */`}\n`;
    })
    .join('');

const WRITERS: Record<string, (edges: Edge[]) => Promise<Run>> = {
  'Chrome, complete events': (edges) =>
    loadContent(
      JSON.stringify(
        callsOf(edges).map(({ name, thread, from, to }) => ({
          ph: 'X',
          name,
          pid: 1,
          tid: thread,
          ts: from,
          dur: to - from,
        })),
      ),
    ),
  'Chrome, begins and ends': (edges) =>
    loadContent(
      JSON.stringify(
        edges.map(({ call, opens, time }) => ({
          ph: opens ? 'B' : 'E',
          name: call.name,
          pid: 1,
          tid: call.thread,
          ts: time,
        })),
      ),
    ),
  'uftrace.data': (edges) => {
    const records = (thread: number) =>
      edges
        .filter(({ call }) => call.thread === thread)
        .map(({ call, opens, time }): TraceRecord => [opens ? 'entry' : 'exit', time * 1000, call.depth, call.name]);
    return loadRecording({ threads: { 1: records(1), 2: records(2) } });
  },
  'uftrace replay': (edges) => loadContent(indented(edges, ({ thread }, duration) => `${duration} [${thread}]`)),
  ftrace: (edges) => loadContent(indented(edges, ({ thread }, duration) => ` ${thread}) ${duration}`)),
  Perfetto: (edges) =>
    loadContent(
      trace(
        ...edges.map(({ call, opens, time }) =>
          opens ? begin(epochNs(time), call.thread, call.name) : end(epochNs(time), call.thread),
        ),
      ),
    ),
  OTLP: (edges) => {
    const spans = callsOf(edges).map(({ id, parent, name, from, to }) => ({
      traceId: 'ab',
      spanId: `${id}`,
      parentSpanId: `${parent?.id ?? ''}`,
      name,
      startTimeUnixNano: `${epochNs(from)}`,
      endTimeUnixNano: `${epochNs(to)}`,
    }));
    return loadContent(JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] }));
  },
  Jaeger: (edges) => {
    const spans = callsOf(edges).map(({ id, parent, name, from, to }) => ({
      traceID: 'ab',
      spanID: `${id}`,
      operationName: name,
      references: parent ? [{ refType: 'CHILD_OF', spanID: `${parent.id}` }] : [],
      startTime: Number(EPOCH_US) + from,
      duration: to - from,
    }));
    return loadContent(JSON.stringify({ data: [{ spans }] }));
  },
  rocprof: (edges) => {
    const rows = callsOf(edges).map(({ id, name, thread, from, to }) => [name, thread, id, epochNs(from), epochNs(to)]);
    return loadContent(['Function,Thread_Id,Correlation_Id,Start_Timestamp,End_Timestamp', ...rows, ''].join('\n'));
  },
};

/** Straight from the definitions. */
function expectedTotals(calls: Call[]) {
  const totals: Record<string, number[]> = {};
  for (const { name, parent, from, to } of calls) {
    const duration = (to - from) * 1000;
    const [count, sum, self] = totals[name] ?? [0, 0, 0];
    totals[name] = [count + 1, sum + duration, self + duration];
    if (parent) (totals[parent.name] ??= [0, 0, 0])[2] -= duration;
  }
  return totals;
}

const STATS = ['count', 'sum', 'min', 'max', 'p50', 'p90', 'p99'] as const;
const statisticsOf = (run: Run) =>
  Object.fromEntries(summaryOf(run).series.map((row) => [`${row.name} ${row.metric}`, STATS.map((stat) => row[stat])]));

const step = fc.tuple(
  fc.constantFrom(1, 2),
  fc.integer({ min: 1, max: 9 }),
  fc.option(fc.constantFrom(...NAMES), { freq: 2 }),
);

it.each(Object.keys(WRITERS))('%s gives the same statistics', (format) =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 80, size: 'max' }), async (steps) => {
      const edges = edgesOf(steps);
      const run = await WRITERS[format](edges);
      expect(run.problems).toEqual([]);
      expect(totalsOf(run)).toEqual(expectedTotals(callsOf(edges)));
      expect(statisticsOf(run)).toEqual(statisticsOf(await WRITERS['Chrome, complete events'](edges)));
    }),
    { seed: 1, numRuns: 15 },
  ),
);
