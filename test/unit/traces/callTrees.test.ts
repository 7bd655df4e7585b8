// A call tree is drawn at random and written in each way that tracers write; its own figures are the oracle.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadContent, summaryOf } from '../support';

interface Node {
  name: string;
  /** Its own time, half before its callees and half after. */
  own: number;
  callees: Node[];
}

const NAMES = ['a', 'parse', 'say "hi" {x}', 'C:\\dir\\', 'größe', '__proto__'];
const { node } = fc.letrec<{ node: Node }>((tie) => ({
  node: fc.record({
    name: fc.constantFrom(...NAMES),
    own: fc.integer({ min: 1, max: 3000 }).map((half) => 2 * half),
    callees: fc.oneof({ maxDepth: 4 }, fc.constant([]), fc.array(tie('node'), { maxLength: 4 })),
  }),
}));
const threads = fc.array(fc.array(node, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 3 });

const micros = (ns: number, base = 0n) =>
  `${base + BigInt(Math.floor(ns / 1000))}.${String(ns % 1000).padStart(3, '0')}`;

function write(forests: Node[][], style: 'X' | 'BE' | 'mixed', args: unknown) {
  const events: { time: number; text: string }[] = [];
  const figures = new Map<string, { count: number; sum: number; total: number; self: number }>();
  forests.forEach((forest, tid) => {
    let now = 0;
    const visit = ({ name, own, callees }: Node, callers: string[]) => {
      const put = (ph: string, time: number, more = '') => {
        const ts = micros(time, 1_760_000_000_000_000n);
        const text = `{"args":${JSON.stringify({ args })},"name":${JSON.stringify(name)},"ph":"${ph}","pid":9,"tid":${tid + 1},"ts":${ts}${more}}`;
        events.push({ time, text });
      };
      const start = (now += 1);
      const whole = style === 'X' || (style === 'mixed' && own % 4 === 0);
      if (!whole) put('B', start);
      now += own / 2;
      for (const callee of callees) visit(callee, [...callers, name]);
      now += own / 2;
      if (whole) put('X', start, `,"dur":${micros(now - start)}`);
      else put('E', now);
      const known = figures.get(name) ?? { count: 0, sum: 0, total: 0, self: 0 };
      figures.set(name, {
        count: known.count + 1,
        sum: known.sum + now - start,
        total: known.total + (callers.includes(name) ? 0 : now - start),
        self: known.self + own + callees.length,
      });
    };
    for (const root of forest) visit(root, []);
  });
  return { events, figures };
}

it('gives the same figures in any order, style, spacing and chunking', async () => {
  const shape = fc.record({
    forests: threads,
    style: fc.constantFrom('X', 'BE', 'mixed'),
    order: fc.constantFrom('written', 'time', 'shuffled'),
    args: fc.jsonValue({ stringUnit: fc.constantFrom('"', '\\', '{', '}', '[', ']', 'é', 'x', '~') }),
    spaced: fc.boolean(),
    chunkBytes: fc.integer({ min: 1, max: 300 }),
  });
  await fc.assert(
    fc.asyncProperty(shape, async ({ forests, style, order, args, spaced, chunkBytes }) => {
      const { events, figures } = write(forests, style, args);
      if (order === 'time') events.sort((a, b) => a.time - b.time);
      if (order === 'shuffled') events.sort((a, b) => Math.sin(a.time) - Math.sin(b.time));
      const body = events.map(({ text }) =>
        spaced ? text.replace(/"(name|ph|pid|tid|ts|dur)":/g, '\r\n\t"$1" : ') : text,
      );
      const text = `{"meta":${JSON.stringify([args])},"traceEvents":[${body.join(',')}],"after":${JSON.stringify(args)}}`;
      const summary = summaryOf(await loadContent(text, {}, chunkBytes));
      expect(summary.problems).toEqual([]);
      for (const [name, { self, ...duration }] of figures) {
        expect(summary.find(name, 'duration')).toMatchObject(duration);
        expect(summary.find(name, 'self')?.sum).toBe(self);
      }
    }),
    { seed: 7, numRuns: 150 },
  );
});

it('follows stacks 100,000 deep', async () => {
  const depth = 100_000;
  const events = Array.from({ length: depth }, (_, i) => ({ ph: 'X', name: 'f', ts: i, dur: 2 * (depth - i) }));
  const { find } = summaryOf(await loadContent(JSON.stringify(events.reverse())));
  expect(find('f', 'duration')).toMatchObject({ count: depth, total: 2000 * depth });
  expect(find('f', 'self')).toMatchObject({ min: 2000, max: 2000 });
});
