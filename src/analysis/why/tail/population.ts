// Which calls of a function an explanation is about, and which of those are slow or typical.

import type { Series } from '../../select/series';
import { endsOf, type NestedPart, nestedParts, outermost, rowCount, rowsWhere } from '../tree/callRows';

export const FEWEST_CALLS = 20;
/** The typical ones among this many calls give medians as good as those of millions, and in an instant. */
const MOST_CALLS_PROBED = 40_000;
/** Walking calls that hold each other visits rows many times; this bounds the visits. */
const MOST_NESTED_VISITS = 10_000_000;
export const SLOWEST_LISTED = 5;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export interface Call {
  part: NestedPart;
  row: number;
}

export interface Population {
  /** The function's durations. */
  series: Series;
  parts: NestedPart[];
  calls: number;
  /** Calls made by the function itself are part of their outermost call, so the figures differ from the table's. */
  outermostOnly: boolean;
  /** It has too few outermost calls, so those inside them count too. */
  nested: boolean;
  p50: number;
  p99: number;
}

export interface Refusal {
  refusal: 'noTree' | 'fewCalls';
  calls: number;
}

export function populationOf(series: Series): Population | Refusal {
  const given = nestedParts(series);
  const { count, sum, total, min } = series.figures(['count', 'sum', 'total', 'min']);
  // The figures tell when no call is unfinished or inside another, which saves two passes over the calls.
  const isPlain = count === rowCount(series.parts) && sum === total && min !== 0;
  const ended = isPlain
    ? given
    : given.map((part) => ({ ...part, rows: rowsWhere(part.rows, (row) => !Number.isNaN(part.values[row])) }));
  const all = rowCount(ended);
  if (ended.length === 0 || series.subject.kind === 'summary') return { refusal: 'noTree', calls: all };

  // An inner call is shorter than its outer one for no other reason than being inside it, so it is no peer of it.
  const outer = isPlain ? ended : ended.map(outermost);
  const parts = rowCount(outer) < FEWEST_CALLS && visitsOf(ended) <= MOST_NESTED_VISITS ? ended : outer;
  const calls = rowCount(parts);
  if (calls < FEWEST_CALLS) return { refusal: 'fewCalls', calls };
  const measured =
    calls === series.stat('count')
      ? series
      : series.withParts(parts.map(({ source, rows, values }) => ({ source, rows, values })));
  const { p50 = 0, p99 = 0 } = measured.figures(['p50', 'p99']);
  return { series, parts, calls, outermostOnly: calls < all, nested: calls > rowCount(outer), p50, p99 };
}

function visitsOf(parts: NestedPart[]): number {
  return parts.reduce((visits, { depth, rows }) => {
    const ends = endsOf(depth);
    return rows.reduce((sum, row) => sum + ends[row] - row, visits);
  }, 0);
}

/** Slow calls are at or above p99, and typical ones at or below p50. A call that is both is typical. */
export function slowAndTypical({ parts, calls, p50, p99 }: Population): {
  slow: Call[];
  typical: Call[];
  typicalCalls: number;
} {
  const slow: Call[] = [];
  let typicalCalls = 0;
  for (const part of parts) {
    const { rows, values } = part;
    for (let i = 0; i < rows.length; i++) {
      const duration = values[rows[i]];
      typicalCalls += +(duration <= p50);
      if (duration >= p99 && duration > p50) slow.push({ part, row: rows[i] });
    }
  }
  // One call from each equal stretch, at a place in it that never falls in step with a periodic workload.
  const stretch = Math.max(1, calls / MOST_CALLS_PROBED);
  const typical: Call[] = [];
  let [probes, position, passed] = [0, 0, 0];
  for (const part of parts) {
    while (position < passed + part.rows.length) {
      const row = part.rows[position - passed];
      if (part.values[row] <= p50) typical.push({ part, row });
      probes++;
      position = Math.max(position + 1, Math.floor((probes + ((probes * GOLDEN_RATIO) % 1)) * stretch));
    }
    passed += part.rows.length;
  }
  return { slow, typical, typicalCalls };
}

export function durationOf({ part, row }: Call): number {
  return part.values[row];
}

/** The longest call that takes no longer than `limit`. */
export function longestUpTo(parts: NestedPart[], limit: number): Call | undefined {
  let found: Call | undefined;
  let longest = -1;
  for (const part of parts) {
    const { rows, values } = part;
    for (let i = 0; i < rows.length && longest < limit; i++) {
      const duration = values[rows[i]];
      if (duration <= longest || !(duration <= limit)) continue;
      longest = duration;
      found = { part, row: rows[i] };
    }
  }
  return found;
}

/** Longest first. */
export function slowestCalls(parts: NestedPart[], count = SLOWEST_LISTED): Call[] {
  const slowest: Call[] = [];
  let floor = -1;
  for (const part of parts) {
    const { rows, values } = part;
    for (let i = 0; i < rows.length; i++) {
      const duration = values[rows[i]];
      if (!(duration > floor)) continue;
      const place = slowest.findIndex((call) => durationOf(call) < duration);
      slowest.splice(place < 0 ? slowest.length : place, 0, { part, row: rows[i] });
      if (slowest.length > count) slowest.pop();
      if (slowest.length === count) floor = durationOf(slowest[count - 1]);
    }
  }
  return slowest;
}
