// What each column of a plain table is for.
import type { StatId } from '../../../protocol';
import { isMissing } from '../../shared/localeNumber';
import {
  BOOKKEEPING_WORDS,
  CODE_WORDS,
  type Heading,
  headingOf,
  MAYBE_PARAMETER_WORDS,
  NAME_WORDS,
  namesMeasurement,
  PARAMETER_WORDS,
  statOf,
  UNIT_WORDS,
} from './headings';
import { holdsNumbers, type Layout } from './layout';

/**
 * `label` and `parameter` tell apart series of one name; `counter` numbers the rows; `figure` is a summary figure, and
 * `measure` a value of a series.
 */
export type Role = 'name' | 'label' | 'parameter' | 'metric' | 'unit' | 'counter' | 'ignored' | 'figure' | 'measure';

export interface TableColumn extends Heading {
  index: number;
  role: Role;
  figure?: StatId;
}

/** Dates, times of day and hashes differ from row to row without making the rows different things. */
const STAMP =
  /^(\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?:\d\d|\d\d? [a-z]{3,9} \d{4}|[\da-f]{8}-[\da-f]{4}-)/i;
const ROWS_LOOKED_AT = 200;

export function columnsOf({ table, width }: Layout): TableColumn[] {
  const rows = table.sample
    .slice(0, ROWS_LOOKED_AT)
    .filter((cells) => !cells[0].startsWith('#') && (cells.length > 1 || width === 1));
  const cellsOf = (index: number): string[] => rows.map((cells) => cells[index] ?? '');
  const columns = Array.from({ length: width }, (_, index): TableColumn => {
    const heading = headingOf(table.header[index] ?? '');
    return {
      ...heading,
      index,
      role: roleOf(heading, cellsOf(index), index === 0 && width > 1 && table.header.length > 0),
    };
  });
  const having = (role: Role): TableColumn[] => columns.filter((column) => column.role === role);

  const [first] = having('measure');
  if (having('measure').length > 1) {
    if (MAYBE_PARAMETER_WORDS.has(first.key) && !having('measure').slice(1).every(statOf)) first.role = 'parameter';
    else if (first.index === 0 && !namesMeasurement(first) && countsUp(cellsOf(0))) first.role = 'counter';
  }
  if (having('measure').some((column) => ['mean', 'p50'].includes(statOf(column) ?? ''))) {
    for (const column of having('measure')) {
      column.figure = statOf(column);
      if (column.figure) column.role = 'figure';
    }
    // Before the figures, `n` is the size of the problem.
    const count = columns.find(({ key, index }) => key === 'n' && index > first.index);
    if (count) [count.role, count.figure] = ['figure', 'count'];
  }
  const labels = having('label');
  const name = [...NAME_WORDS].map((word) => labels.find(({ key }) => key === word)).find(Boolean) ?? labels[0];
  if (name) name.role = 'name';
  return columns;
}

function roleOf(heading: Heading, cells: string[], mayBeIndex: boolean): Role {
  const { key, text } = heading;
  if (UNIT_WORDS.has(key)) return 'unit';
  if (PARAMETER_WORDS.has(key)) return 'parameter';
  if (NAME_WORDS.has(key) || CODE_WORDS.has(key)) return 'label';
  const isNumeric = holdsNumbers(cells);
  if (BOOKKEEPING_WORDS.has(key) || (mayBeIndex && text === '' && isNumeric)) return isNumeric ? 'counter' : 'ignored';
  if (isNumeric) return 'measure';
  if (key === 'metric') return 'metric';
  const present = cells.filter((cell) => !isMissing(cell));
  if (present.length > 0 && present.every((cell) => STAMP.test(cell))) return 'ignored';
  // Its first values may be missing, or be failures.
  if (namesMeasurement(heading) && (heading.unit !== '' || present.length === 0)) return 'measure';
  return present.length > 0 ? 'label' : text ? 'measure' : 'ignored';
}

function countsUp(cells: string[]): boolean {
  const numbers = cells.map(Number).filter(Number.isFinite);
  return numbers.length >= 3 && numbers[0] <= 1 && numbers.every((number, i) => number === numbers[0] + i);
}
