// The columns of a table of changes.
import type { Grain } from '../../model';
import type { Cell } from '../../protocol';
import { nameCell } from '../seriesColumns';
import type { TableColumn } from '../table';
import { callColumns } from './callColumns';
import type { Change } from './change';
import { changeInterval, type Judgement, shiftOf } from './judgement';
import { runsOf, tailThreshold, typical, VALUES_FOR_A_TAIL } from './judgeValues';
import { standingOf, STANDINGS } from './order';
import { toneOf, verdictCell } from './wording';

type Column = TableColumn<Change>;
type Pick = (change: Change) => Judgement | undefined;

const centre: Pick = ({ result }) => result;
const tail: Pick = ({ result }) => result.tail;
const SIDE_TITLES = { base: 'Base', next: 'New' };
const SIDE_IDS = { base: 'base', next: 'new' };
const SIDES = ['base', 'next'] as const;
const STAT_TITLES: Record<string, string> = { p50: 'p50', mean: 'mean', share: 'share', sum: 'sum' };

export function nameColumns(title: string, rows: Change[]): Column[] {
  const name: Column = {
    id: 'name',
    title,
    role: 'name',
    cell: ({ series, next }) =>
      nameCell(
        next && next.name !== series.name
          ? { ...series.subject, note: 'Matched with a name that differs in a detail, such as a line number.' }
          : series.subject,
      ),
  };
  const isNamed = ({ grain, series, next }: Change): boolean =>
    grain === 'trial' ? series.metric !== 'time' || (next ?? series).metric !== 'time' : series.metric !== 'value';
  if (!rows.some((row) => (row.grain === 'trial' || row.grain === 'interval') && isNamed(row))) return [name];
  const cell = ({ series, next }: Change): Cell =>
    next && next.metric !== series.metric ? `${series.metric} → ${next.metric}` : series.metric;
  return [name, { id: 'metric', title: 'Metric', role: 'text', cell }];
}

/** " p50" or " mean" when every row compares that figure, and nothing for single values or a mixture. */
export function statTitle(rows: Change[]): string {
  const stat = rows[0]?.result.stat;
  const isOneValue = ({ grain, series }: Change): boolean =>
    grain !== 'call' && series.hasValues && series.stat('count') === 1;
  const isShared = stat in STAT_TITLES && rows.every(({ result }) => result.stat === stat) && !rows.every(isOneValue);
  return isShared ? ` ${STAT_TITLES[stat]}` : '';
}

export function figureColumn(side: 'base' | 'next', title: string, pick = centre): Column {
  return {
    id: SIDE_IDS[side] + (pick === tail ? 'Tail' : ''),
    title,
    help: 'With several runs, the median of the runs’ own figures. Where an input has no median, the mean.',
    role: 'number',
    cell(change) {
      const judgement = pick(change);
      const value = judgement?.[side];
      if (!change[side] && value === undefined) return { missing: 'not on this side' };
      if (value === undefined) return pick === tail ? weakTail(change, side) : { missing: 'no value' };
      return { value, unit: judgement?.doubt === 'units' ? (change[side]?.unit ?? '') : change.unit };
    },
  };
}

/** A p99 that is too uncertain to judge is still worth a glance. */
function weakTail(change: Change, side: 'base' | 'next'): Cell {
  const value = typical(runsOf(change)[SIDES.indexOf(side)], 'p99');
  const note = `A verdict on p99 needs ${VALUES_FOR_A_TAIL} values in every run.`;
  return value === undefined ? { missing: 'no value' } : { value, unit: change.unit, weak: true, note };
}

export function changeColumn(pick = centre): Column {
  return {
    id: pick === tail ? 'tailChange' : 'change',
    title: pick === tail ? 'p99 change' : 'Change',
    help: 'New over base, less one. From double upwards it is shown as a factor.',
    role: 'number',
    cell(change) {
      const judgement = pick(change);
      if (judgement?.change !== undefined) return { value: judgement.change, unit: 'change', tone: toneOf(judgement) };
      return { missing: change.isMatched && judgement?.base === 0 ? 'the base is 0' : 'nothing to compare' };
    },
  };
}

export function verdictColumn(title: string): Column {
  return {
    id: 'verdict',
    title,
    help: 'A change must pass the threshold and the scatter. “Likely” means that run-to-run noise could not be measured.',
    role: 'text',
    sortKey: (change) => -STANDINGS.indexOf(standingOf(change)),
    cell: (change) => explainedVerdict(change, change.result),
  };
}

function explainedVerdict(change: Change, judgement: Judgement): Cell {
  const cell = verdictCell(change, judgement);
  const isInherited = judgement.verdict === 'worse' && change.isInherited;
  return isInherited ? { ...cell, note: 'Mostly in the functions that it calls.' } : cell;
}

export function tailVerdictColumn(threshold: number): Column {
  return {
    id: 'tail',
    title: 'Tail',
    help: `The verdict on p99. It needs a change of ${Math.round(tailThreshold(threshold) * 100)}%, and ${VALUES_FOR_A_TAIL} values in every run.`,
    role: 'text',
    cell(change) {
      const { tail } = change.result;
      if (tail) return explainedVerdict(change, tail);
      return change.isMatched && change.grain === 'call' ? { text: 'too few calls', tone: 'muted' } : '';
    },
  };
}

export const hasTails = (rows: Change[]): boolean => rows.some(({ result }) => result.tail);

function intervalColumns(confidence: number): Column[] {
  // Student's quantile is slow, and both ends of a row are asked for in turn.
  let latest: { of: Judgement; ends?: [number, number] } | undefined;
  return ['low', 'high'].map((end, i) => ({
    id: end,
    title: `${confidence}% ${end}`,
    help: `The ${end} end of the ${confidence}% interval of the change.`,
    role: 'number',
    cell({ result }) {
      if (latest?.of !== result) latest = { of: result, ends: changeInterval(result, confidence) };
      const value = latest.ends?.[i];
      return value === undefined ? { missing: 'no interval' } : { value, unit: 'change', tone: 'muted' };
    },
  }));
}

function barColumn(confidence: number): Column {
  return {
    id: 'bar',
    title: '',
    help: 'The change with its interval. The band counts as no change.',
    role: 'graphic',
    sortKey: ({ result }) => result.change,
    cell({ result, setting: { threshold } }) {
      const { change } = result;
      if (change === undefined) return '';
      return { change, interval: changeInterval(result, confidence), threshold, tone: toneOf(result) };
    },
  };
}

const POINTS: Column = {
  id: 'points',
  title: 'Difference',
  help: 'The new share less the base’s, in percentage points.',
  role: 'number',
  cell: ({ result }) => ({ value: 100 * shiftOf(result), unit: 'pp', signed: true, tone: toneOf(result) }),
};

export interface TableShape {
  grain: Grain;
  threshold: number;
  confidence: number;
  /** Show the totals even beside the tails. */
  totals: boolean;
}

/** The columns after the name. `rows` are unfiltered, so that the columns hold still while a filter is typed. */
export function pairColumns(rows: Change[], { grain, threshold, confidence, totals }: TableShape): Column[] {
  const stat = statTitle(rows);
  const tails = hasTails(rows);
  const withTotals = grain === 'call' && (totals || !tails);
  const intervals = grain !== 'sample' && rows.some(({ result }) => result.test) ? intervalColumns(confidence) : [];
  // The wide tables of functions keep their verdicts on screen, and leave the intervals to the bar and the far end.
  const isWide = tails || withTotals;
  const figures = [
    ...(grain === 'call' ? callColumns(rows, withTotals) : []),
    ...SIDES.map((side) => figureColumn(side, SIDE_TITLES[side] + stat)),
    ...(grain === 'sample' ? [POINTS] : []),
  ];
  return [
    ...(withTotals ? [] : figures),
    withTotals ? { ...changeColumn(), title: stat ? `${stat.trim()} change` : 'Change' } : changeColumn(),
    ...(isWide ? [] : intervals),
    ...(withTotals && intervals.length === 0 ? [] : [barColumn(confidence)]),
    verdictColumn(isWide && stat === ' p50' ? 'Median' : 'Verdict'),
    ...(withTotals ? figures : []),
    ...(tails ? [tailVerdictColumn(threshold), changeColumn(tail)] : []),
    ...(tails ? SIDES.map((side) => figureColumn(side, `${SIDE_TITLES[side]} p99`, tail)) : []),
    ...(isWide ? intervals : []),
  ];
}
