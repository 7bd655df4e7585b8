// Why a function's slowest calls are slow. Each call at or above p99 goes to the call path whose self time exceeds its
// median in typical calls by the most, and paths rank by their number of calls. Ranking by time instead would blame
// whichever function a few long pre-emptions happened to land in.
import { LRUCache } from 'lru-cache';
import type { Subject } from '../../../model';
import { median } from '../../../stats/percentiles';
import type { Series } from '../../select/series';
import type { ViewContext } from '../../view';
import { type PathTree, ROOT } from '../tree/pathTree';
import { CallWalker } from './callWalker';
import {
  type Call,
  type Population,
  populationOf,
  type Refusal,
  slowAndTypical,
  SLOWEST_LISTED,
  slowestCalls,
} from './population';

const EXPLANATIONS_KEPT = 8;

export interface Cause {
  /**
   * From the explained function down to the one whose own code took the time. Time off the CPU follows the part of the
   * path that all of its calls share.
   */
  path(): Subject[];
  /** The slow calls that it accounts for. */
  calls: number;
  /** The median, over those calls, of its self time beyond that in a typical call. */
  excess: number;
  /** The share of the typical calls that reach it at all. */
  presence: number;
  /** The median number of times that it runs, in its slow calls and in typical ones. */
  runs: { slow: number; typical: number };
  /** The slow call with the median excess. */
  example: Call;
  accountsFor(call: Call): boolean;
}

export interface Explanation extends Population {
  slowCalls: number;
  typicalCalls: number;
  /** How many of the typical calls gave the medians. */
  typicalCallsUsed: number;
  slowest: Call[];
  /** Most calls first. */
  causes: Cause[];
}

/** What the typical calls do on one path. */
interface Norm {
  self: number;
  runs: number;
  presence: number;
}

interface Blamed {
  call: Call;
  excess: number;
  runs: number;
  waitedIn?: number;
}

export function explain(context: ViewContext, series: Series): Explanation | Refusal {
  const [side] = context.sides;
  const known = side.memo('explanations', () => new LRUCache<string, Explanation>({ max: EXPLANATIONS_KEPT }));
  let explanation = known.get(series.key);
  if (explanation) return explanation;
  const population = populationOf(series);
  if ('refusal' in population) return population;
  known.set(series.key, (explanation = explanationOf(context, population)));
  return explanation;
}

function explanationOf(context: ViewContext, population: Population): Explanation {
  const { subjects } = context.sides[0];
  const subject = subjects.indexOf(population.series.subject);
  const { slow, typical, typicalCalls } = slowAndTypical(population);
  const walker = new CallWalker(context, subject);
  const norms = slow.length > 0 ? normsOf(walker, typical) : [];
  const blamed = new Map<number, Blamed[]>();
  for (const call of slow) {
    walker.walk(call.part, call.row);
    const { self, calls } = walker.paths;
    let [worst, excess] = [ROOT, -Infinity];
    for (const node of walker.reached) {
      const beyond = self[node] - (norms[node]?.self ?? 0);
      if (beyond > excess) [worst, excess] = [node, beyond];
    }
    if (!blamed.has(worst)) blamed.set(worst, []);
    blamed.get(worst)?.push({ call, excess, runs: calls[worst], waitedIn: walker.waitedIn.get(worst)?.node });
  }
  const causes = Array.from(blamed, ([node, calls]): Cause => {
    calls.sort((a, b) => a.excess - b.excess);
    return {
      path: () => [subject, ...pathOf(walker.paths, node, calls)].map((id) => subjects[id]),
      calls: calls.length,
      excess: median(calls.map(({ excess }) => excess)),
      presence: norms[node]?.presence ?? 0,
      runs: { slow: median(calls.map(({ runs }) => runs)), typical: norms[node]?.runs ?? 0 },
      example: calls[calls.length >> 1].call,
      accountsFor: ({ part, row }) => calls.some(({ call }) => call.row === row && call.part.source === part.source),
    };
  });
  causes.sort((a, b) => b.calls - a.calls || b.excess - a.excess);
  const among = population.parts.map((part) => ({
    ...part,
    rows: Uint32Array.from(
      slow.filter((call) => call.part === part),
      ({ row }) => row,
    ),
  }));
  const slowest = slowestCalls(slow.length >= SLOWEST_LISTED ? among : population.parts);
  return { ...population, slowest, slowCalls: slow.length, typicalCalls, typicalCallsUsed: typical.length, causes };
}

function pathOf(paths: PathTree, node: number, calls: Blamed[]): number[] {
  const waits = calls.flatMap(({ waitedIn }) => waitedIn ?? []);
  if (waits.length === 0) return paths.pathTo(node);
  return [...paths.pathTo(waits.reduce((a, b) => paths.commonAncestor(a, b))), paths.subject[node]];
}

/** By node; absent for a path that no typical call takes. */
function normsOf(walker: CallWalker, typical: Call[]): Norm[] {
  const presentIn: number[] = [];
  for (const { part, row } of typical) {
    walker.walk(part, row);
    while (presentIn.length < walker.paths.size) presentIn.push(0);
    for (const node of walker.reached) presentIn[node]++;
  }
  // A call without the path counts as 0, so only a path that half of the calls take can have a median above 0.
  const columnOf = new Int32Array(presentIn.length).fill(-1);
  let columns = 0;
  presentIn.forEach((count, node) => 2 * count >= typical.length && (columnOf[node] = columns++));
  const self = new Float64Array(columns * typical.length);
  const runs = new Uint32Array(self.length);
  typical.forEach(({ part, row }, i) => {
    walker.walk(part, row);
    for (const node of walker.reached) {
      if (columnOf[node] < 0) continue;
      self[columnOf[node] * typical.length + i] = walker.paths.self[node];
      runs[columnOf[node] * typical.length + i] = walker.paths.calls[node];
    }
  });
  const middle = (values: Float64Array | Uint32Array, column: number): number =>
    column < 0 ? 0 : median(values.subarray(column * typical.length, (column + 1) * typical.length));
  return presentIn.map((count, node) => ({
    self: middle(self, columnOf[node]),
    runs: middle(runs, columnOf[node]),
    presence: count / typical.length,
  }));
}
