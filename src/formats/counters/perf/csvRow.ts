// A row of the -x layout: [time] [place [CPUs]] value unit event [cgroup] [noise%] runtime running% [metric unit]
import { eventMeaning } from '../../../model/counters/eventMeanings';
import { splitRow } from '../../shared/delimited';
import { isNumber, parseNumber } from '../../shared/localeNumber';
import { AGGREGATE_PLACE, eventLabel, type PerfRow, plainNumber, secondsToNs, uncountedOf } from './row';

export interface CsvRow extends PerfRow {
  /** It is one of the totals that `--summary` adds. */
  isTotal: boolean;
  /** It has its runtime and running share. Only old versions and cut-off rows lack them. */
  isWhole: boolean;
}

const NUMBER = /^\d{1,30}([.,]\d{1,12})?(e\+?\d{1,2})?$/i;
const DIGITS = /^\d+$/;
const AGGREGATE = new RegExp(`^(${AGGREGATE_PLACE})$`);
const LONGEST_ROW = 4000;

/** Undefined for any other line. With `-x,` a decimal comma splits its number over two fields. */
export function parseCsvRow(line: string, separator: string): CsvRow | undefined {
  if (line.length > LONGEST_ROW) return undefined;
  const fields = splitRow(separator === ' ' ? spacedFields(line) : line, separator);
  let next = 0;
  const field = (ahead = 0): string => (fields[next + ahead] ?? '').replaceAll('\0', ' ');
  const isValue = (text: string): boolean => isNumeric(text) || uncountedOf(text) !== undefined;
  const isPlace = (text: string): boolean => /^CPU\d+$|-\d+$/.test(text) || AGGREGATE.test(text);
  const takeNumber = (suffix = ''): string => {
    const isSplit = separator === ',' && DIGITS.test(field()) && isFraction(field(1), suffix);
    const text = isSplit ? `${field()}.${field(1)}` : field();
    next += isSplit ? 2 : 1;
    return text;
  };

  const isTotal = field() === 'summary';
  const couldBeTime = NUMBER.test(field()) && (separator !== ',' || !DIGITS.test(field()) || !isFraction(field(1)));
  const isTimed = couldBeTime && (isValue(field(1)) || (isPlace(field(1)) && isValue(field(2))));
  const time = isTimed ? secondsToNs(field()) : undefined;
  if (isTimed || isTotal) next++;

  const place = isPlace(field()) ? field() : undefined;
  // An event with the `percore` term has a core for its place, and no number of CPUs.
  const isPerCoreEvent = /C\d+$/.test(place ?? '') && /^(msec)?$/.test(field(2)) && /^(?!msec$)[a-z]/i.test(field(3));
  const placeFields = place === undefined ? 0 : AGGREGATE.test(place) && !isPerCoreEvent ? 2 : 1;
  next += placeFields;
  if (!isValue(field())) return undefined;
  const printed = takeNumber();

  // The oldest versions have no field for the unit.
  const unit = field() !== '' && eventMeaning(field()) ? '' : (fields[next++] ?? '');
  if (/^\d/.test(unit)) return undefined;
  let event = field();
  for (next++; event.split('/').length === 2 && next < fields.length; next++) event += separator + field();
  if (!/\p{L}/u.test(event)) return undefined;

  const isNoise = (): boolean => field().endsWith('%') || (separator === ',' && isFraction(field(1), '%'));
  const cgroup = next < fields.length && !isNumeric(field()) && !field().endsWith('%') ? fields[next++] : '';
  const noise = isNoise() ? plainNumber(takeNumber('%').slice(0, -1)) : undefined;
  const hasRuntime = isNumeric(field());
  next++;
  const running = NUMBER.test(field()) ? plainNumber(takeNumber()) : NaN;
  const isWhole = hasRuntime && running <= 101;
  return {
    time,
    place,
    label: eventLabel(event, unit, cgroup, /[.,](\d\d|\d{6})$/.test(printed)),
    value: uncountedOf(printed) ?? countOf(printed, unit),
    noise,
    running: isWhole ? running : 100,
    isTotal,
    placeFields,
    isWhole,
  };
}

function isNumeric(text: string): boolean {
  return NUMBER.test(text) || (/^\d/.test(text) && isNumber(text));
}

/** perf groups no thousands here, but a spreadsheet may have. A count has no fraction, so 1.234 is grouped. */
function countOf(printed: string, unit: string): number {
  const isGrouped = unit !== 'msec' && /^[1-9]\d{0,2}[.,]\d{3}$/.test(printed);
  if (isGrouped) return Number(printed.replace(/[.,]/, ''));
  return NUMBER.test(printed) ? plainNumber(printed) : parseNumber(printed);
}

/** perf prints two decimals, and six in old versions. */
function isFraction(text: string, suffix = ''): boolean {
  return text.endsWith(suffix) && /^(\d\d|\d{6})$/.test(text.slice(0, text.length - suffix.length));
}

/** With a blank as the separator, the time's padding and the blank in `<not counted>` separate nothing. */
function spacedFields(line: string): string {
  return line.trimStart().replace('<not ', '<not\0');
}
