/** `linear` interpolates at (n − 1)p, as numpy does by default; `weibull` at (n + 1)p − 1, as ResultDatabase does. */
export type PercentileMethod = 'linear' | 'weibull';

const INSERTION_SORT_LENGTH = 16;

/** Exact percentiles (0 to 100, in any order) of one or more values. Reorders `values`, which must hold no NaN. */
export function percentiles(
  values: Float64Array,
  wanted: readonly number[],
  method: PercentileMethod = 'linear',
): number[] {
  const last = values.length - 1;
  if (last < INSERTION_SORT_LENGTH) insertionSort(values, 0, last);
  else {
    const ranks: number[] = [];
    for (const percent of wanted) {
      const position = positionOf(percent, last, method);
      ranks.push(Math.floor(position), Math.ceil(position));
    }
    if (ranks.some((rank, i) => i > 0 && rank < ranks[i - 1])) ranks.sort((a, b) => a - b);
    select(values, 0, last, ranks, 0, ranks.length, 2 * Math.ceil(Math.log2(last)) + 8);
  }
  const found: number[] = [];
  for (const percent of wanted) {
    const position = positionOf(percent, last, method);
    const below = values[Math.floor(position)];
    found.push(below + (values[Math.ceil(position)] - below) * (position - Math.floor(position)));
  }
  return found;
}

function positionOf(percent: number, last: number, method: PercentileMethod): number {
  const position = method === 'linear' ? (last * percent) / 100 : ((last + 2) * percent) / 100 - 1;
  return Math.min(Math.max(position, 0), last);
}

/** The median of one or more values, which it leaves as they are. */
export function median(values: ArrayLike<number>): number {
  return percentiles(new Float64Array(values), [50])[0];
}

/** How many values a percentile needs before at least one of them lies beyond it. */
export function valuesNeededFor(percent: number): number {
  const tail = Math.min(percent, 100 - percent);
  return tail === 0 || tail === 50 ? 1 : Math.round(100 / tail);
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
