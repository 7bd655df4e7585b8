import type { Lane } from '../../model';

function withId({ name, id }: Lane): string {
  return id === undefined ? name : `${name} ${id}`;
}

/** `wanted` is a name, an id, or a label from `laneLabels`. */
export function laneMatches(lane: Lane, wanted: string): boolean {
  return lane.name === wanted || lane.id === wanted || withId(lane) === wanted;
}

const knownLabels = new WeakMap<Lane[], string[]>();

/** The names of a run's lanes. Threads often share the name of their program, and those get their ids too. */
export function laneLabels(lanes: Lane[]): string[] {
  let labels = knownLabels.get(lanes);
  if (labels) return labels;
  const isShared = new Map<string, boolean>();
  for (const { name } of lanes) isShared.set(name, isShared.has(name));
  knownLabels.set(lanes, (labels = lanes.map((lane) => (isShared.get(lane.name) ? withId(lane) : lane.name))));
  return labels;
}
