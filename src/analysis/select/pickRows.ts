// The first step of the scope: which rows count.
import type { Dataset, Run, Stacks } from '../../model';
import type { Scope } from '../../protocol';
import { laneMatches } from './lanes';

export interface Picked {
  dataset: Dataset;
  picked?: Uint8Array;
  /** The parts of the scope that this data cannot honour, in words. */
  ignored: string[];
}

export function pickRows(run: Run, original: Dataset, { from, to, lanes, under }: Scope): Picked {
  let dataset = original;
  let picked: Uint8Array | undefined;
  const ignored: string[] = [];
  const mask = (): Uint8Array => (picked ??= new Uint8Array(dataset.subject.length).fill(1));

  if (from !== undefined || to !== undefined) {
    if (dataset.at) keepStartsWithin(mask(), dataset.at, from ?? -Infinity, to ?? Infinity);
    else ignored.push('the time range');
  }
  if (lanes?.length) {
    const wanted = Uint8Array.from(run.lanes, (lane) => +lanes.some((name) => laneMatches(lane, name)));
    if (dataset.lane) keepMarked(mask(), dataset.lane, wanted);
    else ignored.push('the choice of threads');
  }
  if (under !== undefined) {
    const isRoot = Uint8Array.from(run.subjects, ({ name }) => +(name === under));
    if (dataset.depth) keepCallsUnder(mask(), dataset.subject, dataset.depth, isRoot);
    else if (dataset.stacks) {
      const { stacks, inside } = rerooted(dataset.stacks, isRoot);
      keepMarked(mask(), stacks.ofRow, inside);
      dataset = { ...dataset, stacks };
    } else if (dataset.grain === 'call' && dataset.reported.length === 0) keepMarked(mask(), dataset.subject, isRoot);
    else ignored.push(`"under ${under}"`);
  }
  const isTree = dataset.grain === 'call' || dataset.grain === 'sample';
  return picked && !isTree ? { dataset: takeRows(dataset, picked), ignored } : { dataset, picked, ignored };
}

function keepStartsWithin(picked: Uint8Array, at: Float64Array, from: number, to: number): void {
  for (let row = 0; row < picked.length; row++) picked[row] &= +(at[row] >= from) & +(at[row] < to);
}

function keepMarked(picked: Uint8Array, ids: Uint32Array, marked: Uint8Array): void {
  for (let row = 0; row < picked.length; row++) picked[row] &= marked[ids[row]];
}

function keepCallsUnder(picked: Uint8Array, subject: Uint32Array, depth: Uint32Array, isRoot: Uint8Array): void {
  let rootDepth = Infinity;
  for (let row = 0; row < picked.length; row++) {
    if (depth[row] > rootDepth) continue;
    rootDepth = isRoot[subject[row]] ? depth[row] : Infinity;
    picked[row] &= isRoot[subject[row]];
  }
}

/** Cuts the outermost nodes of the root function loose from their callers. */
function rerooted(stacks: Stacks, isRoot: Uint8Array): { stacks: Stacks; inside: Uint8Array } {
  const parent = stacks.parent.slice();
  const inside = new Uint8Array(parent.length);
  for (let node = 0; node < parent.length; node++) {
    if (parent[node] >= 0 && inside[parent[node]]) inside[node] = 1;
    else if (isRoot[stacks.subject[node]]) [inside[node], parent[node]] = [1, -1];
  }
  return { stacks: { ...stacks, parent }, inside };
}

/** A copy of a dataset without a tree that has only the picked rows. */
export function takeRows(dataset: Dataset, picked: Uint8Array): Dataset {
  const count = picked.reduce((sum, flag) => sum + flag, 0);
  const take = <T extends Uint8Array | Uint32Array | Float64Array>(column: T): T => {
    const copy = new (column.constructor as new (length: number) => T)(count);
    for (let row = 0, next = 0; row < picked.length; row++) if (picked[row]) copy[next++] = column[row];
    return copy;
  };
  const { subject, lane, at, tick, elapsed, sumOnly, measures } = dataset;
  return {
    ...dataset,
    subject: take(subject),
    lane: lane && take(lane),
    at: at && take(at),
    tick: tick && take(tick),
    elapsed: elapsed && take(elapsed),
    sumOnly: sumOnly && take(sumOnly),
    measures: measures.map((measure) => ({ ...measure, values: take(measure.values) })),
  };
}
