// The values that would stand at some places, in any order, if all were sorted. Both ways reorder the values.

const INSERTION_SORT_LENGTH = 16;
const FEWEST_COUNTED = 4096;
const MOST_COUNTERS = 65_536;
const PROBES = 32;

export function selectedRanks(values: Float64Array, ranks: number[]): number[] {
  const last = values.length - 1;
  if (last < INSERTION_SORT_LENGTH) insertionSort(values, 0, last);
  else {
    const ascending = ranks.some((rank, i) => i > 0 && rank < ranks[i - 1]) ? [...ranks].sort((a, b) => a - b) : ranks;
    select(values, 0, last, ascending, 0, ranks.length, 2 * Math.ceil(Math.log2(last)) + 8);
  }
  return ranks.map((rank) => values[rank]);
}

/**
 * A function with very many calls has short ones, so most of its durations are small whole numbers. Those are counted
 * in one pass, and only the few large ones selected. Undefined for values of any other sort.
 */
export function countedRanks(values: Float64Array, ranks: number[]): number[] | undefined {
  if (values.length < FEWEST_COUNTED) return undefined;
  const limit = Math.min(MOST_COUNTERS, values.length);
  let small = 0;
  for (let i = 0; i < PROBES; i++) small += +(values[Math.floor((i * values.length) / PROBES)] < limit);
  if (small < PROBES / 2) return undefined;
  const upTo = new Uint32Array(limit);
  const large = countSmall(values, upTo);
  if (large < 0) return undefined;
  for (let value = 1; value < limit; value++) upTo[value] += upTo[value - 1];
  const counted = values.length - large;
  const beyond = ranks.filter((rank) => rank >= counted).map((rank) => rank - counted);
  const selected = beyond.length > 0 ? selectedRanks(values.subarray(0, large), beyond) : [];
  let next = 0;
  return ranks.map((rank) => (rank < counted ? firstAbove(upTo, rank) : selected[next++]));
}

/** Moves the values that have no counter to the front and returns their number; −1 at a fraction or a negative. */
function countSmall(values: Float64Array, counts: Uint32Array): number {
  let large = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value >= counts.length) {
      values[i] = values[large];
      values[large++] = value;
    } else if (value >>> 0 === value) counts[value >>> 0]++;
    else return -1;
  }
  return large;
}

function firstAbove(ascending: Uint32Array, bound: number): number {
  let low = 0;
  for (let high = ascending.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (ascending[middle] > bound) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * Quickselect for several ranks at once: puts the right value at each of ranks[first..end), all within low..high.
 * When pivots keep falling badly it sorts what is left, so that no input takes quadratic time.
 */
function select(
  values: Float64Array,
  low: number,
  high: number,
  ranks: number[],
  first: number,
  end: number,
  rounds: number,
): void {
  while (first < end) {
    if (high - low < INSERTION_SORT_LENGTH) return insertionSort(values, low, high);
    if (rounds-- <= 0) return void values.subarray(low, high + 1).sort();
    const quarter = (high - low) >> 2;
    const pivot = middleOf(values[low + quarter], values[low + 2 * quarter], values[high - quarter]);
    let split = moveSmallerFirst(values, low, high, pivot);
    const pivotIsLeast = split === low;
    // Real durations repeat heavily, so step over every copy of the least value at once.
    if (pivotIsLeast) split = moveEqualFirst(values, low, high, pivot);
    let above = first;
    while (above < end && ranks[above] < split) above++;
    if (!pivotIsLeast) select(values, low, split - 1, ranks, first, above, rounds);
    low = split;
    first = above;
  }
}

function middleOf(a: number, b: number, c: number): number {
  return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
}

// Neither partition has a branch that depends on the data, which makes them faster than Hoare's.
function moveSmallerFirst(values: Float64Array, low: number, high: number, pivot: number): number {
  let split = low;
  for (let i = low; i <= high; i++) {
    const value = values[i];
    values[i] = values[split];
    values[split] = value;
    split = (split + +(value < pivot)) | 0;
  }
  return split;
}

function moveEqualFirst(values: Float64Array, low: number, high: number, least: number): number {
  let split = low;
  for (let i = low; i <= high; i++) {
    const value = values[i];
    values[i] = values[split];
    values[split] = value;
    split = (split + +(value <= least)) | 0;
  }
  return split;
}

function insertionSort(values: Float64Array, low: number, high: number): void {
  for (let i = low + 1; i <= high; i++) {
    const value = values[i];
    let slot = i;
    for (; slot > low && values[slot - 1] > value; slot--) values[slot] = values[slot - 1];
    values[slot] = value;
  }
}
