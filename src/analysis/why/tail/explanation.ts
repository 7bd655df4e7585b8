// Why a function's slowest calls are slow. Each call at or above p99 goes to the call path whose self time exceeds its
// median in typical calls by the most, and paths rank by their number of calls. Ranking by time instead would blame
// whichever function a few long pre-emptions happened to land in.
import { LRUCache } from 'lru-cache';
import type { Subject } from '../../../model';
import { median } from '../../../stats/percentiles';
import type { Series } from '../../select/series';
import type { ViewContext } from '../../view';
import { rowCount } from '../tree/callRows';
import { type PathTree, ROOT } from '../tree/pathTree';
import { CallWalker } from './callWalker';
import { normsOf } from './norms';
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
  slowest: Call[];
  /** Most calls first. */
  causes: Cause[];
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
  const subject = population.series.subjectId;
  const { slow, typical } = slowAndTypical(population);
  const walker = new CallWalker(context, subject);
  // Only the paths of slow calls can be blamed, and they are few beside those of all typical calls.
  for (const part of slow) for (const row of part.rows) walker.walk(part, row, true);
  const slowCalls = rowCount(slow);
  const norms = normsOf(walker, slowCalls > 0 ? typical : [], population.mostVisits);
  const blamed = new Map<number, Blamed[]>();
  for (const part of slow) {
    for (const row of part.rows) {
      const pathCount = walker.walk(part, row, true);
      const { self, calls } = walker.paths;
      let worst = ROOT;
      let excess = -Infinity;
      for (let i = 0; i < pathCount; i++) {
        const node = walker.reached[i];
        if (self[node] - norms.self[node] <= excess) continue;
        worst = node;
        excess = self[node] - norms.self[node];
      }
      const entry = { call: { part, row }, excess, runs: calls[worst], waitedIn: walker.waitedIn.get(worst)?.node };
      if (!blamed.get(worst)?.push(entry)) blamed.set(worst, [entry]);
    }
  }
  const causes = Array.from(blamed, ([node, calls]): Cause => {
    calls.sort((a, b) => a.excess - b.excess);
    return {
      path: () => [subject, ...pathOf(walker.paths, node, calls)].map((id) => subjects[id]),
      calls: calls.length,
      excess: median(calls.map(({ excess }) => excess)),
      presence: norms.presence[node],
      runs: { slow: median(calls.map(({ runs }) => runs)), typical: norms.runs[node] },
      example: calls[calls.length >> 1].call,
      accountsFor: ({ part, row }) => calls.some(({ call }) => call.row === row && call.part.source === part.source),
    };
  });
  causes.sort((a, b) => b.calls - a.calls || b.excess - a.excess);
  const slowest = slowestCalls(slowCalls >= SLOWEST_LISTED ? slow : population.parts);
  return { ...population, slowest, slowCalls, typicalCalls: rowCount(typical), causes };
}

function pathOf(paths: PathTree, node: number, calls: Blamed[]): number[] {
  const waits = calls.flatMap(({ waitedIn }) => waitedIn ?? []);
  if (waits.length === 0) return paths.pathTo(node);
  return [...paths.pathTo(waits.reduce((a, b) => paths.commonAncestor(a, b))), paths.subject[node]];
}
