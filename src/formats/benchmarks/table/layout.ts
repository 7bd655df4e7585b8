// Finds a table that has no known header: its separator, its heading row and where its rows start.
import { BLANKS, DelimitedTable, splitRow } from '../../shared/delimited';
import type { Head } from '../../shared/head';
import { isMissing, isNumber } from '../../shared/localeNumber';
import { headingOf, isKnown, isUnit, namesMeasurement, splitQuantity } from './headings';

/** Stands for "one cell a line". */
export const NO_SEPARATOR = '\u001f';
/** On a tie the earlier wins: "a;1,5" and "1,5" also split at their commas. */
const SEPARATORS = ['\t', ';', '|', NO_SEPARATOR, ','];
const LINES_LOOKED_AT = 200;
/** Rows above the header that hold numbers too, such as "threads,4". */
const MOST_SETTINGS_ABOVE = 8;

const TITLE_LINES = 6;
/** Arrays in source code are rows of numbers too. */
const CODE =
  /^(#\s*(include|define|if)|import |from \S+ import |use \w|package \w|\/[/*] )|(\s=\s.*[[{(;]|\)\s?\{|^\};?)$/;

export interface Layout {
  /** Its header is empty when the file has none, and takes in a row of units. */
  table: DelimitedTable;
  width: number;
  /** It is mostly a table, or has a header that speaks of measurements. */
  isConvincing: boolean;
  /** The line of a header that has fewer cells than the rows. */
  narrowHeader?: number;
}

interface Line {
  number: number;
  cells: string[];
  isComment: boolean;
  isData: boolean;
}

interface Split {
  separator: string;
  lines: Line[];
  /** The lines that hold numbers and have the most usual number of cells. */
  rows: Line[];
}

const isValue = (cell: string): boolean => /\p{Nd}/u.test(cell) && isNumber(splitQuantity(cell)[0]);

/** Most of the cells that say anything are numbers. */
export function holdsNumbers(cells: readonly string[]): boolean {
  const present = cells.filter((cell) => !isMissing(cell));
  return present.length > 0 && present.filter(isValue).length * 2 >= present.length;
}

export function findLayout(head: Head): Layout | undefined {
  if (/^\s*(\{|\[\s*[\d{["]\S*,|\[\s*[{["\n]|<)/.test(head.text) || head.text.includes('\0')) return undefined;
  const texts = head.lines.slice(0, LINES_LOOKED_AT);
  let best: Split | undefined;
  for (const separator of SEPARATORS) {
    if (separator !== NO_SEPARATOR && !texts.some((text) => text.includes(separator))) continue;
    const split = splitAt(texts, separator);
    // "64,1200" under "size,time" is two numbers.
    const winsTies = separator === ',' && best?.separator === NO_SEPARATOR && hasHeaderOfTwo(split);
    if (split.rows.length > (best?.rows.length ?? 0) * (winsTies ? 0.9 : 1.1)) best = split;
  }
  return best ? layoutOf(head, best) : alignedLayout(head, splitAt(texts, BLANKS));
}

/** Any log has numbers between blanks, so such columns need a header of measurements, or to be all that there is. */
function alignedLayout(head: Head, split: Split): Layout | undefined {
  const { lines, rows } = split;
  if (rows.length < 2) return undefined;
  const layout = layoutOf(head, split);
  const { header } = layout.table;
  const isTable =
    header.length === rows[0].cells.length
      ? header.some((name) => namesMeasurement(headingOf(name))) && rows.length >= (lines.length - 3) * 0.8
      : lines.every(
          ({ cells, isComment }) => isComment || (cells.length === rows[0].cells.length && cells.every(isValue)),
        );
  return isTable ? layout : undefined;
}

function splitAt(texts: string[], separator: string): Split {
  const lines = linesOf(texts, separator);
  return { separator, lines, rows: rowsOfUsualWidth(lines, separator) };
}

function linesOf(texts: string[], separator: string): Line[] {
  return texts.flatMap((text, i) => {
    const isComment = text.trimStart().startsWith('#');
    const cells = splitRow(isComment && separator === BLANKS ? text.replace('#', '') : text, separator);
    return cells.some(Boolean) ? { number: i + 1, cells, isComment, isData: !isComment && cells.some(isValue) } : [];
  });
}

function rowsOfUsualWidth(lines: Line[], separator: string): Line[] {
  const byWidth = new Map<number, Line[]>();
  for (const line of lines) {
    if (!line.isData || (line.cells.length < 2 && separator !== NO_SEPARATOR)) continue;
    if (!byWidth.get(line.cells.length)?.push(line)) byWidth.set(line.cells.length, [line]);
  }
  return [...byWidth.values()].reduce((most, rows) => (rows.length > most.length ? rows : most), []);
}

function hasHeaderOfTwo({ lines, rows }: Split): boolean {
  const above = lines.findLast(({ number }) => number < (rows[0]?.number ?? 0));
  return above !== undefined && !above.isComment && above.cells.filter(Boolean).length === 2;
}

function layoutOf(head: Head, { separator, lines, rows }: Split): Layout {
  const numeric = rows[0].cells.flatMap((_, column) =>
    holdsNumbers(rows.map(({ cells }) => cells[column])) ? column : [],
  );
  const header = separator === NO_SEPARATOR ? loneHeading(lines, rows[0]) : headerAmong(lines, rows, numeric);
  const below = lines.filter(({ number }) => number > (header?.number ?? rows[0].number - 1));
  const units = header && below[0] && isRowOfUnits(below[0]) ? below[0] : undefined;
  const names = (header?.cells ?? []).map((name, i) =>
    units && isUnit(unbracketed(units.cells[i])) ? `${name} (${unbracketed(units.cells[i])})` : name,
  );
  const table = new DelimitedTable(head, separator, (units ?? header)?.number ?? rows[0].number - 1, names);
  const data = below.filter(({ isData }) => isData).length;
  const said = lines.filter(({ isComment }) => !isComment).length;
  const isMostlyRows =
    data >= 2 &&
    rows.length >= data / 2 &&
    data >= said * 0.6 - (header ? TITLE_LINES : 0) &&
    data >= below.filter(({ isComment }) => !isComment).length / 2;
  const looksLikeCode = lines.filter(({ cells }) => CODE.test(cells.join(separator).slice(0, 200))).length > 1;
  const speaksOfMeasurements = numeric.some((column) => namesMeasurement(headingOf(names[column] ?? '')));
  const above = lines.findLast(({ number }) => number < rows[0].number);
  const isNarrow =
    !header && above && !above.isComment && above.cells.length > 1 && above.cells.length < rows[0].cells.length;
  return {
    table,
    width: Math.max(names.length, rows[0].cells.length),
    isConvincing: !looksLikeCode && (speaksOfMeasurements || isMostlyRows),
    narrowHeader: isNarrow && above.cells.some((name) => isKnown(headingOf(name))) ? above.number : undefined,
  };
}

const unbracketed = (cell = ''): string => cell.replace(/^[([]|[)\]]$/g, '');

function isRowOfUnits({ cells }: Line): boolean {
  return (
    cells.some((cell) => isUnit(unbracketed(cell))) &&
    cells.every((cell) => isMissing(cell) || isUnit(unbracketed(cell)))
  );
}

/** Above one number a line, a word is a heading and a sentence is a title. */
function loneHeading(lines: Line[], first: Line): Line | undefined {
  const [above, twoAbove] = [1, 2].map((up) => lines.find(({ number }) => number === first.number - up));
  const heading = above && twoAbove && !twoAbove.isComment && isRowOfUnits(above) ? twoAbove : above;
  if (!heading) return undefined;
  const [text] = heading.cells;
  return namesMeasurement(headingOf(text)) || (!heading.isComment && /^[\p{L}\d_./-]+$/u.test(text))
    ? heading
    : undefined;
}

/** Of the lines near the top that have words where the rows have numbers, the one with the most words that we know. */
function headerAmong(lines: Line[], rows: Line[], numeric: number[]): Line | undefined {
  const limit = rows[Math.min(MOST_SETTINGS_ABOVE, rows.length - 1)].number;
  let best: { line: Line; score: number } | undefined;
  for (const line of lines) {
    if (line.number > limit) break;
    const { cells, isComment, isData, number } = line;
    const known = cells.filter((cell) => isKnown(headingOf(cell))).length;
    const isAboveRows = number < rows[0].number;
    const named = numeric.filter(
      (column) => (column === 0 && cells[0] === '') || (!isMissing(cells[column] ?? '') && !isValue(cells[column])),
    );
    // The columns of a matrix may be headed by numbers, as in "size,1,2,4".
    const headsMatrix =
      number === rows[0].number &&
      (isKnown(headingOf(cells[0])) || cells[0] === '') &&
      numeric[0] === 0 &&
      !isValue(cells[0]);
    const fits = named.length === numeric.length && !isRowOfUnits(line) && (known > 0 || (isAboveRows && !isComment));
    const isMatrixOfNames =
      isData && number === rows[0].number && ['name', 'benchmark'].includes(headingOf(cells[0]).key);
    if (!fits && !headsMatrix && !isMatrixOfNames) continue;
    if (known >= (best?.score ?? 0) + (isAboveRows ? 0 : 1) || !best) best = { line, score: known };
  }
  return best?.line;
}
