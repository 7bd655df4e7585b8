import type * as StringWidth from 'string-width';
import type { Cell, Column, DisplayUnit } from '../protocol';
import type { FlatTable, Footnotes } from './flatten';
import { formatCell } from './formatCell';
import { withoutControls } from './plainText';

/** A name longer than this overflows its column, so that one long name does not push every row's figures away. */
const WIDEST_NAME = 80;

/** Dresses the text of a cell, or of a title when there is no cell. */
export type Painter = (text: string, cell?: Cell) => string;

/** The aligned lines of a table, the titles first. */
export function alignedLines(
  { columns, rows }: FlatTable,
  unit: DisplayUnit,
  notes: Footnotes,
  paint: Painter,
): string[] {
  // Marks are numbered in reading order.
  const markWidths = columns.map(() => 0);
  for (const cells of rows)
    for (let i = 0; i < cells.length; i++) markWidths[i] = Math.max(markWidths[i], notes.markOf(cells[i]).length);
  const laidOut = columns.map(({ title, role }, i) => {
    const texts = [withoutControls(title)].concat(rows.map((cells) => withoutControls(formatCell(cells[i], unit))));
    const widths = texts.map(widthOf);
    const widest = widths.reduce((most, each) => Math.max(most, each));
    return { role, texts, widths, width: role === 'name' ? Math.min(widest, WIDEST_NAME) : widest };
  });
  const lineOf = (line: number, cells: Cell[]): string =>
    laidOut
      .map(({ role, texts, widths, width }, i) => {
        const mark = markWidths[i] > 0 && line > 0 ? notes.markOf(cells[i]) : '';
        return padded(paint(texts[line], cells[i]), role, width, width - widths[line], mark, markWidths[i]);
      })
      .join('  ')
      .trimEnd();
  return [lineOf(0, [])].concat(rows.map((cells, row) => lineOf(row + 1, cells)));
}

function padded(
  text: string,
  role: Column['role'],
  width: number,
  spare: number,
  mark: string,
  markWidth: number,
): string {
  if (role === 'number') return spaces(spare) + text + mark + spaces(markWidth - mark.length);
  const marked = markWidth > 0 ? `${text} ${mark}` : text;
  if (spare >= 0) return marked + spaces(markWidth - mark.length + spare);
  return `${marked}\n${spaces(width + (markWidth > 0 ? markWidth + 1 : 0))}`;
}

const runsOfSpaces: string[] = [];

function spaces(count: number): string {
  return (runsOfSpaces[count] ??= ' '.repeat(count));
}

/** Nearly all text is one column a character. The library for the rest is slow to run, and even to load. */
function widthOf(text: string): number {
  if (/^[ -\u02ff\u2010-\u2027\u203a\u2190-\u2193\u2212\u221e\u25b2\u25bc]*$/.test(text)) return text.length;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would load it for every table
  return (require('string-width') as typeof StringWidth).default(text);
}
