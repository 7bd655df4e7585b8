// Imaginary programs: call trees written as data, and the traces that they would leave.
import { vi } from 'vitest';
import type { Analyst } from '../../../src/analysis';
import { RunBuilder } from '../../../src/formats/shared/runBuilder';
import { SAMPLES, TIME } from '../../../src/model';
import type { Block, FlameBlock, ListBlock, QueryPatch, Sentence, TableBlock } from '../../../src/protocol';
import { formatCell, sentenceText } from '../../../src/report/formatCell';
import { analystOf, loadContent, queryWith } from '../support';

// Some of these programs make hundreds of thousands of calls, which a busy machine is slow to write and read.
vi.setConfig({ testTimeout: 60_000 });

export interface Call {
  name: string;
  /** Its self time in whole ns, spent before its callees. */
  own: number;
  callees: Call[];
  category?: string;
  argument?: string;
}

export const call = (name: string, own: number, ...callees: (Call | false)[]): Call => ({
  name,
  own: Math.max(1, Math.round(own)),
  callees: callees.filter((callee) => callee !== false),
});

export const times = <T>(length: number, make: (i: number) => T) => Array.from({ length }, (_, i) => make(i));

/** A seeded generator. `jitter` is a log-normal factor around 1. */
export function dice(seed: number) {
  let state = seed * 7919 + 1;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, jitter: (sigma = 0.05) => Math.exp(sigma * normal()) };
}

/** Each thread's calls run back to back from time 0. Thread i has the id i + 1. */
export function traceOf(...threads: Call[][]) {
  const events: string[] = [];
  threads.forEach((calls, i) => {
    let now = 0;
    const where = () => `"pid":1,"tid":${i + 1},"ts":${(now / 1000).toFixed(3)}`;
    const pending: (Call | 'end')[] = [...calls].reverse();
    for (let next; (next = pending.pop());) {
      if (next === 'end') {
        events.push(`{"ph":"E",${where()}}`);
        continue;
      }
      const { name, category: cat, argument: file } = next;
      events.push(`{"ph":"B",${where()},${JSON.stringify({ name, cat, args: { file } }).slice(1)}`);
      now += next.own;
      pending.push('end');
      for (let c = next.callees.length - 1; c >= 0; c--) pending.push(next.callees[c]);
    }
  });
  return `{"traceEvents":[\n${events.join(',\n')}\n]}`;
}

export const runOf = (...threads: Call[][]) => loadContent(traceOf(...threads));
export const analysed = async (...threads: Call[][]) => analystOf(await runOf(...threads));

export const jsonOf = (analyst: Analyst, patch: QueryPatch) =>
  JSON.parse(JSON.stringify(analyst.json(queryWith(patch))));

export const explained = (analyst: Analyst, name: string, patch: QueryPatch = {}) =>
  jsonOf(analyst, { view: 'explain', focus: name, ...patch });

export const findingsOf = (analyst: Analyst, patch: QueryPatch = {}) =>
  analyst.report(queryWith(patch)).findings.map((sentence) => sentenceText(sentence));

export const flameOf = (analyst: Analyst, patch: QueryPatch = {}) =>
  analyst.report(queryWith({ view: 'flame', ...patch })).blocks[0] as FlameBlock;

export const detailBlock = <T extends Block>(analyst: Analyst, id: string, patch: QueryPatch) =>
  analyst.detail(queryWith(patch))?.blocks.find((block) => block.id === id) as T;

export const linesOf = (list: ListBlock) => list.items.map(({ text }) => sentenceText(text));
export const cellsOf = (table: TableBlock) => table.rows.map(({ cells }) => cells.map((cell) => formatCell(cell)));

/** What the last link in a sentence does to the query. */
export function linkIn(sentence: Sentence): QueryPatch {
  const action = sentence.flatMap((span) => (typeof span === 'string' ? [] : (span.action ?? []))).at(-1);
  if (action?.kind !== 'query') throw new Error(`No link in "${sentenceText(sentence)}"`);
  return action.patch;
}

const builder = () => new RunBuilder('input', { id: 'test', title: 'Test' }, 1e9);

/** A profile from sample counts by stack, written as "main;parse". */
export function profileOf(counts: Record<string, number>) {
  const out = builder();
  const nodes = new Map<string, number>();
  const [parent, subject]: number[][] = [[], []];
  const ofRow = Uint32Array.from(Object.keys(counts), (stack) =>
    stack.split(';').reduce((caller, name) => {
      const key = `${caller} ${name}`;
      if (!nodes.has(key)) nodes.set(key, parent.push(caller) - 1);
      subject[nodes.get(key)!] = out.subject(name);
      return nodes.get(key)!;
    }, -1),
  );
  out.addDataset({
    grain: 'sample',
    subject: ofRow.map((node) => subject[node]),
    measures: [{ ...SAMPLES, values: Float64Array.from(Object.values(counts)) }],
    reported: [],
    stacks: { parent: Int32Array.from(parent), subject: Uint32Array.from(subject), ofRow },
  });
  return out.finish();
}

/** Benchmarks, each with its repetitions in order. */
export function resultsOf(benchmarks: Record<string, number[]>, metric = TIME) {
  const out = builder();
  for (const [name, values] of Object.entries(benchmarks))
    for (const value of values) out.trial(out.subject(name), metric, value);
  return out.finish();
}

/** One collective, timed on each rank in each repetition. */
export function collectiveOf(ranks: number[][]) {
  const out = builder();
  const table = out.rows({ grain: 'trial', metric: TIME, columns: ['lane', 'tick'], acrossLanes: 'max' });
  ranks.forEach((values, rank) =>
    values.forEach((value, tick) => {
      const row = table.add(out.subject('allreduce'), value);
      table.lane[row] = out.lane({ kind: 'rank', name: `rank ${rank}` });
      table.tick[row] = tick;
    }),
  );
  return out.finish();
}
