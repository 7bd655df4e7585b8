// What the readers of benchmark results say about a damaged input.
import { UserError } from '../../protocol';
import type { RunBuilder } from '../shared/runBuilder';

/** For a file whose format the user has named wrongly. */
export function notThisFormat(missing: string): UserError {
  return new UserError(`It has no ${missing}, so it cannot be read in this format.`, 'pickFormat');
}

export function unreadableRow(out: RunBuilder, line?: number): void {
  out.problem('row-unreadable', 'error', '{n} {row|rows} could not be read and {is|are} left out.', line);
}

export function cutShort(out: RunBuilder, line?: number): void {
  out.problem('cut-short', 'error', 'The file ends in the middle of a result. What is incomplete is left out.', line);
}
