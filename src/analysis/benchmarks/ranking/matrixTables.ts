import { type Cell, rowKey } from '../../../protocol';
import { defineTable, type Table, type TableColumn } from '../../table';
import { bandOf, type Matrix, type RankedKernel } from './matrix';

/** Past this many characters of headings, cases are numbered and named in a key. */
const WIDEST_HEADINGS = 110;
const WIDTH_OF_A_CELL = 10;

export function kernelKey({ metric, unit }: Matrix, { kernel }: RankedKernel): string {
  return rowKey({ name: kernel, param: `ranked by ${metric} in ${unit}` });
}

export function ratioCell(ratio: number | undefined): Cell {
  return ratio === undefined ? { missing: 'not measured' } : { value: ratio, unit: 'ratio', band: bandOf(ratio) };
}

/** The names of the cases without the segments that all of them share. */
function shortNames(columns: string[]): string[] {
  const split = columns.map((column) => column.split('/'));
  const shared = new Set(split[0].filter((segment) => split.every((segments) => segments.includes(segment))));
  const short = split.map((segments) => segments.filter((segment) => !shared.has(segment)).join('/'));
  return columns.map((column, i) => short[i] || column.replace(/\/real_time$/, '') || 'Result');
}

function kernelCell({ kernel, production, missing }: RankedKernel): Cell {
  const note =
    missing > 0 ? 'Lacks some cases: it is scored on those that it has, and listed after the others.' : undefined;
  return { text: production ? `${kernel}*` : kernel, strong: production, note };
}

function caseColumn({ unit }: Matrix, column: string, title: string): TableColumn<RankedKernel> {
  return {
    id: `case:${column}`,
    title,
    help: column || undefined,
    role: 'number',
    sortKey: ({ cells }) => cells.get(column)?.ratio,
    cell({ cells }) {
      const cell = cells.get(column);
      return cell && bandOf(cell.ratio) === 0 ? { value: cell.value, unit, band: 0 } : ratioCell(cell?.ratio);
    },
  };
}

/** The table of a matrix, followed by the key to its columns where it needs one. */
export function matrixTables(matrix: Matrix, index: number): Table[] {
  const { group, metric, better, columns, rows } = matrix;
  const names = shortNames(columns);
  const isNumbered =
    names.some(({ length }) => length > 2 * WIDTH_OF_A_CELL) && names.join('  ').length > WIDEST_HEADINGS;
  const table = defineTable<RankedKernel>({
    id: `ranking${index}`,
    title: `${group ? `${group.replace(/_$/, '')}: ` : ''}${metric}, ${better ?? 'lower'} is ${better ? 'better' : 'taken as better'}`,
    items: rows,
    key: (row) => kernelKey(matrix, row),
    columns: [
      { id: 'name', title: 'Kernel', role: 'name', cell: kernelCell },
      {
        id: 'geomean',
        title: 'Geomean',
        help: 'The geometric mean of the kernel’s ratios to the best of each case.',
        role: 'number',
        cell: ({ geomeanRatio }) => ratioCell(geomeanRatio),
      },
      ...columns.map((column, i) => caseColumn(matrix, column, isNumbered ? `#${i + 1}` : names[i])),
    ],
  });
  if (!isNumbered) return [table];
  const key = defineTable<number>({
    id: `cases${index}`,
    items: [...columns.keys()],
    key: (i) => rowKey({ name: columns[i], param: `case of table ${index}` }),
    columns: [
      { id: 'number', title: 'Column', role: 'text', cell: (i) => `#${i + 1}` },
      { id: 'case', title: 'Case', role: 'name', cell: (i) => columns[i] },
    ],
  });
  return [table, key];
}
