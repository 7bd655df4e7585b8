// Numbers as people and locales write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, 1'234.5, 1,23,456.
import { UserError } from '../../protocol';

export type DecimalMark = '.' | ',';

/** Which marks count as decimal in "1.234" and "1,234". With `either`, both do; with `unknown`, neither can be read. */
export type NumberStyle = DecimalMark | 'either' | 'unknown';

const LONGEST_NUMBER = 400;
const SPELLINGS: Record<DecimalMark, RegExp> = {
  '.': /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{2,3})*[, '’]\d{3})(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ',': /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?|,\d+)(?:e[+-]?\d+)?$/i,
};
const TWO_READINGS = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;
/** Up to this many digits, dividing by a power of ten rounds exactly as Number does. */
export const EXACT_DIGITS = 15;
export const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, i) => Number(`1e${i}`));

/**
 * The number that `text` spells, or NaN. Its own shape decides wherever it can; `style` settles only "1.234" and
 * "1,234", and when it cannot, a UserError names the value and `line`.
 */
export function parseNumber(text: string, style: NumberStyle = '.', line?: number): number {
  const plain = plainDecimal(text, style);
  if (!Number.isNaN(plain) || text.length > LONGEST_NUMBER) return plain;
  const spelled = normalised(text);
  const mark = TWO_READINGS.exec(spelled)?.[1] as DecimalMark | undefined;
  if (mark && style === 'unknown') throw twoReadings(spelled, line);
  const decimal = mark ? (style === 'either' ? mark : style) : marksThatFit(spelled)[0];
  if (!decimal) return NaN;
  return Number(decimal === '.' ? spelled.replace(/[, '’]/g, '') : spelled.replace(/[. '’]/g, '').replace(',', '.'));
}

/** Whether `text` is a number in any style. */
export function isNumber(text: string): boolean {
  return !Number.isNaN(parseNumber(text, 'either'));
}

/** Whether `text` is like "1.234": a decimal in one locale, and a whole number in another. */
export function hasTwoReadings(text: string): boolean {
  return TWO_READINGS.test(text);
}

/** Whether a cell is one of the usual ways to write "no value", or the rule under a Markdown header. */
export function isMissing(text: string): boolean {
  return /^(|:?-+:?|[–—]|#?n\/?a|[+-]?nan|null|none|nil)$/i.test(text);
}

/** The decimal mark that most of the telling `texts` use; undefined when none tells. */
export function decimalMarkOf(texts: Iterable<string>): DecimalMark | undefined {
  let leadOfPoints = 0;
  for (const text of texts) {
    const marks = text.length > LONGEST_NUMBER ? [] : marksThatFit(normalised(text));
    if (marks.length === 1) leadOfPoints += marks[0] === '.' ? 1 : -1;
  }
  return leadOfPoints === 0 ? undefined : leadOfPoints > 0 ? '.' : ',';
}

/** How many digits follow the last mark of the number that ends `text`. */
export function decimalsIn(text = ''): number {
  return /[.,](\d*)$/.exec(text.slice(-40))?.[1].length ?? 0;
}

function marksThatFit(spelled: string): DecimalMark[] {
  return (['.', ','] as const).filter((mark) => SPELLINGS[mark].test(spelled));
}

/** NFKC turns full-width digits and no-break spaces into the plain ones. */
function normalised(text: string): string {
  return text.normalize('NFKC').trim().replace('\u2212', '-');
}

/** The hot path: digits with at most one decimal mark. */
function plainDecimal(text: string, style: NumberStyle): number {
  const mark = style === '.' ? 46 : style === ',' ? 44 : -1;
  const length = text.length;
  let digits = 0;
  let markAt = -1;
  for (let i = 0; i < length; i++) {
    const code = text.charCodeAt(i);
    if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
    else if (markAt < 0 && i > 0 && i < length - 1 && (code === mark || (code === 46 && style === 'either')))
      markAt = i;
    else return NaN;
  }
  if (length === 0) return NaN;
  if (length > EXACT_DIGITS) return Number(style === ',' ? text.replace(',', '.') : text);
  return markAt < 0 ? digits : digits / POWERS_OF_TEN[length - 1 - markAt];
}

function twoReadings(spelled: string, line: number | undefined): UserError {
  const [decimal, whole] = [spelled.replace(',', '.'), spelled.replace(/[.,]/, '')];
  return new UserError(
    `${line ? `Line ${line}: ` : ''}"${spelled}" could be the decimal ${decimal} or the whole number ${whole}, and no ` +
      `other number in the first rows tells which. Save it without thousands separators, or write one value as ${spelled}0.`,
  );
}
