// Plain tables of measurements: long (a column names the series), wide (a column a series), or one number a line.
import { UserError } from '../../../protocol';
import { BLANKS, findTable } from '../../shared/delimited';
import type { FileFormat } from '../../shared/format';
import type { Head } from '../../shared/head';
import { hasTwoReadings } from '../../shared/localeNumber';
import { timeScale } from '../../shared/resultUnits';
import type { RunBuilder } from '../../shared/runBuilder';
import { scanTable } from '../tableScanner';
import { columnsOf, type TableColumn } from './columns';
import { headingOf, splitQuantity } from './headings';
import { findLayout, type Layout, NO_SEPARATOR } from './layout';
import { PlainRows } from './rows';

const holdsMeasurements = ({ role }: TableColumn): boolean => role === 'measure' || role === 'figure';

/** Such a file gets a refusal that says what it lacks. */
function isHeaderAlone(head: Head): boolean {
  const table = head.lines.filter(Boolean).length <= 3 ? findTable(head, () => true) : undefined;
  return table?.keys.some((key, i) => key === 'value' || headingOf(table.header[i]).unit !== '') ?? false;
}

function refuseAmbiguous({ table, narrowHeader, width }: Layout): void {
  if (narrowHeader) {
    throw new UserError(
      `Line ${narrowHeader}: the header has fewer cells than the ${width} of the rows under it. If numbers or names hold ` +
        `"${table.separator}", put them in quotes or separate the columns another way; otherwise name every column.`,
    );
  }
  if (table.separator !== NO_SEPARATOR || table.header.length > 0) return;
  const firsts = table.sample.map(([text]) => Number(/^(\d+),\d+$/.exec(text)?.[1]));
  if (firsts.length > 1 && firsts.every((first, i) => i === 0 || first > firsts[i - 1])) {
    throw new UserError(
      `Line ${table.headerLine + 1}: "${table.sample[0][0]}" could be one number with a decimal comma, or two columns. Add a header to say which.`,
    );
  }
}

/** Any table of numbers can be summarized, but only a fine unit of time or a rate shows that they are measurements. */
function measuresPerformance({ table }: Layout, columns: TableColumn[]): boolean {
  const [first = []] = table.sample;
  return columns.some((column) => {
    const cell = first[column.index] ?? '';
    const measured = holdsMeasurements(column);
    const unit = column.role === 'unit' ? cell : measured ? column.unit || splitQuantity(cell)[1] : '';
    return (timeScale(unit) ?? Infinity) <= 1e9 || /\/s(ec)?$|flops$/i.test(unit);
  });
}

/** Programs write tabs with decimal points, but so does a spreadsheet that groups thousands with points. */
function noteAssumedPoint({ table }: Layout, { measures }: PlainRows, out: RunBuilder): void {
  if (table.separator === ',' || table.separator === BLANKS) return;
  for (const { index } of measures) {
    const example = table.sample.find((row) => row[index]?.includes('.') && hasTwoReadings(row[index]))?.[index];
    const isGrouped = table.styleOf(index) === ',';
    if (!example || table.numberStyles.isCertain || (!isGrouped && table.separator !== '\t')) continue;
    const message = isGrouped
      ? `Numbers such as ${example} are read as whole ones, with grouped thousands. If they are decimals, write one as ${example}0.`
      : `The point in numbers such as ${example} is read as a decimal point. If it groups thousands, save the file without grouping.`;
    out.problem(isGrouped ? 'grouping-assumed' : 'decimal-point-assumed', 'info', message);
  }
}

export const plainTable: FileFormat = {
  id: 'table',
  title: 'Table of measurements',
  lastResort: true,

  sniff(head) {
    const layout = findLayout(head);
    if (!layout) return isHeaderAlone(head) ? 1 : 0;
    const columns = layout.isConvincing ? columnsOf(layout) : [];
    if (!columns.some(holdsMeasurements)) return 0;
    return measuresPerformance(layout, columns) ? 2 : 1;
  },

  async read(input, out) {
    const layout = findLayout(input.head);
    if (!layout) throw new UserError('The table has no measurements: no row holds a number.');
    refuseAmbiguous(layout);
    const { table } = layout;
    const columns = columnsOf(layout);
    if (!columns.some(holdsMeasurements))
      throw new UserError('The table has no measurements: its only numbers count the rows or are parameters.');
    const rows = new PlainRows(table, columns, out);
    await scanTable(input, table, rows);
    rows.finish();
    noteAssumedPoint(layout, rows, out);
  },
};
