// Drop-downs that several views offer.
import type { AcrossLanes, Control, GroupBy, QueryPatch } from '../protocol';
import type { ViewContext } from './view';

/** A control from its choices as [value, label] pairs. A `current` that is not among them means the first. */
export function control<Value extends string>(
  id: string,
  label: string,
  current: string | undefined,
  choices: [Value, string][],
  patch: (value: Value) => QueryPatch,
): Control {
  const value = choices.some(([each]) => each === current) ? (current as string) : choices[0][0];
  return {
    id,
    label,
    value,
    choices: choices.map(([each, text]) => ({ value: each, label: text, patch: patch(each) })),
  };
}

/** A control whose value lives in the query's `choices`. */
export function choiceControl({ query }: ViewContext, id: string, label: string, choices: [string, string][]): Control {
  return control(id, label, query.choices?.[id], choices, (value) => ({ choices: { [id]: value } }));
}

export function metricControl({ query }: ViewContext, choices: [string, string][]): Control {
  return control('metric', 'Metric', query.metric, choices, (metric) => ({ metric }));
}

export const CALL_METRICS: [string, string][] = [
  ['duration', 'Duration'],
  ['self', 'Self time'],
];

/** Nothing when name is the only way to group these calls or samples. */
export function groupByControls({ sides, query }: ViewContext): Control[] {
  const runs = sides.flatMap((side) => side.runs);
  const choices: [GroupBy, string][] = [['name', 'Group by name']];
  if (runs.some(({ subjects }) => subjects.some(({ category }) => category)))
    choices.push(['category', 'Group by category']);
  if (runs.some(({ lanes }) => lanes.length > 1)) choices.push(['thread', 'Group by thread']);
  for (const key of new Set(runs.flatMap(({ argumentKeys }) => argumentKeys)))
    choices.push([`arg:${key}`, `Group by argument ${key}`]);
  if (choices.length === 1) return [];
  return [
    control('groupBy', 'Group by', query.scope.groupBy, choices, (groupBy) => ({ scope: { groupBy }, focus: null })),
  ];
}

/** Nothing unless counters or trials were measured on several CPUs, threads or ranks at once. */
export function acrossLanesControls({ sides, query }: ViewContext): Control[] {
  for (const { lanes, datasets } of sides.flatMap((side) => side.runs)) {
    const dataset = datasets.find(({ lane, tick }) => lane && tick);
    if (!dataset || lanes.length < 2) continue;
    const { kind } = lanes[0];
    const choices: [AcrossLanes, string][] = [
      ['pool', `Pool ${kind}s`],
      ['each', `Each ${kind}`],
      dataset.grain === 'trial' ? ['max', `Slowest ${kind}`] : ['sum', `Sum over ${kind}s`],
    ];
    const current = query.scope.acrossLanes ?? dataset.acrossLanes;
    return [
      control('acrossLanes', `How ${kind}s combine`, current, choices, (acrossLanes) => ({ scope: { acrossLanes } })),
    ];
  }
  return [];
}
