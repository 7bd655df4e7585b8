import Papa from 'papaparse';
import type { Cell, DisplayUnit, Document } from '../protocol';
import { type FlatTable, flatten } from './flatten';
import { sentenceText, unitSize } from './formatCell';
import { withoutControls } from './plainText';
import { withoutLinks } from './withoutLinks';

/** Units that the column's title already says. */
const UNSPOKEN_UNITS = new Set(['', 'count', 'share', 'change', 'ratio']);

/** The tables of a document with numbers in full: times in ns or the chosen unit, shares and changes as fractions. */
export function renderCsv(document: Document, unit: DisplayUnit = 'auto'): string {
  const tables = withoutLinks(document)
    .report.blocks.flatMap(flatten)
    .filter((block) => block.kind === 'table');
  const timeUnit = unit === 'auto' ? 'ns' : unit;
  const headingOf = ({ title, caption }: FlatTable): string[][] => {
    const heading = caption ? sentenceText(caption, unit) : title;
    return heading && tables.length > 1 ? [[heading]] : [];
  };
  return tables.map((table) => csvLines([...headingOf(table), ...recordsOf(table, timeUnit)])).join('\n');
}

/** No text can start a formula in a spreadsheet. */
export function csvLines(records: (string | number)[][]): string {
  const safe = records.map((record) =>
    record.map((field) => (typeof field === 'string' ? withoutControls(field) : field)),
  );
  return `${Papa.unparse(safe, { newline: '\n', escapeFormulae: /^\s*[=+\-@]/ })}\n`;
}

type Field = [title: string, of: (cell: Cell) => string | number];

/** A column's unit goes in its title, or in a column of its own where it differs from row to row. */
function recordsOf({ columns, rows }: FlatTable, timeUnit: Exclude<DisplayUnit, 'auto'>): (string | number)[][] {
  const unitOf = (cell: Cell): string | undefined => {
    if (typeof cell === 'string' || !('unit' in cell)) return undefined;
    return cell.unit === 'ns' ? timeUnit : UNSPOKEN_UNITS.has(cell.unit) ? '' : cell.unit;
  };
  const valueOf = (cell: Cell): string | number => {
    if (typeof cell === 'string') return cell;
    if ('value' in cell) return cell.unit === 'ns' ? cell.value / unitSize(timeUnit) : cell.value;
    return 'text' in cell ? cell.text : '';
  };
  const detailOf = (cell: Cell): string => (typeof cell !== 'string' && 'detail' in cell && cell.detail) || '';

  const units = columns.map((_, i) =>
    [...new Set(rows.map((cells) => unitOf(cells[i])))].filter((each) => each !== undefined),
  );
  const mixed = columns.flatMap((_, i) => (units[i].length > 1 ? i : []));
  const oneUnitARow = rows.every((cells) => new Set(mixed.flatMap((i) => unitOf(cells[i]) ?? [])).size <= 1);
  const fields = columns.map(({ title }, i): Field[] => [
    [units[i].length === 1 && units[i][0] ? `${title} (${units[i][0]})` : title, valueOf],
    ...(rows.some((cells) => detailOf(cells[i])) ? [['Param', detailOf] satisfies Field] : []),
    ...(mixed.includes(i) && !oneUnitARow ? [[`${title} unit`, (cell) => unitOf(cell) ?? ''] satisfies Field] : []),
  ]);
  const hasUnitColumn = mixed.length > 0 && oneUnitARow;
  return [
    [...fields.flat().map(([title]) => title), ...(hasUnitColumn ? ['Unit'] : [])],
    ...rows.map((cells) => [
      ...fields.flatMap((ofColumn, i) => ofColumn.map(([, of]) => of(cells[i]))),
      ...(hasUnitColumn ? [mixed.map((i) => unitOf(cells[i])).find(Boolean) ?? ''] : []),
    ]),
  ];
}
