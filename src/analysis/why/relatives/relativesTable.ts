// The table of the callers, or of the callees, of the selected function.
import type { Subject } from '../../../model';
import { type Cell, rowKey, type TableBlock } from '../../../protocol';
import type { Selection } from '../../select/selection';
import { nameCell } from '../../seriesColumns';

const LISTED = 10;

/** Per subject of the side: the calls between it and the selected function, and their time or weight. */
export class Tally {
  readonly calls: Uint32Array;
  readonly totals: Float64Array;

  constructor({ subjects }: Selection) {
    this.calls = new Uint32Array(subjects.length);
    this.totals = new Float64Array(subjects.length);
  }

  /** The subjects that have any: the largest in order, and the rest. */
  ranked(): Ranking {
    const { calls, totals } = this;
    const listed: number[] = [];
    const others: number[] = [];
    for (let id = 0; id < calls.length; id++) {
      if (calls[id] === 0) continue;
      let place = listed.length;
      while (place > 0 && totals[listed[place - 1]] < totals[id]) place--;
      if (place < LISTED) listed.splice(place, 0, id);
      else others.push(id);
      if (listed.length > LISTED) others.push(...listed.splice(LISTED));
    }
    return others.length === 1 ? { listed: [...listed, ...others], others: [] } : { listed, others };
  }
}

interface Ranking {
  listed: number[];
  others: number[];
}

export const ROLES = ['callers', 'callees'] as const;
export type Role = (typeof ROLES)[number];

const HEADINGS = {
  callers: { title: 'Called by', name: 'Caller', help: 'Of the selected function, when this one calls it.' },
  callees: { title: 'Calls', name: 'Callee', help: 'Of this function, when the selected one calls it.' },
};

export function sumOver(ids: number[], values: ArrayLike<number>): number {
  return ids.reduce((sum, id) => sum + values[id], 0);
}

/** The largest relatives, and one row for all the others. Nothing when there are none. */
export function relativesTable(
  role: Role,
  subjects: Subject[],
  { listed, others }: Ranking,
  titles: string[],
  cellsOf: (ids: number[]) => Cell[],
): TableBlock[] {
  if (listed.length === 0) return [];
  const rows = listed.map((id) => ({ key: rowKey(subjects[id]), cells: [nameCell(subjects[id]), ...cellsOf([id])] }));
  if (others.length > 0)
    rows.push({
      key: '',
      cells: [{ text: `${others.length.toLocaleString('en')} more`, tone: 'muted' }, ...cellsOf(others)],
    });
  const { title, name, help } = HEADINGS[role];
  const columns: TableBlock['columns'] = [
    { id: 'name', title: name, role: 'name' },
    ...titles.map((each) => ({ id: each.toLowerCase(), title: each, help, role: 'number' as const })),
  ];
  return [{ kind: 'table', id: role, title, columns, rows, firstRow: 0, totalRows: rows.length }];
}
