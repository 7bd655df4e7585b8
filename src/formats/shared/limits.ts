// Each limit is well above what real producers write; docs/limits.md lists them.
import { UserError } from '../../protocol';

const MB = 2 ** 20;

/** One line of text, or one event or packet of a streamed format. */
export const MAX_RECORD_BYTES = 64 * MB;
/** Damage makes a scanner read the same bytes again. Past this much it stops, so that no file takes quadratic time. */
export const MAX_REREAD_BYTES = 4 * MAX_RECORD_BYTES;
/** A file that must be parsed in one piece, such as benchmark JSON. */
export const MAX_WHOLE_FILE_BYTES = 500 * MB;
/** Objects and arrays in such a file, and how deep they nest. Each costs far more memory than its two bytes. */
export const MAX_JSON_CONTAINERS = 10_000_000;
export const MAX_JSON_DEPTH = 1_000_000;
/** Compressed data may grow this many times over, beyond a first allowance. Real traces reach about 50. */
const MAX_EXPANSION = 500;
const EXPANSION_ALLOWANCE_BYTES = 256 * MB;
/** Distinct names in one run. */
export const MAX_SUBJECTS = 2_000_000;

export function tooLarge(what: string, limitBytes: number): UserError {
  return new UserError(`${what} is over ${limitBytes / MB} MB, the most that Tracestat reads in one piece.`);
}

export function checkExpansion(inflatedBytes: number, storedBytes: number): void {
  if (inflatedBytes <= EXPANSION_ALLOWANCE_BYTES + MAX_EXPANSION * storedBytes) return;
  throw new UserError(`It expands to more than ${MAX_EXPANSION} times its size, which no real result does.`);
}

/** Refuses a run of `rows` rows if it would not fit in what the load may use, before the memory is asked for. */
export function checkMemory(rows: number, bytesPerRow: number, budgetBytes: number): void {
  if (rows * bytesPerRow <= budgetBytes) return;
  const most = Math.floor(budgetBytes / bytesPerRow).toLocaleString('en-US');
  throw new UserError(
    `It holds more than ${most} events, which is past the memory budget of ${Math.round(budgetBytes / MB)} MB.`,
    'loadLess',
  );
}

export function tooManyNames(): UserError {
  return new UserError(`It holds more than ${MAX_SUBJECTS / 1e6} million distinct names.`);
}
