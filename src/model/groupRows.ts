export interface RowGroups {
  /** The rows of group `g` are order[starts[g]..starts[g + 1]), ascending. */
  order: Uint32Array;
  starts: Uint32Array;
}

/** A counting sort of the `picked` rows by their entry in `keys`, or by what `groupOfKey` makes of that entry. */
export function groupRows(
  keys: Uint32Array,
  groupCount: number,
  groupOfKey: Uint32Array = new Uint32Array(groupCount).map((_, key) => key),
  picked?: Uint8Array,
): RowGroups {
  const starts = new Uint32Array(groupCount + 1);
  tally(keys, groupOfKey, picked, starts);
  for (let group = 0; group < groupCount; group++) starts[group + 1] += starts[group];
  const order = new Uint32Array(starts[groupCount]);
  scatter(keys, groupOfKey, picked, starts.slice(), order);
  return { starts, order };
}

// A long loop is compiled while it runs, and any code after it would undo that: so each has a function of its own.
function tally(keys: Uint32Array, groupOfKey: Uint32Array, picked: Uint8Array | undefined, counts: Uint32Array): void {
  for (let row = 0; row < keys.length; row++) {
    if (picked === undefined || picked[row] === 1) counts[groupOfKey[keys[row]] + 1]++;
  }
}

function scatter(
  keys: Uint32Array,
  groupOfKey: Uint32Array,
  picked: Uint8Array | undefined,
  next: Uint32Array,
  order: Uint32Array,
): void {
  for (let row = 0; row < keys.length; row++) {
    if (picked === undefined || picked[row] === 1) order[next[groupOfKey[keys[row]]]++] = row;
  }
}
