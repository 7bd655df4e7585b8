export interface Position {
  file: string;
  /** From 1; 0 when only the file is known. */
  line: number;
}

/** Something skipped, repaired or worth knowing about an input. Counted per code, never one per event. */
export interface Problem {
  code: string;
  /** `info`: the figures are whole. `loss`: something is left out of them. `error`: part of the input is damaged. */
  severity: 'info' | 'loss' | 'error';
  /** Says what happened and what it means for the numbers. `{n}` stands for the count, `{one|many}` agrees with it. */
  message: string;
  count: number;
  file?: string;
  /** The first lines on which it happened. */
  lines: number[];
}

/** A file or folder on disk, or content that has no path: unsaved text, a Git revision, standard input. */
export type InputSpec = { name: string; path: string } | { name: string; chunks: Uint8Array[] };

/** The inputs that are runs of the same code. A summary has one side, a comparison two or more. */
export interface SideSpec {
  label: string;
  inputs: InputSpec[];
}

export interface Progress {
  label: string;
  /** From 0 to 1; absent when the size is unknown. */
  fraction?: number;
}

/** The message of a problem with its count filled in: "{n} {call has|calls have} no end" → "3 calls have no end". */
export function problemText({ message, count }: Pick<Problem, 'message' | 'count'>): string {
  return message
    .replace(/\{([\w' ]*)\|([\w' ]*)\}/g, (_, one: string, many: string) => (count === 1 ? one : many))
    .replace('{n}', String(count).replace(/\B(?=(\d{3})+$)/g, ','));
}
