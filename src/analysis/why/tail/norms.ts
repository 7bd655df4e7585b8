// What a function's typical calls do on each of some call paths. A call without the path counts as 0.
import { percentiles } from '../../../stats/percentiles';
import { type NestedPart, rowCount } from '../tree/callRows';
import type { CallWalker } from './callWalker';

/** By node. */
export interface Norms {
  /** Medians: of the self time, and of how often it runs. */
  self: Float64Array;
  runs: Float64Array;
  /** The share of the calls that reach it. */
  presence: Float64Array;
}

/** One entry for each path that each call reached. */
interface Visits {
  count: number;
  node: Uint32Array;
  runs: Uint32Array;
  self: Float64Array;
}

/** For the paths that the walker knows; it learns no others. */
export function normsOf(walker: CallWalker, typical: NestedPart[], mostVisits: number): Norms {
  const { size } = walker.paths;
  const calls = rowCount(typical);
  const presentIn = new Uint32Array(size);
  const visits = visitsOf(walker, typical, Math.min(mostVisits, calls * size), presentIn);
  // Only a path that half of the calls take can have a median above 0.
  const common = Array.from(presentIn.keys()).filter((node) => 2 * presentIn[node] >= calls);
  const columns = new Float64Array(common.length * calls);
  const medians = (amounts: Float64Array | Uint32Array): Float64Array => {
    const next = new Int32Array(size).fill(-1);
    common.forEach((node, column) => (next[node] = column * calls));
    columns.fill(0);
    scatter(visits, amounts, next, columns);
    const byNode = new Float64Array(size);
    common.forEach((node, i) => ([byNode[node]] = percentiles(columns.subarray(i * calls, (i + 1) * calls), [50])));
    return byNode;
  };
  const presence = new Float64Array(presentIn).map((count) => count / calls);
  return { self: medians(visits.self), runs: medians(visits.runs), presence };
}

function visitsOf(walker: CallWalker, typical: NestedPart[], room: number, presentIn: Uint32Array): Visits {
  const { paths, reached } = walker;
  // Only the pages that are filled take memory.
  const [node, runs, self] = [new Uint32Array(room), new Uint32Array(room), new Float64Array(room)];
  let count = 0;
  for (const part of typical) {
    for (let call = 0; call < part.rows.length; call++) {
      const pathCount = walker.walk(part, part.rows[call], false);
      for (let i = 0; i < pathCount; i++, count++) {
        presentIn[(node[count] = reached[i])]++;
        runs[count] = paths.calls[reached[i]];
        self[count] = paths.self[reached[i]];
      }
    }
  }
  return { count, node, runs, self };
}

function scatter({ count, node }: Visits, amounts: ArrayLike<number>, next: Int32Array, into: Float64Array): void {
  for (let i = 0; i < count; i++) if (next[node[i]] >= 0) into[next[node[i]]++] = amounts[i];
}
