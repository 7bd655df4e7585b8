// Sums that count recursion once, per subject of the selection.
import type { Stacks } from '../../model';
import type { ScopedDataset } from './series';

/** For each subject, the sum of `durations` over its calls in scope that are not inside another such call. */
export function callTotals(
  { dataset, picked, subjectIds }: ScopedDataset,
  depth: Uint32Array,
  durations: Float64Array,
  subjectCount: number,
): Float64Array {
  const { subject } = dataset;
  const totals = new Float64Array(subjectCount);
  // A subject's counted call is still open if it is still the row on the path at its depth.
  const countedRow = new Int32Array(subjectCount).fill(-1);
  const countedDepth = new Uint32Array(subjectCount);
  const path = new Int32Array(subject.length);
  for (let row = 0; row < subject.length; row++) {
    const level = depth[row];
    path[level] = row;
    const duration = durations[row];
    if (duration !== duration || (picked !== undefined && picked[row] === 0)) continue;
    const id = subjectIds[subject[row]];
    // With `&&` the processor would guess wrongly at nearly every row.
    if (+(countedDepth[id] < level) & +(path[countedDepth[id]] === countedRow[id])) continue;
    totals[id] += duration;
    countedRow[id] = row;
    countedDepth[id] = level;
  }
  return totals;
}

/** For each subject, the weight of the samples in scope with it as the leaf, and with it anywhere on the stack. */
export function sampleTotals(
  { picked, subjectIds }: ScopedDataset,
  { parent, subject, ofRow }: Stacks,
  weights: Float64Array,
  subjectCount: number,
): { self: Float64Array; total: Float64Array } {
  const self = new Float64Array(subjectCount);
  const total = new Float64Array(subjectCount);
  const beneath = new Float64Array(parent.length);
  for (let row = 0; row < ofRow.length; row++) if (!picked || picked[row]) beneath[ofRow[row]] += weights[row] || 0;
  for (let node = 0; node < parent.length; node++) self[subjectIds[subject[node]]] += beneath[node];

  const sizes = new Uint32Array(parent.length).fill(1);
  for (let node = parent.length - 1; node >= 0; node--) {
    if (parent[node] < 0) continue;
    beneath[parent[node]] += beneath[node];
    sizes[parent[node]] += sizes[node];
  }
  // In depth-first order a node's descendants are the `size - 1` nodes after it.
  const countedUntil = new Uint32Array(subjectCount);
  depthFirstOrder(parent, sizes).forEach((node, position) => {
    const id = subjectIds[subject[node]];
    if (position < countedUntil[id]) return;
    total[id] += beneath[node];
    countedUntil[id] = position + sizes[node];
  });
  return { self, total };
}

function depthFirstOrder(parent: Int32Array, sizes: Uint32Array): Uint32Array {
  const order = new Uint32Array(parent.length);
  // Entry 0 is for the roots; entry node + 1 is where that node's next child goes.
  const nextFree = new Uint32Array(parent.length + 1);
  for (let node = 0; node < parent.length; node++) {
    const position = nextFree[parent[node] + 1];
    order[position] = node;
    nextFree[parent[node] + 1] += sizes[node];
    nextFree[node + 1] = position + 1;
  }
  return order;
}
