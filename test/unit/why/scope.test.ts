// Scoped and grouped figures against a plain computation over one object per call.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Frame, GroupBy, Scope, TableBlock } from '../../../src/protocol';
import { analystOf, loadContent, summaryOf } from '../support';
import { type Call, detailBlock, explained, flameOf, jsonOf, traceOf } from './programs';

const NAMES = ['a', 'b', 'c', '__proto__'];
const { tree } = fc.letrec<{ tree: Call }>((tie) => ({
  tree: fc.record({
    name: fc.constantFrom(...NAMES),
    own: fc.integer({ min: 1, max: 1000 }),
    category: fc.constantFrom('cpu', 'gpu'),
    argument: fc.constantFrom('x.h', 'y.h', undefined),
    callees: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('tree'), { maxLength: 3 })),
  }),
}));
const sometimes = <T>(value: fc.Arbitrary<T>) => fc.oneof(fc.constant(undefined), value);
const cases = fc.record({
  threads: fc.array(fc.array(tree, { minLength: 1, maxLength: 60, size: 'max' }), { minLength: 2, maxLength: 3 }),
  scope: fc.record({
    from: sometimes(fc.integer({ min: 0, max: 10_000 })),
    to: sometimes(fc.integer({ min: 10_001, max: 100_000 })),
    lanes: sometimes(fc.subarray(['1', '2'], { minLength: 1 })),
    under: sometimes(fc.constantFrom(...NAMES)),
    groupBy: fc.constantFrom<GroupBy>('name', 'name', 'category', 'thread', 'arg:file'),
  }),
});

interface Placed {
  name: string;
  group: string;
  own: number;
  duration: number;
  inScope: boolean;
  /** Outermost first, ending with the call itself. */
  stack: Placed[];
}

function place(threads: Call[][], scope: Scope, threadNames: string[]) {
  const { from = 0, to = Infinity, lanes, under, groupBy = 'name' } = scope;
  const all: Placed[] = [];
  threads.forEach((calls, thread) => {
    let now = 0;
    const visit = ({ name, own, category, argument = '(no file)', callees }: Call, callers: Placed[]) => {
      const start = now;
      const group = { name, category, thread: threadNames[thread], 'arg:file': argument }[groupBy as 'name'];
      const placed: Placed = { name, group, own, duration: 0, inScope: false, stack: [...callers] };
      all.push(placed);
      placed.stack.push(placed);
      const isUnder = under === undefined || placed.stack.some((each) => each.name === under);
      placed.inScope = start >= from && start < to && (lanes?.includes(`${thread + 1}`) ?? true) && isUnder;
      now += own;
      for (const callee of callees) visit(callee, placed.stack);
      placed.duration = now - start;
    };
    for (const root of calls) visit(root, []);
  });
  return all;
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
function percentile(values: number[], percent: number) {
  const sorted = [...values].sort((a, b) => a - b);
  const position = ((sorted.length - 1) * percent) / 100;
  const below = sorted[Math.floor(position)];
  return below + (sorted[Math.ceil(position)] - below) * (position - Math.floor(position));
}
const outermostOf = (calls: Placed[]) =>
  calls.filter(({ stack }) => !stack.slice(0, -1).some((each) => calls.includes(each)));
const add = (sums: Map<string, number>, key: string, value: number) => sums.set(key, (sums.get(key) ?? 0) + value);

function valuesByPath(frames: Frame[]) {
  const path: string[] = [];
  const values = new Map<string, number>();
  for (const { depth, name, value, merged } of frames.slice(1)) {
    path.splice(depth - 1, Infinity, name);
    if (!merged) values.set(path.join('>'), value);
  }
  return values;
}

function forEveryCase(check: (given: Awaited<ReturnType<typeof prepare>>) => void) {
  return fc.assert(
    fc.asyncProperty(cases, async ({ threads, scope }) => check(await prepare(threads, scope))),
    { seed: 6, numRuns: 120 },
  );
}

async function prepare(threads: Call[][], scope: Scope) {
  const run = await loadContent(traceOf(...threads), { argument: scope.groupBy === 'arg:file' ? 'file' : undefined });
  const all = place(
    threads,
    scope,
    run.lanes.map(({ name }) => name),
  );
  const inScope = all.filter((each) => each.inScope);
  const groups = [...new Set(inScope.map(({ group }) => group))];
  const callsOf = (group: string) => inScope.filter((each) => each.group === group);
  return { run, analyst: analystOf(run), scope, all, inScope, groups, callsOf };
}

it('the table', () =>
  forEveryCase(({ run, scope, groups, callsOf }) => {
    const { series, find } = summaryOf(run, { scope });
    expect(series.length).toBe(2 * groups.length);
    for (const group of groups) {
      const durations = callsOf(group).map(({ duration }) => duration);
      expect(find(group, 'duration')).toMatchObject({
        count: durations.length,
        sum: sum(durations),
        total: sum(outermostOf(callsOf(group)).map(({ duration }) => duration)),
        p50: percentile(durations, 50),
        p99: expect.closeTo(percentile(durations, 99), 6),
      });
      expect(find(group, 'self')?.sum).toBe(sum(callsOf(group).map(({ own }) => own)));
    }
  }));

it('the flame graph, both ways up and as JSON', () =>
  forEveryCase(({ analyst, scope, inScope }) => {
    const [down, up] = [new Map<string, number>(), new Map<string, number>()];
    for (const { stack, own } of inScope) {
      const path = stack
        .slice(
          Math.max(
            0,
            stack.findIndex(({ name }) => name === scope.under),
          ),
        )
        .map(({ group }) => group)
        .filter((group, i, all) => scope.groupBy === 'name' || group !== all[i - 1]);
      for (let length = 1; length <= path.length; length++) {
        add(down, path.slice(0, length).join('>'), own);
        add(up, path.slice(-length).reverse().join('>'), own);
      }
    }
    const exported = new Map<string, number>();
    const paths: string[] = [];
    for (const { name, parent, total } of jsonOf(analyst, { view: 'flame', scope }).callTree.paths) {
      paths.push(parent === undefined ? name : `${paths[parent]}>${name}`);
      exported.set(paths.at(-1)!, total);
    }
    expect(exported).toEqual(down);
    if (inScope.length === 0) return;
    for (const [direction, expected] of Object.entries({ topDown: down, bottomUp: up })) {
      const { total, panes } = flameOf(analyst, { scope, choices: { direction } });
      expect(total).toBe(sum(inScope.map(({ own }) => own)));
      const drawn = valuesByPath(panes[0].frames);
      const isWanted = ([path, value]: [string, number]) => drawn.has(path) || value >= total / 1000;
      expect(drawn).toEqual(new Map([...expected].filter(isWanted)));
    }
  }));

it('callers and callees', () =>
  forEveryCase(({ analyst, scope, inScope, groups }) => {
    for (const focus of groups) {
      const expected = { callers: new Map<string, Placed[]>(), callees: new Map<string, Placed[]>() };
      const note = (calls: Map<string, Placed[]>, key: string, each: Placed) =>
        calls.set(key, [...(calls.get(key) ?? []), each]);
      for (const each of inScope) {
        const caller = each.stack.at(-2);
        if (!caller || (scope.groupBy !== 'name' && caller.group === each.group)) continue;
        if (each.group === focus) note(expected.callers, caller.group, each);
        if (caller.group === focus && caller.inScope) note(expected.callees, each.group, each);
      }
      for (const [id, relatives] of Object.entries(expected)) {
        const rows = detailBlock<TableBlock>(analyst, id, { scope, focus })?.rows ?? [];
        const shown = rows.map(
          ({ key, cells }) => [key, cells.slice(1, 4).map((cell) => (cell as { value: number }).value)] as const,
        );
        const durations = (calls: Placed[]) => calls.map(({ duration }) => duration);
        const figures = (calls: Placed[]) => [
          calls.length,
          sum(durations(outermostOf(calls))),
          percentile(durations(calls), 50),
        ];
        expect(new Map(shown)).toEqual(new Map([...relatives].map(([key, calls]) => [key, figures(calls)])));
      }
    }
  }));

it('the explanation', async () => {
  let checked = 0;
  await forEveryCase(({ analyst, scope, all, groups, callsOf }) => {
    for (const focus of scope.groupBy === 'thread' ? [] : groups) {
      const calls = outermostOf(callsOf(focus));
      if (calls.length < 20) continue;
      const selfByPath = (top: Placed) => {
        const sums = new Map<string, number>();
        for (const { stack, own } of all.filter((each) => each.stack.includes(top))) {
          const firstSeen = new Map<string, string>();
          let path = '';
          for (const { group } of stack.slice(stack.indexOf(top)))
            firstSeen.set(group, (path = firstSeen.get(group) ?? `${path}>${group}`));
          add(sums, path, own);
        }
        return sums;
      };
      const [p50, p99] = [50, 99].map((percent) =>
        percentile(
          calls.map(({ duration }) => duration),
          percent,
        ),
      );
      const typical = calls.filter(({ duration }) => duration <= p50).map(selfByPath);
      const expected = new Map<string, number>();
      for (const slow of calls.filter(({ duration }) => duration >= p99 && duration > p50)) {
        const excesses = [...selfByPath(slow)].map(([path, self]) => ({
          path,
          excess:
            self -
            percentile(
              typical.map((sums) => sums.get(path) ?? 0),
              50,
            ),
        }));
        add(expected, excesses.sort((a, b) => b.excess - a.excess)[0].path, 1);
      }
      const { causes } = explained(analyst, focus, { scope }) as { causes: { path: string[]; calls: number }[] };
      expect(new Map(causes.map(({ path, calls }) => [`>${path.join('>')}`, calls]))).toEqual(expected);
      checked++;
    }
  });
  expect(checked).toBeGreaterThan(50);
});
