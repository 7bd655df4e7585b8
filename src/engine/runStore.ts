import type { LoadOptions } from '../formats';
import type { Run } from '../model';
import type { InputSpec } from '../protocol';
import { fingerprint } from './fingerprint';
import { versionOf } from './inputVersion';
import { loadInWorker } from './threads/loadInWorker';

/** One user's hold on an input that is loaded or loading. */
export interface Lease {
  /** Equal for two leases on the same version of a file, read the same way. */
  key: string;
  runs: Promise<Run[]>;
  bytes: number;
  bytesRead(): number;
  /** The file is now this version with more after it. */
  hasGrown(): boolean;
  /** The last release stops the load, or lets go of the runs. */
  release(): void;
}

interface Entry {
  runs: Promise<Run[]>;
  bytesRead: number;
  holders: number;
  stop: AbortController;
}

/** Loads each version of an input once, however many tabs show it. */
export class RunStore {
  private readonly entries = new Map<string, Entry>();
  private readonly contentIds = new WeakMap<InputSpec, number>();
  private nextContentId = 0;

  lease(input: InputSpec, options: LoadOptions): Lease {
    const { stamp, bytes } = versionOf(input);
    if (!stamp && !this.contentIds.has(input)) this.contentIds.set(input, this.nextContentId++);
    const key = JSON.stringify([stamp ?? this.contentIds.get(input), input.name, options]);
    const entry = this.entries.get(key) ?? this.load(key, input, options);
    entry.holders++;
    let held = true;
    const release = (): void => {
      if (held && --entry.holders === 0) {
        if (this.entries.get(key) === entry) this.entries.delete(key);
        entry.stop.abort();
      }
      held = false;
    };
    const ends = fingerprint(input, bytes);
    const hasGrown = (): boolean => ends !== undefined && fingerprint(input, bytes)?.equals(ends) === true;
    return { key, runs: entry.runs, bytes, bytesRead: () => entry.bytesRead, hasGrown, release };
  }

  private load(key: string, input: InputSpec, options: LoadOptions): Entry {
    const stop = new AbortController();
    const runs = loadInWorker({ input, options }, stop.signal, (bytesRead) => (entry.bytesRead = bytesRead));
    const entry: Entry = { runs, bytesRead: 0, holders: 0, stop };
    this.entries.set(key, entry);
    runs.then(
      () => (entry.bytesRead = Infinity),
      // A failure is not kept: trying again reads again.
      () => this.entries.get(key) === entry && this.entries.delete(key),
    );
    return entry;
  }
}
