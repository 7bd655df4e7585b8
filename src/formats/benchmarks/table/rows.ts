// Turns the rows of a plain table into values of series.
import { type Figures, UserError } from '../../../protocol';
import { columnKey, type DelimitedTable } from '../../shared/delimited';
import { isMissing, isNumber, parseNumber } from '../../shared/localeNumber';
import { noteCutOff, noteUnreadable } from '../../shared/resultProblems';
import { scaledMetric } from '../../shared/resultUnits';
import type { RowTable } from '../../shared/rowTable';
import type { RunBuilder } from '../../shared/runBuilder';
import type { RowSink } from '../tableScanner';
import type { Role, TableColumn } from './columns';
import { headingOf, isRepetition, namesMeasurement, splitQuantity, statOf } from './headings';

/** Where the values of one measure go, for the rows that share their name, labels and unit. */
interface Target {
  subject: number;
  rows: RowTable;
  scale: number;
}

const FOOTER = /^((grand |sub)?totals?|sum|average|mean|median):?$/i;

/** "Total" anywhere, or any figure, such as "Std Dev", in the place of a number. */
function labelsFooter(cell: string, role: Role): boolean {
  const wantsNumber = role === 'counter' || role === 'measure';
  return FOOTER.test(cell) || (wantsNumber && /^[a-z]/i.test(cell) && !!statOf({ name: cell, key: columnKey(cell) }));
}

export class PlainRows implements RowSink<Target[]> {
  readonly layout: RowSink<Target[]>['layout'];
  readonly measures: TableColumn[];
  /** The columns that decide a row's targets. */
  private readonly identifying: TableColumn[];
  /** Per measure, the sum of its cells so far, to know a row of totals by. */
  private readonly sums: Float64Array;
  private readonly figures: TableColumn[];
  private readonly qualifiers: TableColumn[];
  private readonly single: Partial<Record<Role, number>> = {};
  private readonly known = new Map<string, Target[]>();
  private readonly qualifiersOfSubject = new Map<number, string[]>();
  private rowsRepeat = false;

  constructor(
    private readonly table: DelimitedTable,
    private readonly columns: TableColumn[],
    private readonly out: RunBuilder,
  ) {
    const having = (...roles: Role[]): TableColumn[] => columns.filter(({ role }) => roles.includes(role));
    this.measures = having('measure');
    this.figures = having('figure');
    this.qualifiers = having('label', 'parameter');
    this.identifying = having('name', 'label', 'parameter', 'metric', 'unit');
    this.sums = new Float64Array(this.measures.length);
    const [identifying, numbers, counters] = [this.identifying, this.measures, having('counter')].map((some) =>
      some.map(({ index }) => index),
    );
    this.layout = { width: columns.length, identifying, numbers, counters };
    for (const { role, index } of columns) this.single[role] ??= index;
  }

  store(targets: Target[], values: Float64Array, line: number): void {
    for (let measure = 0; measure < values.length; measure++)
      this.addValue(targets[measure], measure, values[measure], line);
  }

  add(cells: string[], line: number, ended: boolean): Target[] | undefined {
    const { out, columns } = this;
    if (this.isComment(cells)) return undefined;
    const isShort = cells.length < Math.min(columns.length, this.table.sample[0]?.length ?? 0);
    if (!ended && (isShort || this.table.endsMidNumber(cells))) return void noteCutOff(out, line);
    if (cells.length === 1 && columns.length > 1) {
      return void out.problem(
        'table-other-text',
        'info',
        '{n} {line is|lines are} not part of the table, and ignored.',
        line,
      );
    }
    if (cells.slice(columns.length).some(Boolean)) return void noteUnreadable(out, line);
    if (this.isHeaderAgain(cells, line)) return undefined;
    const key = this.identifying.map(({ index }) => cells[index]).join('\0');
    if (this.isFooter(cells, key)) {
      return void out.problem(
        'table-footer',
        'info',
        '{n} {row sums|rows sum} up the others, and {is|are} left out.',
        line,
      );
    }
    if (cells.every(isMissing)) return undefined;

    let targets = this.known.get(key);
    if (targets) this.rowsRepeat = true;
    else this.known.set(key, (targets = this.measures.map((column) => this.targetOf(cells, column, ''))));
    for (const [measure, column] of this.measures.entries()) {
      const { value, unit } = this.quantityIn(cells, column, line);
      this.addValue(unit ? this.targetOf(cells, column, unit) : targets[measure], measure, value, line);
    }
    if (this.figures.length > 0) return void this.report(cells, line);
    return this.rowsRepeat ? targets : undefined;
  }

  /** A label that is the same in every row tells nothing apart, and would keep two files from matching. */
  finish(): void {
    const all = [...this.qualifiersOfSubject.values()];
    const tells = this.qualifiers.map(
      ({ role }, i) => role === 'parameter' || all.some((texts) => texts[i] !== all[0][i]),
    );
    for (const [subject, texts] of this.qualifiersOfSubject)
      this.out.subjects[subject].param = texts.filter((text, i) => text && tells[i]).join(' ');
  }

  /** Refuses the header of a second table, whose rows would pass for more of the first, in its units. */
  private isHeaderAgain(cells: string[], line: number): boolean {
    const numeric = this.figures.length > 0 ? this.figures : this.measures;
    if (numeric.some(({ index }) => !/^\p{L}/u.test(cells[index] ?? '') || isMissing(cells[index]))) return false;
    const isSame = ({ index }: TableColumn): boolean => columnKey(cells[index] ?? '') === this.table.keys[index];
    if (numeric.every(isSame)) return true;
    const sharesHeading = this.columns.some((column) => column.text !== '' && isSame(column));
    if (
      !sharesHeading &&
      !numeric.some(({ index }) => !/\d/.test(cells[index]) && namesMeasurement(headingOf(cells[index])))
    )
      return false;
    throw new UserError(`Line ${line} starts a second table with other columns. Save each table as a file of its own.`);
  }

  /** A name may start with `#`, and a spreadsheet's errors do. */
  private isComment(cells: string[]): boolean {
    if (!cells[0].startsWith('#') || /^#[A-Z/0]+[!?]$/.test(cells[0])) return false;
    return /^#(\s|$)/.test(cells[0]) || !this.measures.some(({ index }) => isNumber(cells[index] ?? ''));
  }

  private addValue({ subject, rows, scale }: Target, measure: number, value: number, line: number): void {
    if (Number.isNaN(value)) return;
    rows.add(subject, value * scale);
    this.sums[measure] += value;
    this.out.foundAt(subject, line);
  }

  private quantityIn(cells: string[], { index }: TableColumn, line: number): { value: number; unit: string } {
    const cell = cells[index] ?? '';
    const [digits, unit] = splitQuantity(cell);
    const value = parseNumber(digits, this.table.styleOf(index), line);
    if (Number.isFinite(value)) return { value, unit };
    if (!isMissing(cell)) {
      const message = `{n} {cell holds|cells hold} no number, such as "${cell.slice(0, 40)}", and {is|are} left out.`;
      this.out.problem('cell-unreadable', 'loss', message, line);
    }
    return { value: NaN, unit: '' };
  }

  private report(cells: string[], line: number): void {
    const centre = this.figures.find(({ figure }) => figure === 'mean' || figure === 'p50') ?? this.figures[0];
    const rowUnit = this.cell(cells, 'unit') || splitQuantity(cells[centre.index] ?? '')[1] || centre.unit;
    const figures: Figures = {};
    for (const column of this.figures) {
      const { value, unit } = this.quantityIn(cells, column, line);
      const { scale } = scaledMetric('', unit || column.unit || rowUnit);
      if (column.figure) figures[column.figure] = column.figure === 'count' ? value : value * scale;
    }
    const subject = this.subjectOf(cells, this.cell(cells, 'name') || 'value');
    this.out.foundAt(subject, line);
    this.out.report('trial', subject, scaledMetric(this.cell(cells, 'metric') || 'value', rowUnit).metric, figures);
  }

  /** With a name column, each measure is a metric of that name; without, a series of its own. */
  private targetOf(cells: string[], column: TableColumn, typedUnit: string): Target {
    const isLong = this.single.name !== undefined;
    const isOnly = this.measures.length + this.figures.length === 1 || isRepetition(column);
    const heading = (!isRepetition(column) && column.text) || (isOnly ? 'value' : `column ${column.index + 1}`);
    const named = this.cell(cells, 'metric');
    const metricName = isLong && !isOnly ? `${named} ${column.name || heading}`.trim() : named || 'value';
    const unit = typedUnit || column.unit || this.cell(cells, 'unit');
    const { metric, scale } = scaledMetric(metricName, unit, `${named} ${heading}`);
    const subject = this.subjectOf(
      cells,
      isLong ? this.cell(cells, 'name') || '(no name)' : heading,
      isLong || isRepetition(column) ? undefined : column.name,
    );
    return { subject, scale, rows: this.out.rows({ grain: 'trial', metric }) };
  }

  private subjectOf(cells: string[], name: string, stableName?: string): number {
    const texts = this.qualifiers.map(({ index, role, key, unit, name: title }) => {
      const cell = cells[index] ?? '';
      if (role === 'label' || cell === '') return cell;
      const text =
        (isNumber(cell) ? String(this.table.number(cells, index)) : cell) + (/^bytes$/i.test(unit) ? '' : unit);
      return key === 'size' || key.startsWith('param') ? text : `${title.toLowerCase().replace(/\s+/g, '_')}=${text}`;
    });
    const subject = this.out.subject(name.normalize(), texts.join('\0'), { stableName: stableName || undefined });
    if (texts.length > 0) this.qualifiersOfSubject.set(subject, texts);
    return subject;
  }

  /** A benchmark may be called "total" too, but its one value is not the sum of several runs of the others. */
  private isFooter(cells: string[], key: string): boolean {
    const column = this.columns.find(({ index, role }) => labelsFooter(cells[index] ?? '', role));
    if (!column || column.role === 'ignored') return false;
    if (['counter', 'parameter', 'measure'].includes(column.role)) return true;
    if (this.known.has(key) || !this.rowsRepeat) return false;
    return this.measures.some(({ index }, i) => Math.abs(this.table.number(cells, index) / this.sums[i] - 1) < 1e-6);
  }

  private cell(cells: string[], role: Role): string {
    return cells[this.single[role] ?? -1] ?? '';
  }
}
