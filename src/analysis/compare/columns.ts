// The columns of a table of changes.
import type { Grain } from '../../model';
import type { Cell } from '../../protocol';
import { nameCell } from '../seriesColumns';
import type { TableColumn } from '../table';
import type { Change } from './change';
import { changeInterval, type Judgement, shiftOf } from './judgement';
import { runsOf, tailThreshold, typical, VALUES_FOR_A_TAIL } from './judgeValues';
import { callsMoved, standingOf, STANDINGS } from './order';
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
    cell(change) {
      const cell = verdictCell(change, change.result);
      const calls = callsMoved(change);
      const marks = [
        change.result.verdict === 'worse' && change.isInherited && 'in callees',
        calls !== 0 && (calls > 0 ? 'more calls' : 'fewer calls'),
      ].filter(Boolean);
      return marks.length > 0 ? { ...cell, detail: marks.join(', ') } : cell;
    },
  };
}

export function tailVerdictColumn(threshold: number): Column {
  return {
    id: 'tail',
    title: 'Tail',
    help: `The verdict on p99. It needs a change of ${Math.round(tailThreshold(threshold) * 100)}%, and ${VALUES_FOR_A_TAIL} values in every run.`,
    role: 'text',
    cell(change) {
      const { tail } = change.result;
      if (tail) return verdictCell(change, tail);
      return change.isMatched && change.grain === 'call' ? { text: 'too few calls', tone: 'muted' } : '';
    },
  };
}

export const hasTails = (rows: Change[]): boolean => rows.some(({ result }) => result.tail);

function callColumns(rows: Change[]): Column[] {
  const differ = rows.some(({ result: { calls } }) => calls?.base !== calls?.next);
  return (differ ? SIDES : SIDES.slice(0, 1)).map((side) => ({
    id: differ ? `${SIDE_IDS[side]}Calls` : 'calls',
    title: differ ? `${SIDE_TITLES[side]} calls` : 'Calls',
    help: 'Calls per run.',
    role: 'number',
    cell({ result: { calls } }) {
      const value = calls?.[side];
      if (value === undefined) return { missing: 'no calls were recorded' };
      return { value, unit: 'count', tone: calls?.moved && side === 'next' ? 'warning' : undefined };
    },
  }));
}

function totalColumns(): Column[] {
  return SIDES.map((side, i) => ({
    id: `${SIDE_IDS[side]}Total`,
    title: `${SIDE_TITLES[side]} total`,
    help: 'Time over all calls, per run. One stall can swing it, so the verdict does not rest on it.',
    role: 'number',
    cell(change) {
      const value = change.totals()[i];
      return value === undefined ? { missing: 'no calls were recorded' } : { value, unit: change.unit };
    },
  }));
}

const TOTAL_CHANGE: Column = {
  id: 'totalChange',
  title: 'Total change',
  help: 'The new total less the base’s.',
  role: 'number',
  cell(change) {
    const [base, next] = change.totals();
    const isKnown = (base !== undefined || !change.base) && (next !== undefined || !change.next);
    return isKnown ? { value: shiftOf({ base, next }), unit: change.unit, signed: true } : { missing: 'no totals' };
  },
};

function intervalColumns(confidence: number): Column[] {
  return ['low', 'high'].map((end, i) => ({
    id: end,
    title: `${confidence}% ${end}`,
    help: `The ${end} end of the ${confidence}% interval of the change.`,
    role: 'number',
    cell({ result }) {
      const value = changeInterval(result, confidence)?.[i];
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
  cell: ({ result }) => ({ value: shiftOf(result), unit: 'share', signed: true, tone: toneOf(result) }),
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
  return [
    ...(grain === 'call' ? callColumns(rows) : []),
    ...(withTotals ? [...totalColumns(), TOTAL_CHANGE] : []),
    ...SIDES.map((side) => figureColumn(side, SIDE_TITLES[side] + stat)),
    ...(grain === 'sample' ? [POINTS] : []),
    changeColumn(),
    ...(grain !== 'sample' && rows.some(({ result }) => result.test) ? intervalColumns(confidence) : []),
    barColumn(confidence),
    verdictColumn((tails || withTotals) && stat === ' p50' ? 'Median' : 'Verdict'),
    ...(tails ? SIDES.map((side) => figureColumn(side, `${SIDE_TITLES[side]} p99`, tail)) : []),
    ...(tails ? [changeColumn(tail), tailVerdictColumn(threshold)] : []),
  ];
}
