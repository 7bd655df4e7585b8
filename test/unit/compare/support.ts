// Runs made from plain numbers, and the answers of a comparison.
import type { JsonChange } from '../../../src/analysis/compare/changesJson';
import { RunBuilder } from '../../../src/formats/shared/runBuilder';
import { type Metric, type Run, type Subject, TIME } from '../../../src/model';
import type { QueryPatch } from '../../../src/protocol';
import { sentenceText } from '../../../src/report/formatCell';
import { analystOf, loadContent, queryWith } from '../support';

export function built(write: (out: RunBuilder) => void): Run {
  const out = new RunBuilder('input', { id: 'test', title: 'Test' }, Infinity);
  write(out);
  return out.finish();
}

interface ResultsShape {
  metric?: Metric;
  ownProcess?: 'row';
  details?: Omit<Subject, 'name' | 'param'>;
}

/** Benchmarks by name, each with its repetitions. */
export const results = (values: Record<string, number[]>, { metric = TIME, ownProcess, details }: ResultsShape = {}) =>
  built((out) => {
    for (const [name, repetitions] of Object.entries(values))
      for (const value of repetitions) out.trial(out.subject(name, '', details), metric, value, ownProcess);
  });

/** Each repetition ran in a process of its own. */
export const processes = (values: Record<string, number[]>, shape: ResultsShape = {}) =>
  results(values, { ...shape, ownProcess: 'row' });

/** A function with its own time in µs, and the calls that it makes. */
export type Call = [name: string, selfUs: number, ...callees: Call[]];

/** A trace of `count` steps, one after the other. */
export function trace(count: number, step: (i: number) => Call[]): Promise<Run> {
  const events: object[] = [];
  let now = 0;
  const run = ([name, selfUs, ...callees]: Call) => {
    const event = { name, cat: name.split('.')[0], ph: 'X', pid: 1, tid: 1, ts: now / 1000, dur: 0 };
    const start = now;
    events.push(event);
    now += Math.round(selfUs * 1000);
    callees.forEach(run);
    event.dur = (now - start) / 1000;
  };
  for (let i = 0; i < count; i++) step(i).forEach(run);
  return loadContent(JSON.stringify({ traceEvents: events }));
}

export function compared(sides: (Run | Run[])[], patch: QueryPatch = {}) {
  const analyst = analystOf(...sides);
  const query = queryWith({ view: 'changes', ...patch });
  const json: { rows: JsonChange[]; overall: { geomean?: number; commonShift?: number }[] } = JSON.parse(
    JSON.stringify(analyst.json(query)),
  );
  const report = analyst.report(query);
  return {
    ...json,
    report,
    row: (name: string, metric?: string) =>
      json.rows.find((row) => row.name === name && (metric ? row.metric === metric : row.leading))!,
    order: report.blocks.flatMap((block) => (block.kind === 'table' ? block.rows.map(({ key }) => key) : [])),
    findings: report.findings.map((sentence) => sentenceText(sentence)),
    notes: report.notes.map((sentence) => sentenceText(sentence)).join('\n'),
    gate: () => analyst.gate(query),
    detail: (focus: string) => analyst.detail({ ...query, focus })!,
    hints: () => analyst.hints(query),
  };
}

/** Seeded values from the standard normal distribution. */
export function normals(seed: number): () => number {
  const uniform = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
