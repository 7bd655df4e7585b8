import type { Cell, Document } from '../protocol';
import { csvLines } from './csv';

/** Enough for any measurement, and few enough to hide the rounding of a change of unit. */
const DIGITS = 12;

/** The layout of ResultDatabase's DumpCsv: each field is followed by a comma and a blank, and an empty line ends the run. */
export function renderResultDatabase({ report }: Document): string {
  const tables = report.blocks.filter((block) => block.kind === 'table');
  const lineOf = (cells: Cell[]): string => {
    const used = cells.findLastIndex((cell) => cell !== '') + 1;
    return `${cells.slice(0, used).map(fieldOf).join(', ')}, \n`;
  };
  return tables
    .map(({ columns, rows }) =>
      [columns.map(({ title }) => title), ...rows.map(({ cells }) => cells)].map(lineOf).join(''),
    )
    .join('')
    .concat('\n');
}

function fieldOf(cell: Cell): string {
  if (typeof cell === 'string') return /^\w*$/.test(cell) ? cell : csvLines([[cell]]).slice(0, -1);
  return 'value' in cell ? String(Number(cell.value.toPrecision(DIGITS))) : '';
}
