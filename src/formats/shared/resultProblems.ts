// What goes wrong alike in every file of benchmark results.
import { type Problem, UserError } from '../../protocol';
import type { RunBuilder } from './runBuilder';

/** For a file whose format the user has named wrongly. */
export function notThisFormat(missing: string): UserError {
  return new UserError(`It has no ${missing}, so it cannot be read in this format.`, 'pickFormat');
}

export function noteUnreadable(out: RunBuilder, line?: number): void {
  out.problem('result-unreadable', 'error', '{n} {result|results} could not be read and {is|are} left out.', line);
}

export function noteCutOff(out: RunBuilder, line?: number): void {
  out.problem('cut-off', 'error', 'The file ends in the middle of a result. What is incomplete is left out.', line);
}

/** Reports the entries of a list of measurements that are no numbers. */
export function noteGaps(out: RunBuilder, values: number[], line?: number): void {
  const gaps = values.reduce((count, value) => count + +!Number.isFinite(value), 0);
  if (gaps > 0)
    out.problem('value-unreadable', 'loss', '{n} {value is|values are} not a number, and left out.', line, gaps);
}

const MOST_NAMES = 4;
const namesNoted = new WeakMap<RunBuilder, Map<string, Set<string>>>();

/** A problem whose message ends with the names that it befell. A name counts once, however often it is repeated. */
export function noteNamed(
  out: RunBuilder,
  { code, severity, message }: Pick<Problem, 'code' | 'severity' | 'message'>,
  name: string,
  line?: number,
): void {
  const byCode = namesNoted.get(out) ?? new Map<string, Set<string>>();
  const names = byCode.get(code) ?? new Set();
  const isNew = !names.has(name);
  namesNoted.set(out, byCode.set(code, names.add(name)));
  const first: string[] = [];
  for (const each of names) if (first.push(each) === MOST_NAMES) break;
  out.problem(code, severity, `${message}: ${first.join(', ')}${names.size > MOST_NAMES ? ', …' : '.'}`, line, +isNew);
}

export function noteFailure(out: RunBuilder, name: string, line?: number): void {
  const message = '{n} {benchmark|benchmarks} failed';
  noteNamed(out, { code: 'benchmark-failed', severity: 'loss', message }, name, line);
}

export function noteCrash(out: RunBuilder, line?: number): void {
  out.problem('benchmark-crashed', 'loss', 'The run ended in a failure, so later benchmarks may be missing.', line);
}
