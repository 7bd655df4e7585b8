// What stands between the findings and the table: the tally, and caveats that say what to record instead.
import type { Grain } from '../../model';
import type { Sentence } from '../../protocol';
import { counted } from '../overview';
import type { Selection } from '../select/selection';

import type { ViewContext } from '../view';
import type { Change } from './change';
import { type Comparison, comparisonsOf, GRAINS, joined, thresholdOf } from './comparison';
import { CALLS_FOR_A_VERDICT } from './evidence';
import { overallWords } from './findings';
import { isLikely } from './judgement';
import { tailThreshold } from './judgeValues';
import { isThin, standingOf } from './order';
import { geomeanOf } from './overall';
import { shortLabels } from './tables';

const CONTENTS: Record<Grain, string> = {
  call: 'timed calls',
  sample: 'a sampled profile',
  trial: 'benchmark results',
  interval: 'counters',
};

export function changeNotes(context: ViewContext): Sentence[] {
  const comparisons = comparisonsOf(context);
  const labels = shortLabels(comparisons.map(({ label }) => label));
  const perSide = comparisons.flatMap((comparison, i) =>
    sideNotes(context, comparison, i === 0).map((note) =>
      comparisons.length > 1 ? [`${labels[i]}: `, ...note] : note,
    ),
  );
  const matched = joined(comparisons.map((each) => each.primary(context))).filter((change) => change.isMatched);
  const advice = recordingAdvice(matched);
  const shares = 'Shares are relative: when one function gets faster, the share of every other grows.';
  return [
    ...perSide,
    ...(advice ? [[advice]] : []),
    ...(matched.some(({ grain }) => grain === 'sample') ? [[shares]] : []),
  ];
}

function sideNotes(context: ViewContext, comparison: Comparison, isFirst: boolean): Sentence[] {
  const rows = comparison.shown(context);
  if (rows.length === 0) return [];
  if (!comparison.hasRowsInCommon) return [[whyNothingInCommon(comparison)]];
  const geomean = geomeanOf(comparison.primary(context));
  const overall = geomean
    ? ['Geomean of ', ...counted(geomean.rows, 'benchmark'), ': ', ...overallWords(geomean), '. ']
    : [];
  const forAllSides = isFirst ? [thresholds(context, rows), ...otherMetrics(context, comparison)] : [];
  return [[...overall, ...tally(rows), '.', ...forAllSides]];
}

function tally(rows: Change[]): Sentence {
  const counts = { worse: 0, better: 0, 'higher or lower': 0, added: 0, removed: 0, 'can’t tell': 0, 'no change': 0 };
  for (const row of rows) {
    const [standing, { verdict }] = [standingOf(row), row.result];
    if (standing === 'cause' || standing === 'inherited') counts.worse++;
    else if (standing === 'better') counts.better++;
    else if (standing === 'moved') counts['higher or lower']++;
    else if (verdict === 'added' || verdict === 'removed') counts[verdict]++;
    else counts[verdict === 'same' ? 'no change' : 'can’t tell']++;
  }
  return Object.entries(counts)
    .filter(([, value]) => value > 0)
    .flatMap(([words, value], i): Sentence => [i > 0 ? ', ' : '', { value, unit: 'count' }, ` ${words}`]);
}

function thresholds(context: ViewContext, rows: Change[]): string {
  const percent = (share: number): string => `${Number((share * 100).toPrecision(6))}%`;
  const threshold = thresholdOf(context);
  const tail = rows.some(({ result }) => result.tail) ? ` (p99: ${percent(tailThreshold(threshold))})` : '';
  return threshold > 0 ? ` Changes under ${percent(threshold)}${tail} count as no change.` : '';
}

const METRICS_NAMED = 4;

function otherMetrics({ query }: ViewContext, comparison: Comparison): Sentence {
  if (comparison.metricFor('trial', query.metric) !== undefined) return [];
  const others = new Set<string>();
  for (const { grain, leading, isMatched, series } of comparison.changes)
    if (grain === 'trial' && isMatched && !leading) others.add(series.metric);
  if (others.size === 0) return [];
  const named = [...others].slice(0, METRICS_NAMED);
  return [
    ' Other metrics: ',
    ...named.flatMap((metric, i): Sentence => [
      i > 0 ? ', ' : '',
      { text: metric, code: true, action: { kind: 'query', patch: { metric, focus: null } } },
    ]),
    others.size > named.length ? '…' : '.',
  ];
}

/** What to record for firm verdicts; undefined when these matched rows have them. */
export function recordingAdvice(matched: Change[]): string | undefined {
  const weak = matched.filter(({ result }) => isLikely(result) && (!result.doubt || result.doubt === 'tooFew'));
  if (weak.length === 0) return undefined;
  const [{ grain, setting }] = weak;
  const runs = setting.sides.map((side) => side.runs.length);
  if (Math.min(...runs) > 1) return undefined;
  const where = Math.max(...runs) > 1 ? 'on one side' : 'a side';
  const record = 'Record three or more runs a side, alternating.';
  const untested = weak.every(({ result }) => result.basis === 'none');
  if (grain === 'call' && weak.some(({ series }) => series.hasValues)) {
    const few = isThin(weak) ? `, and a function needs ${CALLS_FOR_A_VERDICT} calls for a verdict` : '';
    return `One trace ${where} cannot measure run-to-run noise${few}. ${record}`;
  }
  if (grain === 'trial' && !untested)
    return `Repetitions inside one process miss the noise between processes, so a change is only likely. ${record}`;
  const what = untested ? 'value' : grain === 'sample' ? 'profile' : 'recording';
  return `One ${what} ${where} cannot measure ${untested ? '' : 'run-to-run '}noise. ${record}`;
}

export function whyNothingInCommon({ setting: { sides }, changes }: Comparison): string {
  const opening = 'The two sides have no rows in common';
  const [removed, added] = [changes.filter(({ base }) => base), changes.filter(({ next }) => next)];
  if (removed.length === 0 || added.length === 0)
    return `${opening}: ${sides[removed.length === 0 ? 0 : 1].label} has nothing in this scope.`;
  const contents = (side: Selection): string =>
    GRAINS.flatMap((grain) => (side.has(grain) ? CONTENTS[grain] : [])).join(' and ');
  if (!GRAINS.some((grain) => sides.every((side) => side.has(grain))))
    return `${opening}: the base holds ${contents(sides[0])}, and the new side ${contents(sides[1])}. Record both with the same tool.`;
  const names = new Set(added.map(({ series }) => series.name));
  const namesake = removed.find(({ series }) => names.has(series.name))?.series;
  const example = (rows: Change[]): string => {
    const { name, param, metric } = (rows.find(({ series }) => series.name === namesake?.name) ?? rows[0]).series;
    return `"${name.slice(0, 80)}${param ? ` [${param}]` : ''}"${namesake ? ` as ${metric}` : ''}`;
  };
  return `${opening}. Rows match by name, parameter and metric: the base has ${example(removed)}, and the new side ${example(added)}. Give the same things the same names in both runs.`;
}
