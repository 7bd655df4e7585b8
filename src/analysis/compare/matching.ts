// Which series of two sides measure the same thing.
import { nanosecondsIn, rowKey } from '../../protocol';
import type { Selection } from '../select/selection';
import type { Series } from '../select/series';

/** One metric of one subject. It lacks a side when the row was added or removed. */
export interface Pair {
  base?: Series;
  next?: Series;
  /** The metric by which its subject is shown and judged first. */
  leading: boolean;
}

/** The series of one subject; never empty. */
type Metrics = Series[];

/** An address inside a name, as in Python's `<method of object at 0x7f0e01de4d20>`, differs in every process. */
const ADDRESS = /(?<= at )0x[\da-f]{6,}/gi;

/** In the order of the base, and then what only the new side has. */
export function pairUp(base: Selection, next: Selection): Pair[] {
  const [before, after] = [bySubject(base), bySubject(next)];
  const partners = new Int32Array(before.length).fill(-1);
  const taken = new Uint8Array(after.length);
  const link = (i: number, j: number): void => {
    partners[i] = j;
    taken[j] = 1;
  };
  const matchBy = (identity: (first: Series) => string, allowed?: (a: Series, b: Series) => boolean): void => {
    if (!partners.includes(-1) || !taken.includes(0)) return;
    const candidates = unique(after, (j) => !taken[j], identity);
    for (const [id, i] of unique(before, (i) => partners[i] < 0, identity)) {
      const j = candidates.get(id) ?? -1;
      if (i >= 0 && j >= 0 && (!allowed || allowed(before[i][0], after[j][0]))) link(i, j);
    }
  };
  // Two runs mostly list their rows in the same order, and those need no index.
  before.forEach(([a], i) => {
    const b = after[i]?.[0];
    if (b && a.name === b.name && a.param === b.param && a.grain === b.grain) link(i, i);
  });
  matchBy((first) => (first.grain === 'call' ? rowKey(first.subject) : `\0${first.grain}${rowKey(first.subject)}`));
  // One format may hold as repetitions what another holds as calls. Samples are like nothing else.
  const kind = ({ grain }: Series): string => (grain === 'sample' ? 's' : 'v');
  const stableName = ({ subject }: Series): string => (subject.stableName ?? subject.name).replace(ADDRESS, '0x');
  matchBy((first) => kind(first) + rowKey(first.subject));
  matchBy((first) => kind(first) + rowKey({ name: stableName(first), param: first.param }));
  // One format may omit what another gives as a parameter, and a counter's is the command, such as ./old or ./new.
  matchBy(
    (first) => kind(first) + stableName(first),
    (a, b) => !a.param || !b.param || a.grain === 'interval',
  );

  const pairs: Pair[] = [];
  before.forEach((metrics, i) => pairMetrics(metrics, partners[i] < 0 ? [] : after[partners[i]], pairs));
  after.forEach((metrics, j) => taken[j] || pairMetrics([], metrics, pairs));
  return pairs;
}

function bySubject(side: Selection): Metrics[] {
  const groups: Metrics[] = [];
  let firstOfSubject = 0;
  for (const series of side.series()) {
    if (groups[firstOfSubject]?.[0].subject !== series.subject) firstOfSubject = groups.length;
    let group = firstOfSubject;
    while (group < groups.length && groups[group][0].grain !== series.grain) group++;
    if (group < groups.length) groups[group].push(series);
    else groups.push([series]);
  }
  return groups;
}

/** Positions by identity. One that several subjects share maps to −1, since matching on it would be a guess. */
function unique(
  all: Metrics[],
  isFree: (i: number) => boolean,
  identity: (first: Series) => string,
): Map<string, number> {
  const found = new Map<string, number>();
  all.forEach(([first], i) => {
    if (!isFree(i)) return;
    const id = identity(first);
    found.set(id, found.has(id) ? -1 : i);
  });
  return found;
}

function pairMetrics(before: Metrics, after: Metrics, into: Pair[]): void {
  const preferred = leadingOf(before.length > 0 ? before : after);
  if (
    before.length === after.length &&
    before.every(({ metric, unit }, i) => metric === after[i].metric && unit === after[i].unit)
  )
    return before.forEach((base, i) => into.push({ base, next: after[i], leading: base === preferred }));

  const pairs: Pair[] = [];
  const unpaired = new Set(after);
  for (const base of before) {
    const named = after.filter((each) => each.metric === base.metric && unpaired.has(each));
    const next = named.find(({ unit }) => unit === base.unit) ?? named[0];
    unpaired.delete(next);
    pairs.push({ base, next, leading: false });
  }
  if (before.length > 0 && after.length > 0 && unpaired.size === after.length) {
    // Producers name their main figure differently: `ns/op`, `time`, `cpu_time`.
    const [base, next] = [leadingOf(before), leadingOf(after)];
    if (base.unit === 'ns' && next.unit === 'ns' && base.grain !== 'sample') {
      pairs[before.indexOf(base)].next = next;
      unpaired.delete(next);
    }
  }
  for (const next of unpaired) pairs.push({ next, leading: false });

  const matched = pairs.filter(({ base, next }) => base && next);
  const candidates = matched.length > 0 ? matched : pairs;
  (candidates.find(({ base, next }) => (base ?? next) === preferred) ?? candidates[0]).leading = true;
  for (const pair of pairs) into.push(pair);
}

function leadingOf(metrics: Metrics): Series {
  return metrics.find(({ metric, subject }) => metric === subject.leadingMetric) ?? metrics[0];
}

/** What turns a value in unit `from` into one in unit `to`, as for ops/ms and ops/s; undefined when nothing does. */
export function unitFactor(from: string, to: string): number | undefined {
  if (from === to) return 1;
  const plain = (unit: string): string => (unit === 'count' ? '' : unit);
  if (plain(from) === plain(to)) return 1;
  const [[what, per = ''], [toWhat, toPer = '']] = [from.split('/'), to.split('/')];
  const [period, toPeriod] = [nanosecondsIn(per), nanosecondsIn(toPer)];
  return what === toWhat && period && toPeriod ? toPeriod / period : undefined;
}
