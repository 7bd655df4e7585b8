import type {
  Detail,
  ExportFormat,
  Outcome,
  Position,
  Progress,
  Query,
  Report,
  Row,
  SideSpec,
  SourceHint,
} from '../../protocol';
import type { Exported } from '../exporting';
import type { FormatEntry } from '../formatList';
import type { ReloadResult, SessionSettings } from '../session';
import type { HintRequest } from '../sourceLookup';

export type { SessionSettings };

/** A side to open: inputs, or the version of a side that another session showed before its latest reload. */
export type SideRequest = SideSpec | { label: string; previousOf: number };

/** A new question on a channel supersedes the one before it. */
export const CHANNELS = { report: 0, detail: 1, export: 2 } as const;
export type Channel = keyof typeof CHANNELS;

/** A question is wanted for as long as its channel's slot of the session's shared memory holds its number. */
export interface Ticket {
  session: number;
  channel?: Channel;
  number: number;
}

export interface EngineMethods {
  open(session: number, sides: SideRequest[], tickets: Int32Array, settings: SessionSettings): void;
  configure(session: number, settings: SessionSettings): void;
  formats(): FormatEntry[];
  close(session: number): void;
  stopLoading(session: number): void;
  reload(ticket: Ticket, acceptDamage: boolean): Promise<Outcome<ReloadResult>>;
  report(ticket: Ticket, query: Query): Promise<Outcome<Report>>;
  rows(ticket: Ticket, query: Query, table: string, start: number, end: number): Promise<Outcome<Row[]>>;
  detail(ticket: Ticket, query: Query): Promise<Outcome<Detail | null>>;
  hints(ticket: Ticket, query: Query, request: HintRequest): Promise<Outcome<SourceHint[]>>;
  locate(ticket: Ticket, query: Query, name: string): Promise<Outcome<Position | undefined>>;
  export(ticket: Ticket, query: Query, format: ExportFormat, path?: string): Promise<Outcome<Exported>>;
}

export interface EngineEvents {
  progress(session: number, progress: Progress): void;
}

/** What a slot holds after Cancel. */
export const CANCELLED = -1;
