// What stands out in one side. It is computed before the first table shows, so each search is bounded.
import type { Subject } from '../../../model';
import { Selection } from '../../select/selection';
import type { Series } from '../../select/series';
import type { Finding, ViewContext } from '../../view';
import { count, share } from '../spans';
import { drift } from './drift';
import { largestSelf, tracedTime } from './largestSelf';
import { longTail } from './longTail';
import { noiseOf } from './noise';
import { outlyingLane } from './outlyingLane';
import { seriesName, show } from './show';

const MOST_FINDINGS = 3;
/** A function with less of the traced time than this is not worth a headline. */
const SMALLEST_SHARE = 0.05;
const MOST_FUNCTIONS = 20;
/** The values of results and counters that one search looks at. */
const MOST_VALUES = 300_000;
const MOST_SERIES = 500;

export function summaryFindings(context: ViewContext): Finding[] {
  const [side] = context.sides;
  const functions = mainFunctions(context);
  const results = leadingSeries(context, side);
  const searches = [
    () =>
      longTail(context, [
        ...functions,
        ...affordable(results.filter(({ grain, better }) => grain === 'trial' && better !== 'higher')),
      ]),
    () => largestSelf(context),
    () => firstOf(context, affordable(pooledOverLanes(context, results)), outlyingLane),
    () => firstOf(context, [...functions, ...affordable(results)], drift),
    () => noisiest(results),
  ];
  const findings: Finding[] = [];
  for (const search of searches) {
    const finding = findings.length < MOST_FINDINGS && search();
    if (finding) findings.push(finding);
  }
  return findings;
}

function rowsOf(series: Series): number {
  return series.hasValues ? (series.stat('count') ?? 0) : 0;
}

/** The durations of the functions that are called repeatedly and take the most time, largest first. */
function mainFunctions({ sides: [side], matches }: ViewContext): Series[] {
  // A thread's calls are of all sorts of functions, so their spread says nothing.
  if (!side.has('call') || side.scope.groupBy === 'thread') return [];
  const smallest = SMALLEST_SHARE * tracedTime(side);
  const totalOf = (series: Series): number => series.stat('total') ?? 0;
  return (
    side
      .series()
      .filter((series) => series.grain === 'call' && series.metric === 'duration' && !series.subject.kind)
      .filter((series) => totalOf(series) >= smallest && rowsOf(series) > 1)
      // Async spans overlap, so beside calls on threads their totals are no measure of importance.
      .filter((series) => (smallest === 0 || side.sibling(series, 'self')) && (!matches || matches(series)))
      .sort((a, b) => totalOf(b) - totalOf(a))
      .slice(0, MOST_FUNCTIONS)
  );
}

/** One series for each benchmark, ratio and counter. A counter that only ever adds up is judged by its rate. */
function leadingSeries({ matches }: ViewContext, side: Selection): Series[] {
  if (!side.has('trial') && !side.has('interval')) return [];
  const leading = new Map<Subject, Series>();
  for (const series of side.series(matches)) {
    const { subject, grain, metric } = series;
    if (grain !== 'trial' && grain !== 'interval') continue;
    if (!leading.has(subject) || metric === (subject.leadingMetric ?? 'rate')) leading.set(subject, series);
  }
  return [...leading.values()];
}

/** The same series with the lanes of each still told apart, which combining or splitting them undoes. */
function pooledOverLanes(context: ViewContext, results: Series[]): Series[] {
  const [side] = context.sides;
  const { label, runs, scope, options } = side;
  if (results.length === 0 || !runs.some(({ lanes }) => lanes.length > 2)) return [];
  const datasets = runs.flatMap((run) => run.datasets);
  const isPooled = ({ acrossLanes }: (typeof datasets)[number]): boolean =>
    (scope.acrossLanes ?? acrossLanes ?? 'pool') === 'pool';
  if (scope.groupBy !== 'thread' && datasets.every(isPooled)) return results;
  if (datasets.some(({ grain }) => grain === 'call')) return [];
  return leadingSeries(
    context,
    new Selection(label, runs, { ...scope, groupBy: undefined, acrossLanes: 'pool' }, options),
  );
}

/** The first series, as far as the budget goes; always at least one. */
function affordable(all: Series[]): Series[] {
  let spent = 0;
  return all.slice(0, MOST_SERIES).filter((series) => spent < MOST_VALUES && (spent += rowsOf(series)) > 0);
}

function firstOf(
  context: ViewContext,
  all: Series[],
  search: (series: Series) => Finding | undefined,
): Finding | undefined {
  for (const series of all) {
    context.checkCancelled();
    const finding = search(series);
    if (finding) return finding;
  }
  return undefined;
}

function noisiest(results: Series[]): Finding | undefined {
  const noisy = results.map((series) => ({ series, noise: noiseOf(series) ?? 0 })).filter(({ noise }) => noise > 0);
  if (noisy.length === 0) return undefined;
  const { series, noise } = noisy.reduce((worst, each) => (each.noise > worst.noise ? each : worst));
  const others = noisy.length - 1;
  return show(series, [
    ...[...seriesName(series), ' is noisy: its standard deviation is ', share(noise), ' of its mean.'],
    ...(others > 0
      ? [' ', count(others), others > 1 ? ' other results are noisy too.' : ' other result is noisy too.']
      : []),
  ]);
}
