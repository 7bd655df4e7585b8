// The columns that only functions have: how often they were called, and for how long in all.
import type { TableColumn } from '../table';
import type { Change } from './change';
import { shiftOf } from './judgement';

type Column = TableColumn<Change>;

const CALLS: Column = {
  id: 'calls',
  title: 'Calls',
  help: 'Calls per run on the new side.',
  role: 'number',
  cell: ({ next, result: { calls } }) =>
    calls?.next === undefined
      ? { missing: next ? 'the input does not count calls' : 'not on this side' }
      : { value: calls.next, unit: 'count', tone: calls.moved ? 'warning' : undefined },
};

const hadOtherCalls = ({ result: { calls } }: Change): boolean =>
  calls?.base !== undefined && (calls.moved !== 0 || calls.next === undefined);

const FORMER_CALLS: Column = {
  id: 'baseCalls',
  title: 'Was',
  help: 'Calls per run in the base, where their number has changed.',
  role: 'number',
  sortKey: (change) => (hadOtherCalls(change) ? change.result.calls?.base : undefined),
  cell: (change) => (hadOtherCalls(change) ? { value: change.result.calls?.base ?? 0, unit: 'count' } : ''),
};

const TOTALS = ['Base', 'New'].map((side, i): Column => ({
  id: `${side.toLowerCase()}Total`,
  title: `${side} total`,
  help: 'Time over all calls, per run. One stall can swing it, so the verdict does not rest on it.',
  role: 'number',
  cell(change) {
    const value = change.totals()[i];
    return value === undefined ? { missing: 'no calls were recorded' } : { value, unit: change.unit };
  },
}));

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

export function callColumns(rows: Change[], withTotals: boolean): Column[] {
  return [CALLS, ...(rows.some(hadOtherCalls) ? [FORMER_CALLS] : []), ...(withTotals ? [...TOTALS, TOTAL_CHANGE] : [])];
}
