import type { CallRows } from './callRows';
import { sortByStart } from './rowOrder';

/**
 * Puts the rows of one lane in depth-first order, and sets their depth and self time from their times alone.
 * Intervals are half-open. A call that overlaps another without nesting in it stands alone after the tree, with no
 * caller and no callee. Returns how many did.
 */
export function nestByTime(order: Uint32Array, rows: CallRows): number {
  sortByStart(order, rows.at, rows.duration);
  const overlapping = new Uint32Array(order.length);
  const kept = nest(order, rows, overlapping);
  order.set(overlapping.subarray(0, order.length - kept), kept);
  return order.length - kept;
}

/** Leaves the rows that nest at the front of `order`, and returns their number. */
function nest(order: Uint32Array, rows: CallRows, overlapping: Uint32Array): number {
  const { at, duration, depth, self, to: loadedUntil } = rows;
  // For each open call: its end, and the row that pays for its callees: itself or, if it never ended, its caller.
  const ends = new Float64Array(order.length + 1);
  const payers = new Int32Array(order.length + 1);
  ends[0] = Infinity;
  payers[0] = -1;
  let level = 0;
  let kept = 0;
  for (let next = 0; next < order.length; next++) {
    const row = order[next];
    const length = duration[row];
    const end = at[row] + length;
    while (ends[level] <= at[row]) level--;
    // Callees that start past the loaded range are unknown, and so is the self time.
    self[row] = end > loadedUntil ? NaN : length;
    if (end > ends[level]) {
      depth[row] = 0;
      overlapping[next - kept] = row;
      continue;
    }
    order[kept++] = row;
    depth[row] = level;
    const payer = payers[level];
    const ended = length === length;
    if (ended && payer >= 0) self[payer] -= length;
    ends[level + 1] = ended ? end : ends[level];
    payers[++level] = ended ? row : payer;
  }
  return kept;
}
