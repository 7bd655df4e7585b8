// The one thread that holds every loaded run and answers every question about them.
import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { type Outcome, type Query, UserError } from '../../protocol';
import { exportAs } from '../exporting';
import { formatList } from '../formatList';
import { RunStore } from '../runStore';
import { saveFile } from '../saveFile';
import { type Loaded, Session, type SessionSide } from '../session';
import { hintsFor, locate } from '../sourceLookup';
import {
  CANCELLED,
  CHANNELS,
  type EngineEvents,
  type EngineMethods,
  type SideRequest,
  type Ticket,
} from './engineProtocol';

const store = new RunStore();
const sessions = new Map<number, { session: Session; tickets: Int32Array } | UserError>();

/** Long enough for a closed tab's last questions to end, and for several tabs to close together. */
const COLLECT_AFTER_MS = 500;
let collection: NodeJS.Timeout | undefined;

/**
 * A closed tab's columns are outside the heap, and an idle thread has no reason to collect them. A large allocation
 * gives it one; its pages are never touched, so it takes no memory.
 */
function collectGarbage(): void {
  Buffer.allocUnsafeSlow(2 ** 27);
}

class Unwanted extends Error {}

function sideOf(request: SideRequest): SessionSide {
  if ('inputs' in request) return request;
  const owner = sessions.get(request.previousOf);
  const runs = owner instanceof UserError ? undefined : owner?.session.previous?.at(-1)?.runs;
  if (!runs) throw new UserError('The earlier version is gone: it is kept only while its tab stays open.');
  return { label: request.label, runs };
}

/** A busy thread sees no messages, so whether an answer is still wanted is read from shared memory. */
async function answer<T>(
  { session: id, channel, number }: Ticket,
  work: (session: Session, checkCancelled: () => void) => Promise<T>,
): Promise<Outcome<T>> {
  const opened = sessions.get(id);
  if (!opened) return { status: 'superseded' };
  if (opened instanceof UserError) return { status: 'failed', message: opened.message };
  const latest = (): number => (channel ? Atomics.load(opened.tickets, CHANNELS[channel]) : number);
  const checkCancelled = (): void => {
    if (latest() !== number) throw new Unwanted();
  };
  try {
    checkCancelled();
    return { status: 'ready', value: await work(opened.session, checkCancelled) };
  } catch (error) {
    if (latest() === CANCELLED) return { status: 'cancelled' };
    if (latest() !== number || (error as Error).name === 'AbortError') return { status: 'superseded' };
    if (error instanceof UserError) return { status: 'failed', message: error.message, remedy: error.remedy };
    return {
      status: 'failed',
      message: `This failed unexpectedly (${(error as Error).message}). It is a fault in Tracestat.`,
    };
  }
}

function ask<T>(
  ticket: Ticket,
  query: Query,
  question: (asked: Loaded & { query: Query; session: Session }) => T | Promise<T>,
): Promise<Outcome<T>> {
  return answer(ticket, async (session, checkCancelled) => {
    const loaded = await session.loadedFor(query);
    checkCancelled();
    loaded.analyst.checkCancelled = checkCancelled;
    return question({ ...loaded, query: session.withProduction(query, loaded), session });
  });
}

function withSession(id: number, act: (session: Session) => void): void {
  const opened = sessions.get(id);
  if (opened && !(opened instanceof UserError)) act(opened.session);
}

const methods: EngineMethods = {
  open(id, sides, tickets, settings) {
    try {
      sessions.set(id, {
        tickets,
        session: new Session(sides.map(sideOf), store, (progress) => void host.progress(id, progress), settings),
      });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      sessions.set(id, error);
    }
  },
  configure: (id, settings) => withSession(id, (session) => session.configure(settings)),
  formats: formatList,
  close(id) {
    withSession(id, (session) => session.close());
    sessions.delete(id);
    clearTimeout(collection);
    collection = setTimeout(collectGarbage, COLLECT_AFTER_MS);
  },
  stopLoading: (id) => withSession(id, (session) => session.stopLoading()),
  reload: (ticket, acceptDamage) => answer(ticket, (session) => session.reload(acceptDamage)),
  report: (ticket, query) => ask(ticket, query, ({ analyst, query }) => analyst.report(query)),
  rows: (ticket, query, table, start, end) =>
    ask(ticket, query, ({ analyst, query }) => analyst.rows(query, table, start, end)),
  detail: (ticket, query) => ask(ticket, query, ({ analyst, query }) => analyst.detail(query) ?? null),
  hints: (ticket, query, request) =>
    ask(ticket, query, ({ analyst, sides, query }) => hintsFor(analyst, sides, query, request)),
  locate: (ticket, query, name) => ask(ticket, query, ({ sides }) => locate(sides, name)),
  export: (ticket, query, format, path) =>
    ask(ticket, query, async ({ analyst, query, session }) => {
      const exported = await exportAs(analyst, query, format);
      if (path === undefined) return exported;
      await saveFile(path, exported.text, session.inputs());
      return { ...exported, text: '' };
    }),
};

const host = createBirpc<EngineEvents, EngineMethods>(methods, {
  post: (message) => parentPort?.postMessage(message),
  on: (receive) => parentPort?.on('message', receive),
  eventNames: ['progress'],
});
