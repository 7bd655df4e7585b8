// V8's .cpuprofile: a tree of nodes, and the leaf of each sample in time order.
import { SAMPLES, TIME } from '../../model';
import type { FileFormat } from '../shared/format';
import { type Json, readJson } from '../shared/json';
import type { RunBuilder } from '../shared/runBuilder';
import { ROOT, SampleBuilder } from './sampleBuilder';
import { frameSubjects } from './v8Frames';

export const cpuProfile: FileFormat = {
  id: 'cpuprofile',
  title: 'V8 CPU profile',

  // A Chrome trace holds pieces of such profiles inside its events.
  sniff: ({ text }) =>
    /"nodes"\s*:\s*\[/.test(text) && /"callFrame"\s*:/.test(text) && !/"(traceEvents|ph)"\s*:/.test(text) ? 3 : 0,

  async read(input, out) {
    for (const document of await readJson(input, out)) {
      // The inspector protocol wraps it.
      const profile = [document, document.get('profile'), document.get('result', 'profile')].find(
        (each) => each.get('nodes').exists,
      );
      if (profile) readProfile(profile, out);
    }
  },
};

function readProfile(profile: Json, out: RunBuilder): void {
  const nodes = profile.get('nodes').items();
  const leaves = profile.get('samples').numbers();
  const deltas = profile.get('timeDeltas').numbers();
  const isTimed = leaves.length > 0 && deltas.length === leaves.length && deltas.every(Number.isFinite);
  const samples = new SampleBuilder(out, isTimed ? 2 : 1, isTimed ? ['at'] : []);
  const stackOf = stacksById(nodes, samples, out);
  let lost = 0;
  const add = (id: number, count: number, at = 0, time = 0): void => {
    const node = stackOf[id] ?? ROOT;
    if (node === ROOT) return void (lost += count);
    const row = samples.add(node);
    samples.weights[0][row] = count;
    if (!isTimed) return;
    samples.at[row] = at;
    samples.weights[1][row] = time;
  };

  // `hitCount` disagrees with the samples, so it serves only where they are absent.
  if (leaves.length === 0) {
    for (const node of nodes)
      if (node.get('hitCount').number > 0) add(node.get('id').number, node.get('hitCount').number);
  }
  const times = isTimed ? risingTimes(deltas, profile.get('endTime').number - profile.get('startTime').number) : [];
  for (let i = 0; i < leaves.length; i++) add(leaves[i], 1, times[i], times[i + 1] - times[i]);
  if (lost > 0) {
    const message = '{n} {sample has|samples have} no stack in the file, and {is|are} left out.';
    out.problem('sample-without-stack', 'loss', message, undefined, lost);
  }
  samples.finish(isTimed ? [SAMPLES, TIME] : [SAMPLES]);
}

/** When each sample was taken, then when the profile ended, in ns. A delta can be negative, but time never runs back. */
function risingTimes(deltas: number[], length: number): Float64Array {
  const times = new Float64Array(deltas.length + 1);
  let clock = 0;
  let latest = 0;
  for (let i = 0; i < deltas.length; i++) times[i] = (latest = Math.max(latest, (clock += deltas[i]))) * 1000;
  times[deltas.length] = Math.max(latest, length || 0) * 1000;
  return times;
}

/** The stack of each node that can be reached from a root, by the node's id. */
function stacksById(nodes: Json[], samples: SampleBuilder, out: RunBuilder): Record<number, number | undefined> {
  const ids = nodes.map((node) => node.get('id').number);
  const indexOf = new Map(ids.map((id, i) => [id, i]));
  const parents = nodes.map((node) => indexOf.get(node.get('parent').number));
  nodes.forEach((node, i) => {
    for (const id of node.get('children').numbers()) {
      const child = indexOf.get(id);
      if (child !== undefined) parents[child] = i;
    }
  });
  const children = nodes.map((): number[] => []);
  const queue: number[] = [];
  parents.forEach((parent, i) => (parent === undefined ? queue : children[parent]).push(i));

  const subjects = frameSubjects(
    nodes.map((node) => node.get('callFrame')),
    out,
  );
  // Ids are small whole numbers as a rule, for which an object is much quicker than a Map.
  const stackOf: Record<number, number | undefined> = {};
  for (const i of queue) {
    const parent = parents[i];
    const above = parent === undefined ? ROOT : (stackOf[ids[parent]] ?? ROOT);
    const isRoot = parent === undefined && nodes[i].get('callFrame', 'functionName').string === '(root)';
    stackOf[ids[i]] = isRoot ? ROOT : samples.node(above, subjects[i]);
    for (const child of children[i]) queue.push(child);
  }
  return stackOf;
}
