import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Run } from '../../model';
import { UserError } from '../../protocol';
import type { LoaderMessage, LoaderTask } from './loaderProtocol';

/** With a limit of its own, a heap that overflows ends only the worker. Columns live outside the heap. */
const WORKER_LIMITS = { maxOldGenerationSizeMb: 3072 };

const whenACoreIsFree = pLimit(Math.max(2, availableParallelism()));

/** Loads on a thread of its own. Aborting ends the thread at once, so readers hold no code for it. */
export function loadInWorker(
  task: LoaderTask,
  signal?: AbortSignal,
  onProgress?: (bytesRead: number) => void,
): Promise<Run[]> {
  return whenACoreIsFree(() => {
    signal?.throwIfAborted();
    const worker = new Worker(join(__dirname, 'loader.js'), { workerData: task, resourceLimits: WORKER_LIMITS });
    return new Promise<Run[]>((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason), { once: true });
      worker.on('message', (message: LoaderMessage) => {
        if ('bytesRead' in message) onProgress?.(message.bytesRead);
        else if ('runs' in message) resolve(message.runs);
        else reject(new UserError(message.refusal, message.remedy));
      });
      worker.on('error', (error) => reject(crashed(task, error)));
      worker.on('exit', () => reject(crashed(task, new Error('its thread stopped'))));
    }).finally(() => void worker.terminate());
  });
}

function crashed({ input }: LoaderTask, error: NodeJS.ErrnoException): UserError {
  if (error.code === 'ERR_WORKER_OUT_OF_MEMORY' || /allocation failed/i.test(error.message)) {
    return new UserError(`${input.name}: There is not enough memory to read all of it.`, 'loadLess');
  }
  return new UserError(
    `${input.name}: Reading it failed unexpectedly (${error.message}). This is a fault in Tracestat.`,
  );
}
