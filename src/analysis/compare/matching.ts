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
  const partners = new Map<Metrics, Metrics>();
  const taken = new Set<Metrics>();
  const matchBy = (identity: (first: Series) => string, allowed?: (a: Series, b: Series) => boolean): void => {
    if (partners.size === before.length || taken.size === after.length) return;
    const candidates = unique(after, (metrics) => !taken.has(metrics), identity);
    for (const [id, metrics] of unique(before, (each) => !partners.has(each), identity)) {
      const partner = candidates.get(id);
      if (!metrics || !partner || (allowed && !allowed(metrics[0], partner[0]))) continue;
      partners.set(metrics, partner);
      taken.add(partner);
    }
  };
  const stableName = ({ subject }: Series): string => (subject.stableName ?? subject.name).replace(ADDRESS, '0x');
  matchBy((first) => first.grain[0] + rowKey(first.subject));
  // One format may hold as repetitions what another holds as calls. Samples are like nothing else.
  const kind = ({ grain }: Series): string => (grain === 'sample' ? 's' : 'v');
  matchBy((first) => kind(first) + rowKey(first.subject));
  matchBy((first) => kind(first) + rowKey({ name: stableName(first), param: first.param }));
  // One format may omit what another gives as a parameter, and a counter's is the command, such as ./old or ./new.
  matchBy(
    (first) => kind(first) + stableName(first),
    (a, b) => !a.param || !b.param || a.grain === 'interval',
  );

  const pairs: Pair[] = [];
  for (const metrics of before) pairMetrics(metrics, partners.get(metrics) ?? [], pairs);
  for (const metrics of after) if (!taken.has(metrics)) pairMetrics([], metrics, pairs);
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

/** An identity that several subjects share maps to null, since matching on it would be a guess. */
function unique(
  all: Metrics[],
  isFree: (metrics: Metrics) => boolean,
  identity: (first: Series) => string,
): Map<string, Metrics | null> {
  const found = new Map<string, Metrics | null>();
  for (const metrics of all) {
    if (!isFree(metrics)) continue;
    const id = identity(metrics[0]);
    found.set(id, found.has(id) ? null : metrics);
  }
  return found;
}

function pairMetrics(before: Metrics, after: Metrics, into: Pair[]): void {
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
  const preferred = leadingOf(before.length > 0 ? before : after);
  const candidates = matched.length > 0 ? matched : pairs;
  (candidates.find(({ base, next }) => (base ?? next) === preferred) ?? candidates[0]).leading = true;
  for (const pair of pairs) into.push(pair);
}

function leadingOf(metrics: Metrics): Series {
  return metrics.find(({ metric, subject }) => metric === subject.leadingMetric) ?? metrics[0];
}

/** What turns a value in unit `from` into one in unit `to`, as for ops/ms and ops/s; undefined when nothing does. */
export function unitFactor(from: string, to: string): number | undefined {
  const plain = (unit: string): string => (unit === 'count' ? '' : unit);
  if (plain(from) === plain(to)) return 1;
  const [[what, per = ''], [toWhat, toPer = '']] = [from.split('/'), to.split('/')];
  const [period, toPeriod] = [nanosecondsIn(per), nanosecondsIn(toPer)];
  return what === toWhat && period && toPeriod ? toPeriod / period : undefined;
}
