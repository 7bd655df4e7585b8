// The two ends of the panel's RPC. The page holds a Query and nothing that it cannot ask for again.
import type { Action, Button } from './action';
import type { Row } from './blocks';
import type { Progress } from './input';
import type { ExportFormat, Query, QueryPatch } from './query';
import type { Detail, Report } from './report';
import type { Remedy } from './userError';

/** An answer, or why there is none. `superseded`: a newer question took its place, so show nothing. */
export type Outcome<T> =
  | { status: 'ready'; value: T }
  | { status: 'failed'; message: string; remedy?: Remedy; buttons?: Button[] }
  | { status: 'cancelled' }
  | { status: 'superseded' };

/** What the page asks of the extension. */
export interface PanelHost {
  /** Called once per page load, with the state that the page saved. Returns the query to start from. */
  ready(saved: Query | null): Promise<Query>;
  /** Loads the inputs if need be. */
  report(query: Query): Promise<Outcome<Report>>;
  rows(query: Query, table: string, start: number, end: number): Promise<Outcome<Row[]>>;
  detail(query: Query): Promise<Outcome<Detail | null>>;
  /** Carries out an action that the page cannot: any kind but `query`. */
  perform(action: Action, query: Query): Promise<void>;
  export(query: Query, format: ExportFormat, target: 'file' | 'clipboard'): Promise<void>;
  /** Stops the load or the question under way. */
  cancel(): Promise<void>;
}

/** What the extension tells the page. These are events: a hidden page misses them and asks afresh when it returns. */
export interface PanelPage {
  progress(progress: Progress): void;
  /** The data changed: ask again with the same query, keeping what is on screen until the answer comes. */
  refresh(): void;
  apply(patch: QueryPatch): void;
}
