import type { Run, Subject } from '../../model';
import { rowKey } from '../../protocol';

/** The runs, with the origin added to the param of subjects that would otherwise be pooled with a namesake. */
export function withOriginsApart(runs: Run[]): Run[] {
  const origins = new Map<string, Set<string>>();
  for (const { subjects } of runs) {
    for (const subject of subjects) {
      if (subject.origin === undefined) continue;
      origins.set(rowKey(subject), (origins.get(rowKey(subject)) ?? new Set<string>()).add(subject.origin));
    }
  }
  if ([...origins.values()].every(({ size }) => size === 1)) return runs;
  const apart = (subject: Subject): Subject =>
    subject.origin !== undefined && origins.get(rowKey(subject))?.size !== 1
      ? { ...subject, param: `${subject.origin} ${subject.param}`.trim() }
      : subject;
  return runs.map((run) => ({ ...run, subjects: run.subjects.map(apart) }));
}
