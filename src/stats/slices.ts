// Values from one run drift together, so they are not independent. Consecutive slices of the run nearly are.
import { percentiles } from './percentiles';

export const SLICE_COUNT = 5;

/**
 * Cuts five or more values, in the order of `at`, at floor(i × n / 5). It selects the cuts and never sorts; values
 * with equal times stay in one slice. The slices may share memory with `values`.
 */
export function timeSlices(values: Float64Array, at: Float64Array): Float64Array[] {
  const count = values.length;
  const starts = Array.from({ length: SLICE_COUNT + 1 }, (_, i) => Math.floor((i * count) / SLICE_COUNT));
  const cut = (all: Float64Array, edges: ArrayLike<number>): Float64Array[] =>
    Array.from({ length: SLICE_COUNT }, (_, i) => all.subarray(edges[i], edges[i + 1]));
  if (isAscending(at)) return cut(values, starts);

  const halfway = starts.slice(1, -1).map((rank) => (100 * (rank - 0.5)) / (count - 1));
  const [a, b, c, d] = percentiles(at.slice(), halfway);
  const sliceOf = new Uint8Array(count);
  const edges = new Uint32Array(SLICE_COUNT + 1);
  for (let i = 0; i < count; i++) {
    const time = at[i];
    edges[(sliceOf[i] = +(time >= a) + +(time >= b) + +(time >= c) + +(time >= d)) + 1]++;
  }
  // Times that are mostly equal give no order, so the order of the input has to do.
  if (edges.includes(0, 1)) return cut(values, starts);
  for (let i = 0; i < SLICE_COUNT; i++) edges[i + 1] += edges[i];
  const next = edges.slice();
  const grouped = new Float64Array(count);
  for (let i = 0; i < count; i++) grouped[next[sliceOf[i]]++] = values[i];
  return cut(grouped, edges);
}

function isAscending(at: Float64Array): boolean {
  for (let i = 1; i < at.length; i++) if (at[i] < at[i - 1]) return false;
  return true;
}

/** 1 when all of `second` lie strictly above all of `first`, −1 when below, and 0 when the two overlap. */
export function separation(first: Iterable<number>, second: Iterable<number>): number {
  const [[firstLow, firstHigh], [secondLow, secondHigh]] = [rangeOf(first), rangeOf(second)];
  return secondLow > firstHigh ? 1 : secondHigh < firstLow ? -1 : 0;
}

function rangeOf(values: Iterable<number>): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return [low, high];
}
