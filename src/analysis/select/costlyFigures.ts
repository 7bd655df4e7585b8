// The figures that take a pass over a series' values. A million series may keep theirs, so they are a plain list.
import { percentileOf, type StatId } from '../../protocol';
import { geomean, stddev } from '../../stats/moments';
import { type PercentileMethod, percentiles } from '../../stats/percentiles';
import { isRunning } from './partValues';

/** By slot. NaN where the values cannot give the figure, and a hole where it has not been computed. */
export type KnownFigures = (number | undefined)[];

/** What a list of figures asks for. */
export interface Plan {
  slots: number[];
  stddev?: number;
  geomean?: number;
  percents: number[];
  percentSlots: number[];
}

const slots = new Map<StatId, number>();
const plans = new WeakMap<readonly StatId[], Plan>();
const singlePlans: Plan[] = [];

export function slotOf(id: StatId): number {
  return slots.get(id) ?? slots.set(id, slots.size).size - 1;
}

/** Quickest for a list that it has seen before, which must not have changed. */
export function planFor(ids: readonly StatId[]): Plan {
  let plan = plans.get(ids);
  if (!plan) plans.set(ids, (plan = newPlan(ids)));
  return plan;
}

export function planForOne(id: StatId): Plan {
  return (singlePlans[slotOf(id)] ??= newPlan([id]));
}

function newPlan(ids: readonly StatId[]): Plan {
  const ranks = ids.filter((id) => percentileOf(id) !== undefined);
  return {
    slots: ids.filter((id) => id !== 'total' && !isRunning(id)).map(slotOf),
    stddev: ids.includes('stddev') ? slotOf('stddev') : undefined,
    geomean: ids.includes('geomean') ? slotOf('geomean') : undefined,
    percents: ranks.map((id) => percentileOf(id) ?? NaN),
    percentSlots: ranks.map(slotOf),
  };
}

export function isKnown(known: KnownFigures | undefined, plan: Plan): boolean {
  for (const slot of plan.slots) if (known?.[slot] === undefined) return false;
  return true;
}

/** Reorders `values`. */
export function withFigures(
  known: KnownFigures = new Array<number>(slots.size),
  plan: Plan,
  values: Float64Array,
  method: PercentileMethod,
): KnownFigures {
  if (plan.stddev !== undefined) known[plan.stddev] ??= stddev(values) ?? NaN;
  if (plan.geomean !== undefined) known[plan.geomean] ??= geomean(values) ?? NaN;
  const found = values.length > 0 && plan.percents.length > 0 ? percentiles(values, plan.percents, method) : [];
  for (let i = 0; i < plan.percents.length; i++) known[plan.percentSlots[i]] = found[i] ?? NaN;
  return known;
}
