import { availableParallelism } from 'node:os';
import { Analyst } from '../analysis';
import type { Run } from '../model';
import type { InputSpec, Query, SideSpec } from '../protocol';
import { versionOf } from './inputVersion';
import { loadHere } from './load';
import { loadOptionsOf } from './loadOptions';

/** Below this, reading takes less time than starting a thread. */
const WORTH_A_THREAD_BYTES = 8 * 2 ** 20;

/** Loads for a program that asks once and exits: on its own thread, with workers only for further large inputs. */
export async function loadOnce(sides: SideSpec[], query: Query, memoryMb?: number): Promise<Analyst> {
  const options = loadOptionsOf(query, memoryMb);
  const inputs = sides.flatMap((side) => side.inputs);
  const large =
    inputs.length > 1 && availableParallelism() > 1
      ? inputs.filter((input) => versionOf(input).bytes > WORTH_A_THREAD_BYTES)
      : [];
  const loads = new Map<InputSpec, Promise<Run[]>>();
  const stop = new AbortController();
  if (large.length > 1) {
    const { loadInWorker } = await import('./threads/loadInWorker');
    for (const input of large.slice(1)) loads.set(input, loadInWorker({ input, options }, stop.signal));
    // Their failures are raised in the order of the inputs, below.
    void Promise.allSettled(loads.values());
    // Let the workers start before this thread is busy.
    await new Promise(setImmediate);
  }
  try {
    const loaded = [];
    for (const { label, inputs: ofSide } of sides) {
      const runs: Run[] = [];
      for (const input of ofSide) runs.push(...(await (loads.get(input) ?? loadHere(input, options))));
      loaded.push({ label, runs });
    }
    return new Analyst(loaded);
  } finally {
    stop.abort();
  }
}
