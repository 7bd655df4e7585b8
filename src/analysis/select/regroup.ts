// Grouping is renaming: rows get the subject of their group, and everything downstream sees ordinary subjects.
import type { Dataset, Run, Subject } from '../../model';
import type { GroupBy, Scope } from '../../protocol';

export interface Regrouped {
  subjects: Subject[];
  dataset: Dataset;
}

/** Rows keep their order and number. */
export function regroup(run: Run, dataset: Dataset, { groupBy = 'name', acrossLanes }: Scope): Regrouped {
  if (dataset.grain === 'call' || dataset.grain === 'sample') {
    if (groupBy === 'thread') return byLane(run, dataset);
    return {
      dataset,
      subjects: groupBy === 'name' ? run.subjects : run.subjects.map((subject) => groupOf(subject, groupBy)),
    };
  }
  return acrossLanes === 'each' || groupBy === 'thread'
    ? bySubjectAndLane(run, dataset)
    : { dataset, subjects: run.subjects };
}

function groupOf(subject: Subject, groupBy: GroupBy): Subject {
  // A producer's own totals and time off the CPU would distort any group that they joined.
  if (subject.kind) return subject;
  const name =
    groupBy === 'category'
      ? subject.category || '(no category)'
      : (subject.argument ?? `(no ${groupBy.slice('arg:'.length)})`) || '(empty)';
  return { name, param: '' };
}

function byLane(run: Run, dataset: Dataset): Regrouped {
  const { lane, stacks } = dataset;
  if (!lane) return { dataset, subjects: run.subjects };
  const oneNodePerLane = stacks && {
    parent: new Int32Array(run.lanes.length).fill(-1),
    subject: Uint32Array.from(run.lanes.keys()),
    ofRow: lane,
  };
  return {
    subjects: run.lanes.map(({ name }) => ({ name, param: '' })),
    dataset: { ...dataset, subject: lane, stacks: oneNodePerLane },
  };
}

function bySubjectAndLane(run: Run, dataset: Dataset): Regrouped {
  const { lane } = dataset;
  if (!lane) return { dataset, subjects: run.subjects };
  const subjects = [...run.subjects];
  const ids = new Map<number, number>();
  const subject = dataset.subject.map((original, row) => {
    const key = original * run.lanes.length + lane[row];
    let id = ids.get(key);
    if (id === undefined) {
      const param = `${run.subjects[original].param} ${run.lanes[lane[row]].name}`.trim();
      ids.set(key, (id = subjects.push({ ...run.subjects[original], param }) - 1));
    }
    return id;
  });
  return { subjects, dataset: { ...dataset, subject } };
}
