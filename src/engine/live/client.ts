// A live tab's thread as the extension sees it. Ending the thread ends the polling.
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Detail, Outcome, Query, Report, Row } from '../../protocol';

export { addressLabel, counterAddress } from './address';

export interface LiveTask {
  address: string;
  intervalMs: number;
}

export interface LiveMethods {
  report(query: Query): Report;
  rows(query: Query, start: number, end: number): Row[];
  detail(query: Query): Detail | null;
  setPaused(isPaused: boolean): void;
  resetBaseline(): void;
  /** Returns why nothing was saved, if so. */
  save(path: string): Promise<string | undefined>;
}

export interface LiveEvents {
  changed(): void;
}

type Remote = BirpcReturn<LiveMethods, LiveEvents>;

export class LiveClient {
  private readonly worker: Worker;
  private readonly remote: Remote;

  constructor(task: LiveTask, changed: () => void) {
    const worker = (this.worker = new Worker(join(__dirname, 'live.js'), { workerData: task }));
    this.remote = createBirpc<LiveMethods, LiveEvents>(
      { changed },
      { post: (message) => worker.postMessage(message), on: (receive) => worker.on('message', receive), timeout: -1 },
    );
    worker.on('exit', () => this.remote.$close());
    worker.on('error', (error) => {
      this.remote.$close(error);
      changed();
    });
  }

  async ask<T>(question: (remote: Remote) => Promise<T>): Promise<Outcome<T>> {
    try {
      return { status: 'ready', value: await question(this.remote) };
    } catch (error) {
      return { status: 'failed', message: `Watching stopped unexpectedly (${(error as Error).message}).` };
    }
  }

  dispose(): void {
    void this.worker.terminate();
  }
}
