// The one place where numbers become text, for the panel and every export.
import type { Cell, DisplayUnit, NumberCell, Quantity, Sentence } from '../protocol';

/** A number and its unit, apart, so that the panel can align and tint them. Join them with `quantityText`. */
export interface Formatted {
  number: string;
  /** Empty, or a unit that stands after a space. */
  unit: string;
}

export const MISSING_TEXT = '–';

const USUAL_DIGITS = 3;
const MOST_DIGITS = 15;

const TIME_UNITS = {
  ns: { label: 'ns', size: 1 },
  us: { label: 'µs', size: 1e3 },
  ms: { label: 'ms', size: 1e6 },
  s: { label: 's', size: 1e9 },
  m: { label: 'min', size: 60e9 },
  h: { label: 'h', size: 3600e9 },
};
const AUTOMATIC_TIME = [TIME_UNITS.ns, TIME_UNITS.us, TIME_UNITS.ms, TIME_UNITS.s, TIME_UNITS.m, TIME_UNITS.h];
const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'].map((label, power) => ({ label, size: 1024 ** power }));
const MAGNITUDES = ['', 'k', 'M', 'G', 'T', 'P', 'E'].map((label, power) => ({ label, size: 1000 ** power }));
const BYTE_RATES = MAGNITUDES.map(({ label, size }) => ({ label: `${label}B/s`, size }));
/** In a ranking, how far behind a kernel is stops mattering here. */
const WORST_RANKED_RATIO = 100;

/** The ns in one of a chosen unit. */
export function unitSize(unit: Exclude<DisplayUnit, 'auto'>): number {
  return TIME_UNITS[unit].size;
}

export function formatQuantity(
  { value, unit, signed, band, digits = USUAL_DIGITS }: NumberCell,
  timeUnit: DisplayUnit = 'auto',
): Formatted {
  if (!Number.isFinite(value)) return { number: unboundedText(value, unit), unit: '' };
  if (unit === 'ratio' && band !== undefined && value >= WORST_RANKED_RATIO)
    return { number: `>${WORST_RANKED_RATIO}×`, unit: '' };
  if (unit === 'change') return { number: changeText(value), unit: '' };
  const { number, unit: label } = formatMagnitude(Math.abs(value), unit, timeUnit, digits);
  return { number: (value < 0 ? '−' : signed && value > 0 ? '+' : '') + number, unit: label };
}

/** On its way to the panel such a value becomes null, which must not read as 0. */
function unboundedText(value: number, unit: string): string {
  if (Math.abs(value) !== Infinity) return MISSING_TEXT;
  return `${value < 0 ? '−' : ''}∞${unit === 'change' || unit === 'ratio' ? '×' : ''}`;
}

function formatMagnitude(value: number, unit: string, timeUnit: DisplayUnit, digits: number): Formatted {
  switch (unit) {
    case 'ns': {
      if (timeUnit === 'auto') return scaled(value, AUTOMATIC_TIME, digits);
      // A chosen unit is for reading exact figures down a column, so it keeps three decimals.
      const { label, size } = TIME_UNITS[timeUnit];
      const inUnit = value / size;
      return {
        number:
          inUnit >= 1 && timeUnit !== 'ns'
            ? grouped(inUnit.toFixed(Math.max(3, digits - 1)))
            : significant(inUnit, timeUnit === 'ns', digits),
        unit: label,
      };
    }
    case 'bytes':
      return scaled(value, BYTE_UNITS, digits);
    case 'B/s':
      return scaled(value, BYTE_RATES, digits);
    case 'count':
      return { number: significant(value, true, digits), unit: '' };
    case 'share':
      return {
        number: `${digits > USUAL_DIGITS ? significant(value * 100, true, digits) : percentOf(value)}%`,
        unit: '',
      };
    case 'ratio':
      return {
        number: `${value < 9.995 && value >= 0.1 ? value.toFixed(digits - 1) : significant(value, false, digits)}×`,
        unit: '',
      };
    case '%':
      return { number: `${significant(value, true, digits)}%`, unit: '' };
    default: {
      if (value < 1e6) return { number: significant(value, true, digits), unit };
      const { number, unit: prefix } = scaled(value, MAGNITUDES, digits);
      return { number: number + prefix, unit };
    }
  }
}

/** In the largest unit that leaves at least 1 after rounding; seconds last until 1000, as 3 digits of them say more. */
function scaled(value: number, units: { label: string; size: number }[], digits: number): Formatted {
  const unit =
    units.find(({ size }) => value / size < (size === 1 && Number.isInteger(value) ? units[1].size : 999.5)) ??
    units[units.length - 1];
  return { number: significant(value / unit.size, unit.size === 1, digits), unit: unit.label };
}

/** A share that is nearly none or nearly all does not read as none or all. */
function percentOf(share: number): string {
  if (share > 0 && share < 0.0005) return '<0.1';
  if (share >= 0.9995 && share < 1 - 1e-9) return '>99.9';
  return (share * 100).toFixed((share > 0 && share < 0.0995) || (share >= 0.995 && share < 0.9995) ? 1 : 0);
}

/** At least `digits` significant digits, and every digit before the point. */
function significant(value: number, wholeStaysWhole = false, digits = USUAL_DIGITS): string {
  if (value === 0) return '0';
  if (value >= 1e21 || value < 1e-6) return value.toExponential(digits - 1);
  if (value >= 10 ** (digits - 1) - 0.05 || (wholeStaysWhole && Number.isInteger(value)))
    return grouped(value.toFixed(0));
  return grouped(value.toPrecision(digits));
}

function grouped(digits: string): string {
  if (digits.length < 4 || digits[1] === '.' || digits[2] === '.') return digits;
  return digits.replace(/^\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

function changeText(change: number): string {
  if (change >= 0.995) return `${change < 8.95 ? (change + 1).toFixed(1) : significant(Math.round(change + 1), true)}×`;
  const size = Math.abs(change) * 100;
  // Only what has gone altogether reads as −100%.
  const decimals =
    size >= 99.5 && size < 100 ? Math.min(6, Math.ceil(-Math.log10(100 - size) - 1e-6)) : size < 9.95 ? 1 : 0;
  const digits = size.toFixed(decimals);
  return Number(digits) === 0 ? '0%' : `${change < 0 ? '−' : '+'}${digits}%`;
}

export function quantityText(quantity: Quantity, timeUnit?: DisplayUnit): string {
  const { number, unit } = formatQuantity(quantity, timeUnit);
  return unit ? `${number} ${unit}` : number;
}

/** Labels for an axis: with as many digits as it takes to tell the values apart, and no zeros at the end. */
export function distinctTexts(values: number[], unit: string, timeUnit?: DisplayUnit): string[] {
  const gap = Math.min(...values.map((value, i) => Math.abs(value - values[i - 1]) / Math.abs(value) || Infinity));
  const digits = Math.max(USUAL_DIGITS, Math.min(MOST_DIGITS, Math.ceil(-Math.log10(gap)) + 1));
  return values.map((value) =>
    value === 0
      ? '0'
      : quantityText({ value, unit, digits }, timeUnit).replace(/\.0+(?!\d)|(?<=\.\d*[1-9])0+(?!\d)/, ''),
  );
}

/** A graphic has no text. */
export function formatCell(cell: Cell, timeUnit?: DisplayUnit): string {
  if (typeof cell === 'string') return cell;
  if ('text' in cell) return cell.detail ? `${cell.text} [${cell.detail}]` : cell.text;
  if ('value' in cell) return quantityText(cell, timeUnit);
  return 'missing' in cell ? MISSING_TEXT : '';
}

export function sentenceText(sentence: Sentence, timeUnit?: DisplayUnit): string {
  return sentence
    .map((span) => (typeof span === 'string' ? span : 'text' in span ? span.text : quantityText(span, timeUnit)))
    .join('');
}
