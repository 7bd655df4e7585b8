// Whether "1.234" and "1,234" are decimals or whole numbers, in each column of a table.
import { type DecimalMark, decimalMarkOf, hasTwoReadings, type NumberStyle, parseNumber } from './localeNumber';

/** Under such a heading, neither "12,372" nor "12.372" is a fraction, unless it is of an average. */
const WHOLE_THINGS = /(?:^|[^a-z])(bytes|count|cycles|instructions|iterations)\W?$/i;
const AVERAGE = /mean|avg|average|per|\//i;
/** Spreadsheets group whole ns with commas, but programs write ns with three decimals after a point. */
const NANOSECONDS = /[^a-z]ns\W?$/i;

export interface ColumnStyles {
  /** Columns past its end have no number in the first rows. */
  styles: NumberStyle[];
  /** Some number leaves no doubt, as "0.5" and "1.234.567" do. */
  isCertain: boolean;
}

/** A column's own numbers come first, then the rest of the table, since a file has one locale, then the separator. */
export function columnStylesOf(header: string[], rows: string[][], separator: string): ColumnStyles {
  const width = Math.max(header.length, ...rows.map(({ length }) => length));
  const columns = Array.from({ length: width }, (): string[] => []);
  for (const cells of rows) cells.forEach((cell, i) => columns[i].push(withoutUnit(cell)));
  const told = decimalMarkOf(columns.flat());
  const likely = told ? [] : columns.map((texts, i) => likelyMark(texts, header[i] ?? '', separator));
  const likelyElsewhere = likely.find(Boolean);
  const styles = columns.map((texts, i): NumberStyle => {
    const mark = decimalMarkOf(texts) ?? told;
    if (mark) return mark;
    const hasComma = texts.some((text) => text.includes(','));
    if (separator === ',' && !hasComma) return '.';
    // Semicolons are the mark of a locale with decimal commas, so there a point may well group thousands.
    const usual = separator === ';' ? (hasComma ? ',' : 'unknown') : hasComma ? 'unknown' : '.';
    return likely[i] ?? likelyElsewhere ?? usual;
  });
  return { styles, isCertain: told !== undefined };
}

/**
 * For a column in which no single number tells. A bare "1959" shows that thousands are not grouped. A bare "959" shows
 * that they are, beside many like "312.372" (a writer of decimals would have put "959.000", or else "312.37"
 * somewhere) or beside one that is nearer to it as a whole number, like "12.372".
 */
function likelyMark(texts: string[], heading: string, separator: string): DecimalMark | undefined {
  const marked = texts.filter(hasTwoReadings);
  if (marked.length === 0) return undefined;
  const [mark, other]: DecimalMark[] = marked[0].includes('.') ? ['.', ','] : [',', '.'];
  const largestBare = Math.max(...texts.filter((text) => /^\d+$/.test(text)).map(Number));
  if (largestBare >= 1000) return mark;
  const isNearerAsWhole = (text: string): boolean => largestBare > Math.sqrt(1000) * Math.abs(parseNumber(text, mark));
  const isGrouped =
    (WHOLE_THINGS.test(heading) && !AVERAGE.test(heading)) ||
    (NANOSECONDS.test(heading) && mark === ',' && separator !== ';') ||
    (largestBare >= 100 && (marked.length >= 10 || marked.some(isNearerAsWhole)));
  return isGrouped ? other : undefined;
}

function withoutUnit(cell: string): string {
  return /^(-?\d[\d.,]*) ?[^\d\s.,]+$/.exec(cell)?.[1] ?? cell;
}
