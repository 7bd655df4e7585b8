// Stable orderings of rows, as lists of row numbers. Array.sort with a comparator takes several times as long.

const RUN_LENGTH = 16;

/**
 * Sorts rows by `start`, and at a tie the greater `length` first, where NaN is the greatest. A merge sort that moves
 * only what is out of place, so the nearly sorted order in which tracers write takes linear time.
 */
export function sortByStart(order: Uint32Array, start: Float64Array, length?: Float64Array): void {
  const count = order.length;
  sortRuns(order, start, length);
  if (count <= RUN_LENGTH) return;
  const spare = new Uint32Array(count);
  for (let width = RUN_LENGTH; width < count; width *= 2) {
    for (let from = 0; from + width < count; from += 2 * width) {
      merge(order, from, from + width, Math.min(from + 2 * width, count), spare, start, length);
    }
  }
}

function sortRuns(order: Uint32Array, start: Float64Array, length: Float64Array | undefined): void {
  for (let next = 1; next < order.length; next++) {
    const row = order[next];
    let to = next;
    for (; to % RUN_LENGTH !== 0 && precedes(row, order[to - 1], start, length); to--) order[to] = order[to - 1];
    order[to] = row;
  }
}

function precedes(a: number, b: number, start: Float64Array, length: Float64Array | undefined): boolean {
  if (start[a] !== start[b]) return start[a] < start[b];
  return length !== undefined && length[b] === length[b] && !(length[a] <= length[b]);
}

function merge(
  order: Uint32Array,
  from: number,
  middle: number,
  to: number,
  spare: Uint32Array,
  start: Float64Array,
  length: Float64Array | undefined,
): void {
  let write = middle;
  while (write > from && precedes(order[middle], order[write - 1], start, length)) write--;
  const moved = middle - write;
  for (let i = 0; i < moved; i++) spare[i] = order[write + i];
  for (let left = 0, right = middle; left < moved; write++) {
    order[write] = right < to && precedes(order[right], spare[left], start, length) ? order[right++] : spare[left++];
  }
}

/** Fills `into` with the entries of `column` in the given order. */
export function reordered<T extends Uint32Array | Float64Array>(column: T, order: Uint32Array, into: T): T {
  for (let i = 0; i < order.length; i++) into[i] = column[order[i]];
  return into;
}
