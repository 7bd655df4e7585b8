// What a column's heading says about it. No producer defines plain tables, so these are the words that people use.
import { isStatId, type StatId } from '../../../protocol';
import { columnKey } from '../../shared/delimited';
import { timeScale } from '../../shared/resultUnits';

export interface Heading {
  text: string;
  /** Without its unit. */
  name: string;
  key: string;
  unit: string;
}

const words = (list: string): Set<string> => new Set(list.split(' '));

/** In order of preference. */
export const NAME_WORDS = words(
  'name benchmark benchmarkname testname test function kernel implementation impl algorithm operation op command label case scenario',
);
/** Numbers that are names. */
export const CODE_WORDS = words('status statuscode responsecode exitcode');
export const UNIT_WORDS = words('unit units timeunit');
/** Bookkeeping: neither a measurement nor a difference between series. */
export const BOOKKEEPING_WORDS = words(
  'run runid runno rep reps repeat repetition iteration iter iterations trial round pass attempt sample index idx id ' +
    'no row unnamed0 seed pid tid requestid sampleid traceid uuid ts unixtime timestamp date datetime year zip phone note notes remark remarks comment comments description',
);
export const PARAMETER_WORDS = words(
  'size messagesize inputsize blocksize batchsize batch n threads numthreads nthreads procs nprocs processes ranks ' +
    'nodes cores workers concurrency connections clients param parameter',
);
/** A parameter when it stands before the measurements, else one of them. */
export const MAYBE_PARAMETER_WORDS = words('bytes count length elements items rows');

const MEASURE_WORDS = words('value time duration elapsed latency throughput bandwidth score result metric');
const STAT_WORDS = new Map<string, StatId>([
  ['avg', 'mean'],
  ['average', 'mean'],
  ['median', 'p50'],
  ['std', 'stddev'],
  ['sd', 'stddev'],
  ['stdev', 'stddev'],
  ['minimum', 'min'],
  ['maximum', 'max'],
  ['calls', 'count'],
  ['samples', 'count'],
  ['runs', 'count'],
  ['repetitions', 'count'],
]);

/** A unit in a heading's brackets could be any word; elsewhere it must be one that we know. */
export function isUnit(text: string): boolean {
  return timeScale(text) !== undefined || /^(%|bytes|[kmgt]?i?b|[kmgt]?flops|\w{1,12}\/(s|sec))$/i.test(text);
}

/** "Time (ms)", "duration_ns", "elapsedMs", "copy MB/s". */
export function headingOf(cell: string): Heading {
  const text = cell.replace(/^#\s*/, '');
  const plain = text.normalize('NFKC').slice(0, 200);
  const bracketed = /^(.*\S)\s*[([]([^()[\]]{1,16})[)\]]$/.exec(plain);
  const suffixed = /^(.*[^\s_-])(?:[\s_-]+|(?<=[a-z])(?=[A-Z][a-z]+$))([^\s_-]+)$/.exec(plain);
  const match =
    bracketed && (isUnit(bracketed[2].trim()) || /\s[([]/.test(plain))
      ? bracketed
      : suffixed && isUnit(suffixed[2]) && suffixed;
  // "items_per_second" is a rate, and "time_min" more often a minimum than minutes.
  const hasUnit =
    match && !/(^|[\s_-]|[a-z](?=P))[pP]er$/.test(match[1]) && (match === bracketed || !/^mins?$/i.test(match[2]));
  if (hasUnit) return { text, name: match[1], key: columnKey(match[1]), unit: match[2].trim() };
  const isBareUnit = isUnit(plain) && !/^(min|bytes|b|s)$/i.test(plain);
  return { text, name: text, key: columnKey(text), unit: isBareUnit ? plain : '' };
}

/** The summary figure that a heading names: "mean", "Std Dev", "p99.9". */
export function statOf({ name, key }: Pick<Heading, 'name' | 'key'>): StatId | undefined {
  const spelled = /^p\d/i.test(name) ? name.toLowerCase() : key;
  return isStatId(spelled) ? spelled : STAT_WORDS.get(key);
}

/** "run1", "Trial 2": one of several columns that repeat the same measurement. */
export function isRepetition({ key }: Heading): boolean {
  return /^(run|rep|repetition|trial|iter|iteration|sample|round|pass)\d+$/.test(key);
}

export function namesMeasurement(heading: Heading): boolean {
  return heading.unit !== '' || MEASURE_WORDS.has(heading.key) || statOf(heading) !== undefined;
}

export function isKnown(heading: Heading): boolean {
  const lists = [NAME_WORDS, UNIT_WORDS, BOOKKEEPING_WORDS, PARAMETER_WORDS];
  return namesMeasurement(heading) || lists.some((list) => list.has(heading.key));
}

/** A number and the unit typed beside it, as in "12.5 ms". A margin, as in "12.5 ± 0.2", is no part of the value. */
export function splitQuantity(cell: string): [digits: string, unit: string] {
  if (cell.length > 60) return [cell, ''];
  const text = cell.replace(/(?<=\d)\s*±\s*[\d.,]+|(?<=\D)\s*±.*/, '').trimEnd();
  const [, digits, unit] = /^(.*\d)\s*([^\d\s]+)$/.exec(text) ?? [];
  return digits && isUnit(unit) ? [digits, unit] : [text, ''];
}
