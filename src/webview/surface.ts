import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { type Action, EMPTY_QUERY, type Query, type Row } from '../protocol';

/** What a block needs from the page around it. An offline report has nobody to ask, so it has no `act` or `rows`. */
export interface Surface {
  /** The query that the blocks on screen answer. */
  query: Query;
  /** The key of the selected row. */
  selected?: string;
  /** Counts the user's selections, since selecting a row again should bring it into sight again. */
  selections?: number;
  sortBy?: (sort: Query['sort']) => void;
  act?: (action: Action) => void;
  /** Undefined when the rows cannot be had any more, as a newer answer is on its way. */
  rows?: (table: string, start: number, end: number) => Promise<Row[] | undefined>;
}

export const SurfaceContext = createContext<Surface>({ query: EMPTY_QUERY });

export const useSurface = (): Surface => useContext(SurfaceContext);
