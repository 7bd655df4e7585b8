// The panel offers only what exists. On the command line, a name that nothing has is most likely a typing mistake.
import type { Run } from '../model';
import { type Query, type QueryPatch, type Scope, UserError } from '../protocol';
import { laneMatches } from './select/lanes';
import type { ViewContent } from './view';

const MOST_LISTED = 20;

function noSuch(noun: string, name: string, known: string[]): UserError {
  const names = [...new Set(known)];
  const listed = names.slice(0, MOST_LISTED).join(', ') + (names.length > MOST_LISTED ? ', …' : '');
  return new UserError(`There is no ${noun} "${name}". ${listed ? `There are: ${listed}.` : 'The input names none.'}`);
}

/** Refuses a thread, function or argument that none of the runs has. */
export function checkScope({ lanes = [], under, groupBy }: Scope, runs: Run[]): void {
  const known = runs.flatMap((run) => run.lanes);
  const stray = lanes.find((name) => !known.some((lane) => laneMatches(lane, name)));
  if (stray !== undefined) {
    const names = known.map(({ name, id }) => (id && !name.includes(id) ? `${name} (${id})` : name));
    throw noSuch(known[0]?.kind ?? 'thread', stray, names);
  }
  if (under !== undefined && !runs.some(({ subjects }) => subjects.some(({ name }) => name === under))) {
    throw new UserError(`There is no function "${under}".`);
  }
  if (
    groupBy?.startsWith('arg:') &&
    !runs.some(({ subjects }) => subjects.some(({ argument }) => argument !== undefined))
  ) {
    const keys = [...new Set(runs.flatMap(({ argumentKeys }) => argumentKeys))].slice(0, MOST_LISTED).join(', ');
    throw new UserError(`No call has the argument "${groupBy.slice('arg:'.length)}".${keys && ` There are: ${keys}.`}`);
  }
}

/** Refuses a metric or a column that the view cannot show. */
export function checkChoices({ metric, sort }: Query, runs: Run[], { blocks, controls = [] }: ViewContent): void {
  const datasets = runs.flatMap((run) => run.datasets);
  const metrics = [
    ...datasets.flatMap(({ measures, reported }) => [...measures, ...reported].map((each) => each.metric)),
    ...(controls.find(({ id }) => id === 'metric')?.choices.map(({ value }) => value) ?? []),
  ];
  if (metric !== undefined && !metrics.includes(metric)) throw noSuch('metric', metric, metrics.filter(Boolean));
  const ids = blocks.flatMap((block) => (block.kind === 'items' ? block.columns.map(({ id }) => id) : []));
  if (sort && ids.length > 0 && !ids.includes(sort.column)) throw noSuch('column', sort.column, ids);
}

/** What picking `value` in a drop-down does. Letter case and hyphens do not matter, and a choice's label will do. */
export function patchOfChoice({ controls = [] }: ViewContent, id: string, value: string): QueryPatch {
  const loosely = (text: string): string => text.toLowerCase().replaceAll('-', '');
  const control = controls.find((each) => loosely(each.id) === loosely(id));
  const ids = controls.map((each) => each.id);
  if (!control) throw noSuch('choice', id, ids);
  const { choices } = control;
  const choice =
    choices.find((each) => each.value === value) ??
    choices.find((each) => [each.value, each.label].map(loosely).includes(loosely(value)));
  if (choice) return choice.patch;
  throw noSuch(
    control.id,
    value,
    choices.map((each) => each.value || each.label),
  );
}
