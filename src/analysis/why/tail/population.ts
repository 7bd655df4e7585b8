// Which calls of a function an explanation is about, and which of those are slow or typical.

import type { Series } from '../../select/series';
import {
  endedParts,
  mayRecurse,
  type NestedPart,
  outermost,
  rowCount,
  rowsBeneath,
  seriesOfCalls,
} from '../tree/callRows';

export const FEWEST_CALLS = 20;
/** Walking calls that hold each other visits rows many times; this bounds the visits. */
const MOST_NESTED_VISITS = 10_000_000;
export const SLOWEST_LISTED = 5;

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
  /** No fewer than the rows that walking all of the calls visits. */
  mostVisits: number;
  p50: number;
  p99: number;
}

export interface Refusal {
  refusal: 'noTree' | 'fewCalls';
  calls: number;
}

export function populationOf(series: Series): Population | Refusal {
  const ended = endedParts(series);
  const all = rowCount(ended);
  if (ended.length === 0 || series.subject.kind === 'summary') return { refusal: 'noTree', calls: all };

  // An inner call is shorter than its outer one for no other reason than being inside it, so it is no peer of it.
  const outer = mayRecurse(series) ? ended.map(outermost) : ended;
  const parts = rowCount(outer) < Math.min(all, FEWEST_CALLS) && visitsOf(ended) <= MOST_NESTED_VISITS ? ended : outer;
  const calls = rowCount(parts);
  if (calls < FEWEST_CALLS) return { refusal: 'fewCalls', calls };
  const { p50 = 0, p99 = 0 } = seriesOfCalls(series, parts).figures(['p50', 'p99']);
  const nested = calls > rowCount(outer);
  const mostVisits = nested ? visitsOf(parts) : parts.reduce((rows, { depth }) => rows + depth.length, 0);
  return { series, parts, calls, outermostOnly: calls < all, nested, mostVisits, p50, p99 };
}

function visitsOf(parts: NestedPart[]): number {
  return parts.reduce((visits, part) => visits + rowsBeneath(part), 0);
}

/** Slow calls are at or above p99, and typical ones at or below p50. A call that is both is typical. */
export function slowAndTypical({ series, parts, p50, p99 }: Population): { slow: NestedPart[]; typical: NestedPart[] } {
  const all = seriesOfCalls(series, parts).borrowValues();
  const [slow, typical]: NestedPart[][] = [[], []];
  let end = 0;
  for (const part of parts) {
    const durations = all.subarray(end, (end += part.rows.length));
    slow.push({ ...part, rows: rowsLasting(part.rows, durations, p99 > p50 ? p99 : nextAbove(p50), Infinity) });
    typical.push({ ...part, rows: rowsLasting(part.rows, durations, -Infinity, p50) });
  }
  return { slow, typical };
}

function rowsLasting(rows: Uint32Array, durations: Float64Array, least: number, most: number): Uint32Array {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    kept[count] = rows[i];
    count += +(durations[i] >= least) & +(durations[i] <= most);
  }
  return kept.subarray(0, count);
}

function nextAbove(duration: number): number {
  return duration * (1 + Number.EPSILON) || Number.MIN_VALUE;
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
