// What all of hyperfine's outputs share.
import { TIME } from '../../model';
import { noteNamed } from '../shared/resultProblems';
import type { RunBuilder } from '../shared/runBuilder';
import { sharedNames } from './sharedNames';

export interface Command {
  name: string;
  /** Its parameters. */
  origin: string;
  line?: number;
}

/** Every command of one invocation is a subject of its own, even one that is given twice to see the noise. */
export function commandSubjects(out: RunBuilder, commands: Command[]): number[] {
  const shared = sharedNames(commands);
  const seen = new Map<string, number>();
  return commands.map(({ name, origin, line }) => {
    const key = `${name}\0${origin}`;
    const nth = (seen.get(key) ?? 0) + 1;
    seen.set(key, nth);
    const param = [shared.has(name) && origin, nth > 1 && `#${nth}`].filter(Boolean).join(' ');
    const subject = out.subject(name, param, { leadingMetric: TIME.metric });
    if (line) out.foundAt(subject, line);
    return subject;
  });
}

/** Reports the summary that `seconds` gives by hyperfine's own keys. User and system time are only ever means. */
export function reportSeconds(
  out: RunBuilder,
  subject: number,
  seconds: (key: string) => number,
  hasTimes = false,
  count = NaN,
): void {
  const ns = (key: string): number => seconds(key) * 1e9;
  const figures = { count, mean: ns('mean'), stddev: ns('stddev'), p50: ns('median'), min: ns('min'), max: ns('max') };
  if (!hasTimes) out.report('trial', subject, TIME, figures);
  for (const metric of ['user', 'system']) out.report('trial', subject, { ...TIME, metric }, { mean: ns(metric) });
}

export function markFailed(out: RunBuilder, subject: number, note: string, line?: number): void {
  const command = out.subjects[subject];
  command.note = note;
  command.failed = true;
  const message = 'Failed runs, which may not have done the work, are among the times of {n} {command|commands}';
  noteNamed(
    out,
    { code: 'benchmark-failed', severity: 'error', message },
    `${command.name} ${command.param}`.trim(),
    line,
  );
}
