// The thread behind one live tab: it polls, records and builds the tab's reports.
import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { fileFault } from '../diskSource';
import type { LiveEvents, LiveMethods, LiveTask } from '../live/client';
import { Spool } from '../live/spool';
import { Watch } from '../live/watch';

const { address, intervalMs } = workerData as LiveTask;
const spool = new Spool();
const unrecorded = { code: 'not-recorded', severity: 'loss' as const, message: '', count: 0, lines: [] };
const watch = new Watch(new URL(address), intervalMs, (line) => {
  try {
    spool.append(line);
  } catch (error) {
    unrecorded.message = `{n} {poll is|polls are} missing from the recording. ${fileFault(error)}.`;
    if (unrecorded.count++ === 0) watch.problems.push(unrecorded);
  }
  void tab.changed();
});
let polling = new AbortController();

const methods: LiveMethods = {
  report: (query) => watch.report(query),
  rows: (query, start, end) => watch.rows(query, start, end),
  detail: (query) => watch.detail(query) ?? null,
  setPaused(isPaused) {
    if (isPaused === watch.board.isPaused) return;
    watch.board.setPaused(isPaused);
    if (isPaused) polling.abort();
    else void watch.run((polling = new AbortController()).signal);
    void tab.changed();
  },
  resetBaseline() {
    watch.board.resetBaseline();
    void tab.changed();
  },
  save: (path) =>
    spool.saveAs(path).then(
      () => undefined,
      (error: Error) => error.message,
    ),
};

const tab = createBirpc<LiveEvents, LiveMethods>(methods, {
  post: (message) => parentPort?.postMessage(message),
  on: (receive) => parentPort?.on('message', receive),
  eventNames: ['changed'],
});

void watch.run(polling.signal);
