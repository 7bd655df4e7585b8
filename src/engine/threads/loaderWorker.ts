// Reads one input, hands its columns over without a copy, and exits.
import { parentPort, workerData } from 'node:worker_threads';
import type { Run } from '../../model';
import { UserError } from '../../protocol';
import { loadHere } from '../load';
import type { LoaderMessage, LoaderTask } from './loaderProtocol';

const PROGRESS_EVERY_MS = 100;

function send(message: LoaderMessage, transfer?: ArrayBuffer[]): void {
  parentPort?.postMessage(message, transfer);
}

function buffersOf(runs: Run[]): ArrayBuffer[] {
  const columns = runs.flatMap(({ datasets }) =>
    datasets.flatMap((dataset) =>
      [dataset, dataset.stacks ?? {}, ...dataset.measures].flatMap((holder) => Object.values(holder)),
    ),
  );
  return [...new Set(columns.filter(ArrayBuffer.isView).map(({ buffer }) => buffer as ArrayBuffer))];
}

// A file is read more than once, first for its head, so progress is the furthest position in each.
const furthest = new Map<string, number>();
let bytesRead = 0;
let lastSent = 0;
function onRead(path: string, position: number): void {
  const gained = position - (furthest.get(path) ?? 0);
  if (gained <= 0) return;
  furthest.set(path, position);
  bytesRead += gained;
  if (Date.now() - lastSent < PROGRESS_EVERY_MS) return;
  lastSent = Date.now();
  send({ bytesRead });
}

const { input, options } = workerData as LoaderTask;
loadHere(input, options, onRead).then(
  (runs) => send({ runs }, buffersOf(runs)),
  (error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    send({ refusal: error.message, remedy: error.remedy });
  },
);
