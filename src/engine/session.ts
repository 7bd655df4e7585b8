import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { Analyst, type Side } from '../analysis';
import type { LoadOptions } from '../formats';
import type { InputSpec, Progress, Query, SideSpec } from '../protocol';
import { loadOptionsOf } from './loadOptions';
import { productionIdentifiers } from './production';
import type { Lease, RunStore } from './runStore';

const PROGRESS_EVERY_MS = 100;

/** A side's inputs, or runs that are already loaded, such as the version that a tab showed before. */
export type SessionSide = SideSpec | Side;

/** `damaged`: the new version has damage that the one on show lacks, as a file that is still being written does. */
export type ReloadResult = 'unchanged' | 'reloaded' | 'damaged';

export interface SessionSettings {
  /** Overrides the memory budget of a load. */
  memoryMb?: number;
  /** Where the code is that names the production kernels. */
  productionFolders?: string[];
}

export interface Loaded {
  sides: Side[];
  analyst: Analyst;
}

interface Version {
  options: LoadOptions;
  leases: Lease[];
  loaded: Promise<Loaded>;
}

/** The inputs of one tab, loaded when first asked about. */
export class Session {
  /** What was on show before the inputs were last rewritten. */
  previous?: Side[];
  private current?: Version;
  private incoming?: Version;
  private production?: string[];

  constructor(
    private readonly sides: SessionSide[],
    private readonly store: RunStore,
    private readonly onProgress: (progress: Progress) => void,
    private settings: SessionSettings = {},
  ) {}

  /** Reads the inputs again only if the query changes how they are read. */
  loadedFor(query: Query): Promise<Loaded> {
    const options = loadOptionsOf(query, this.settings.memoryMb);
    if (!this.current || JSON.stringify(options) !== JSON.stringify(this.current.options)) {
      release(this.current);
      const version = (this.current = this.load(options, true));
      // A failure is not kept: asking again reads again.
      version.loaded.catch(() => {
        release(version);
        if (this.current === version) this.current = undefined;
      });
    }
    return this.current.loaded;
  }

  /** Reads what has changed on disk. The version on show stays until the new one is whole, and if it fails. */
  async reload(acceptDamage: boolean): Promise<ReloadResult> {
    const { current } = this;
    if (!current) return 'reloaded';
    release(this.incoming);
    const incoming = (this.incoming = this.load(current.options, false));
    try {
      const shown = await current.loaded.catch(() => undefined);
      if (shown && incoming.leases.every(({ key }, i) => key === current.leases[i].key)) return 'unchanged';
      const { sides } = await incoming.loaded;
      if (this.current !== current) return 'reloaded';
      if (shown && !acceptDamage && isDamaged(sides) && !isDamaged(shown.sides)) return 'damaged';
      // A run that is still being written grows through many versions, none of which is the run before it.
      const hasOnlyGrown = current.leases.every((lease, i) => lease.key === incoming.leases[i].key || lease.hasGrown());
      if (shown && !(hasOnlyGrown && this.previous)) this.previous = shown.sides;
      this.current = incoming;
      this.production = undefined;
      release(current);
      return 'reloaded';
    } finally {
      if (this.current !== incoming) release(incoming);
      if (this.incoming === incoming) this.incoming = undefined;
    }
  }

  configure(settings: SessionSettings): void {
    this.settings = settings;
    this.production = undefined;
  }

  /** Adds the kernels that production code names, where there are benchmarks to rank. */
  withProduction(query: Query, { sides }: Loaded): Query {
    const datasets = sides.flatMap(({ runs }) => runs).flatMap((run) => run.datasets);
    if (!datasets.some(({ grain }) => grain === 'trial')) return query;
    this.production ??= (this.settings.productionFolders ?? []).filter(isFolder).flatMap(productionIdentifiers);
    return { ...query, options: { production: this.production, ...query.options } };
  }

  inputs(): InputSpec[] {
    return this.sides.flatMap((side) => ('inputs' in side ? side.inputs : []));
  }

  /** Stops a load under way; the next question starts it again. */
  stopLoading(): void {
    release(this.incoming);
    if (this.current?.leases.every((lease) => lease.bytesRead() === Infinity)) return;
    release(this.current);
    this.current = undefined;
  }

  close(): void {
    release(this.incoming);
    release(this.current);
    this.current = this.previous = undefined;
  }

  private load(options: LoadOptions, showProgress: boolean): Version {
    const leasesBySide = this.sides.map((side) =>
      'inputs' in side ? side.inputs.map((input) => this.store.lease(input, options)) : [],
    );
    const leases = leasesBySide.flat();
    const timer = showProgress
      ? setInterval(() => this.onProgress(this.progressOf(leases)), PROGRESS_EVERY_MS)
      : undefined;
    const loadSide = async (side: SessionSide, index: number): Promise<Side> =>
      'runs' in side
        ? side
        : { label: side.label, runs: (await Promise.all(leasesBySide[index].map(({ runs }) => runs))).flat() };
    const loaded = Promise.all(this.sides.map(loadSide))
      .then((sides) => ({ sides, analyst: new Analyst(sides) }))
      .finally(() => clearInterval(timer));
    // Whoever asks gets the failure; a version that nobody waits for any more must not raise it.
    loaded.catch(() => undefined);
    return { options, leases, loaded };
  }

  private progressOf(leases: Lease[]): Progress {
    const bytes = leases.reduce((sum, lease) => sum + lease.bytes, 0);
    const read = leases.reduce((sum, lease) => sum + Math.min(lease.bytes, lease.bytesRead()), 0);
    return {
      label: `Reading ${this.sides.map(({ label }) => label).join(' and ')}`,
      fraction: bytes ? read / bytes : undefined,
    };
  }
}

function isFolder(path: string): boolean {
  return existsSync(path + sep);
}

function release(version?: Version): void {
  for (const lease of version?.leases ?? []) lease.release();
}

function isDamaged(sides: Side[]): boolean {
  return sides.some(({ runs }) => runs.some(({ problems }) => problems.some(({ severity }) => severity === 'error')));
}
