// The JSON export. Programs read it, so it changes only with its version; docs/command-line.md describes it.
import type { Problem } from './input';
import type { StatId } from './query';

export const JSON_VERSION = 1;

/** A figure that the input cannot give is left out. */
export type Figures = Partial<Record<StatId, number>>;

export interface TrimmedFigures {
  kept: number;
  mean: number;
  min: number;
  max: number;
  stderr?: number;
  rse?: number;
  err?: number;
  ciLow?: number;
  ciHigh?: number;
  relErr?: number;
}

export interface JsonSeries extends Figures {
  name: string;
  metric: string;
  param?: string;
  unit?: string;
  reported?: string;
  note?: string;
  trimmed?: TrimmedFigures;
}

export interface JsonProblem extends Pick<Problem, 'severity' | 'code' | 'message' | 'count' | 'file'> {
  line?: number;
}

/** What every JSON output starts with; each view adds its own keys. */
export interface JsonEnvelope {
  version: typeof JSON_VERSION;
  inputs: { path: string; format: string; side?: string }[];
  problems: JsonProblem[];
}
