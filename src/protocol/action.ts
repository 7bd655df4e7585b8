import type { Position } from './input';
import type { QueryPatch } from './query';

/** What the editor can be asked to do from the panel. A closed list, so that no input can name a command. */
export type HostCommand =
  | 'compareWith'
  | 'compareWithPrevious'
  | 'addRuns'
  | 'toggleSourceHints'
  | 'pickFormat'
  | 'loadLess'
  | 'pause'
  | 'resume'
  | 'resetBaseline'
  | 'saveRecording';

/** What a click does. */
export type Action =
  | { kind: 'query'; patch: QueryPatch }
  | { kind: 'source'; name: string; code?: Position }
  | { kind: 'command'; command: HostCommand };

export interface Button {
  label: string;
  action: Action;
  primary?: boolean;
}

/** A drop-down that a view defines. Choosing applies the choice's patch to the query. */
export interface Control {
  id: string;
  /** The accessible name, such as "Group by". */
  label: string;
  value: string;
  choices: { value: string; label: string; patch: QueryPatch }[];
}
