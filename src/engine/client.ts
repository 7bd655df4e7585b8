// The engine as the extension sees it. Nothing here parses, sorts or computes: it only talks to the engine's thread.
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Detail, ExportFormat, Outcome, Position, Progress, Query, Report, Row, SourceHint } from '../protocol';
import type { Exported } from './exporting';
import type { FormatEntry } from './formatList';
import type { ReloadResult } from './session';
import type { HintRequest } from './sourceLookup';
import {
  CANCELLED,
  type Channel,
  CHANNELS,
  type EngineEvents,
  type EngineMethods,
  type SessionSettings,
  type SideRequest,
  type Ticket,
} from './threads/engineProtocol';

export type { HintRequest, ReloadResult, SessionSettings, SideRequest };

type Remote = BirpcReturn<EngineMethods, EngineEvents>;

/** Starts the engine's thread on first need, again after a crash, and ends it with the last session to free its memory. */
export class EngineClient {
  private readonly sessions = new Map<number, EngineSession>();
  private thread?: { worker: Worker; remote: Remote };
  private nextId = 1;

  open(sides: SideRequest[], onProgress: (progress: Progress) => void, settings: SessionSettings = {}): EngineSession {
    const id = this.nextId++;
    const session = new EngineSession(id, sides, onProgress, settings, {
      remote: () => (this.thread ??= this.start()).remote,
      closed: () => this.sessions.delete(id) && this.sessions.size === 0 && this.dispose(),
    });
    this.sessions.set(id, session);
    return session;
  }

  dispose(): void {
    void this.thread?.worker.terminate();
    this.thread = undefined;
  }

  private start(): { worker: Worker; remote: Remote } {
    const worker = new Worker(join(__dirname, 'engine.js'), { resourceLimits: { maxOldGenerationSizeMb: 3072 } });
    const remote = createBirpc<EngineMethods, EngineEvents>(
      { progress: (id, progress) => this.sessions.get(id)?.onProgress(progress) },
      {
        post: (message) => worker.postMessage(message),
        on: (receive) => worker.on('message', receive),
        eventNames: ['open', 'configure', 'close', 'stopLoading'],
        timeout: -1,
      },
    );
    const stopped = (error: Error): void => {
      if (this.thread?.worker === worker) this.thread = undefined;
      remote.$close(error);
    };
    worker.on('error', stopped).on('exit', () => stopped(new Error('its thread ended')));
    return { worker, remote };
  }
}

/** One tab's inputs. No method rejects: every failure is an Outcome. */
export class EngineSession {
  private readonly tickets = new Int32Array(new SharedArrayBuffer(4 * Object.keys(CHANNELS).length));
  private lastTicket = 0;
  private openOn?: Remote;
  private isClosed = false;

  constructor(
    readonly id: number,
    private readonly sides: SideRequest[],
    readonly onProgress: (progress: Progress) => void,
    private settings: SessionSettings,
    private readonly engine: { remote(): Remote; closed(): void },
  ) {}

  report(query: Query): Promise<Outcome<Report>> {
    return this.ask('report', (remote, ticket) => remote.report(ticket, query));
  }

  rows(query: Query, table: string, start: number, end: number): Promise<Outcome<Row[]>> {
    return this.ask(undefined, (remote, ticket) => remote.rows(ticket, query, table, start, end));
  }

  detail(query: Query): Promise<Outcome<Detail | null>> {
    return this.ask('detail', (remote, ticket) => remote.detail(ticket, query));
  }

  hints(query: Query, request: HintRequest): Promise<Outcome<SourceHint[]>> {
    return this.ask(undefined, (remote, ticket) => remote.hints(ticket, query, request));
  }

  /** The recorded place of a function. */
  locate(query: Query, name: string): Promise<Outcome<Position | undefined>> {
    return this.ask(undefined, (remote, ticket) => remote.locate(ticket, query, name));
  }

  /** With `path`, the engine saves the export there, whole or not at all, and its text comes back empty. */
  export(query: Query, format: ExportFormat, path?: string): Promise<Outcome<Exported>> {
    return this.ask('export', (remote, ticket) => remote.export(ticket, query, format, path));
  }

  /** After `reloaded`, another session can open the version shown before as `{ previousOf: id }`. */
  reload(acceptDamage: boolean): Promise<Outcome<ReloadResult>> {
    return this.ask(undefined, (remote, ticket) => remote.reload(ticket, acceptDamage));
  }

  /** The formats that a query's `inputFormat` can name. */
  formats(): Promise<Outcome<FormatEntry[]>> {
    return this.ask(undefined, async (remote) => ({ status: 'ready', value: await remote.formats() }));
  }

  configure(settings: SessionSettings): void {
    this.settings = settings;
    if (!this.openOn?.$closed) void this.openOn?.configure(this.id, settings);
  }

  cancel(): void {
    for (const slot of Object.values(CHANNELS)) Atomics.store(this.tickets, slot, CANCELLED);
    if (!this.openOn?.$closed) void this.openOn?.stopLoading(this.id);
  }

  close(): void {
    this.cancel();
    if (!this.openOn?.$closed) void this.openOn?.close(this.id);
    this.isClosed = true;
    this.engine.closed();
  }

  private async ask<T>(
    channel: Channel | undefined,
    send: (remote: Remote, ticket: Ticket) => Promise<Outcome<T>>,
  ): Promise<Outcome<T>> {
    if (this.isClosed) return { status: 'superseded' };
    const ticket = { session: this.id, channel, number: ++this.lastTicket };
    if (channel) Atomics.store(this.tickets, CHANNELS[channel], ticket.number);
    try {
      const remote = this.engine.remote();
      if (remote !== this.openOn) void remote.open(this.id, this.sides, this.tickets, this.settings);
      this.openOn = remote;
      return await send(remote, ticket);
    } catch (error) {
      if (this.isClosed) return { status: 'superseded' };
      return {
        status: 'failed',
        message: `The analysis stopped unexpectedly (${(error as Error).message}). Try again to start it afresh.`,
      };
    }
  }
}
