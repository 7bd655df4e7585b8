/** The parts of an event's name as perf prints it, such as `cpu_core/cycles/u` or `group2-l2_refills`. */
export interface EventName {
  /** The Graviton runbook's `groupN`; empty for any other event. */
  group: string;
  pmu: string;
  /** The name or the raw terms alone. Each of perf's aliases gives the usual name. */
  counter: string;
  /** The modifiers that change what is counted, such as `u` for user space only. */
  modifier: string;
}

const ALIASES = new Map([
  ['cpu-cycles', 'cycles'],
  ['cpu_cycles', 'cycles'],
  ['cpu_clk_unhalted.thread', 'cycles'],
  ['insts', 'instructions'],
  ['inst_retired', 'instructions'],
  ['inst_retired.any', 'instructions'],
  ['branch-instructions', 'branches'],
  ['idle-cycles-frontend', 'stalled-cycles-frontend'],
  ['idle-cycles-backend', 'stalled-cycles-backend'],
  ['topdown.slots', 'slots'],
  ['faults', 'page-faults'],
  ['cs', 'context-switches'],
  ['migrations', 'cpu-migrations'],
]);

export function parseEventName(name: string): EventName {
  const [, group = '', ungrouped] = /^(?:(group\d+)-)?(.*)$/s.exec(name) as string[];
  const [, pmu = '', terms = ungrouped, outer = ''] = /^([\w.-]+)\/([^/]+)\/:?([a-zA-Z]*)$/.exec(ungrouped) ?? [];
  const [, unmerged = terms, bracketed = ''] = /^(\S+) \[([\w.-]+)\]$/.exec(terms) ?? [];
  const [, counter = unmerged, inner = ''] = /^(.+):([ukhIGHpPSDWeb]{1,8})$/.exec(unmerged) ?? [];
  return {
    group,
    pmu: pmu || bracketed,
    counter: ALIASES.get(counter.toLowerCase()) ?? counter,
    modifier: [...'ukhIGH'].filter((letter) => (inner + outer).includes(letter)).join(''),
  };
}

/**
 * On Graviton5 the runbook records three events under one name. The second and the third get these names, as each is
 * a different factor of `l3-mpki`.
 */
export const LLC_EVENTS = ['llc_cache_miss_rd', 'llc_cache_miss_rd#2', 'llc_cache_miss_rd#3'] as const;
