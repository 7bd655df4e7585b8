import type { Run } from '../../../src/model';

export const problemsOf = (run: Run) => run.problems.map(({ code, lines }) => `${code}@${lines}`);

/** The dataset that holds the values of a subject's metric, with that measure. */
export function measureOf(run: Run, name: string, metric: string) {
  const dataset = run.datasets.find(
    ({ measures, subject }) => measures[0]?.metric === metric && subject.some((id) => run.subjects[id].name === name),
  )!;
  return { ...dataset.measures[0], ownProcess: dataset.ownProcess, lanes: dataset.lane && [...dataset.lane] };
}
