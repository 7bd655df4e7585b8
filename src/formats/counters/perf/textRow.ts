// A row of the text layout: [time] [place [CPUs]] value [unit] event [cgroup] [# metric] [( +- noise% )] [(running%)]
import { eventMeaning } from '../../../model/counters/eventMeanings';
import {
  AGGREGATE_PLACE,
  type EventLabel,
  eventLabel,
  type PerfRow,
  plainNumber,
  secondsToNs,
  uncountedOf,
} from './row';

const TIME = String.raw`(\d{1,9}\.\d{9})[ \t]+`;
const PLACE = String.raw`(CPU\d+)[ \t]+|(${AGGREGATE_PLACE})[ \t]+(?:\d+[ \t]+)?|(\S.{0,63}?-\d+)[ \t]+`;
const VALUE = String.raw`<not \w+>|\d{1,30}(?:[,.'’\u202f\u00a0\u2009\ufffd]\d{1,9}| \d{3}(?!\d)){0,9}`;
const ROW_START = new RegExp(
  String.raw`[ \t]*(?:${TIME})?(?:${PLACE})??(${VALUE})(?=[ \t]+[^\s\d#(]|[ \t]+\d+[a-z_:])`,
  'y',
);
const FOOTER = /^\s*(\d+[.,]\d+)(?: \+- \d+[.,]\d+)? +seconds +(time elapsed|user|sys)\b/;
const SHARES = /(?:\( *\+- *(\d+[.,]\d+)% *\) *)?(?:[([] ?(\d{1,3}[.,]\d+)%[)\]])?$/y;
const LABEL = /^(?:(\S+) +)??(\S+(?: \[[\w.-]+\])?)(?: \((msec)\))?(?: +(\S+))?$/;
const UNITS = /^([mun]s(ec)?|Joules|Watts|[kKMG]i?B|[Bb]ytes|'C|C|V|A|rpm)$/;
const MOST_KEPT_LABELS = 100_000;

export class TextRowParser {
  private readonly labels = new Map<string, EventLabel | undefined>();
  private timeText?: string;
  private time?: number;

  /** Undefined for any other line. */
  parse(line: string): PerfRow | undefined {
    const footer = line.includes('seconds') ? FOOTER.exec(line) : null;
    if (footer) return { label: eventLabel(footer[2], 's'), value: plainNumber(footer[1]), running: 100 };
    ROW_START.lastIndex = 0;
    const start = ROW_START.exec(line);
    if (!start) return undefined;
    const printed = start[5];
    const shares = sharesOf(line);
    const hash = line.indexOf('#', ROW_START.lastIndex);
    const labelText = line.slice(ROW_START.lastIndex, hash < 0 ? shares?.index : hash).trimEnd();
    const fractionDigits = fractionDigitsOf(printed, labelText);
    const label = this.labelOf(labelText, fractionDigits > 0);
    const value = printed[0] === '<' ? uncountedOf(printed) : digitsOf(printed) / 10 ** fractionDigits;
    if (!label || value === undefined) return undefined;
    if (start[1] !== this.timeText) {
      this.timeText = start[1];
      this.time = start[1] === undefined ? undefined : secondsToNs(start[1]);
    }
    return {
      time: this.time,
      place: start[2] ?? start[3] ?? start[4],
      placeFields: start[3] ? 2 : start[2] ? 1 : start[4] ? start[4].split(/ +/).length : 0,
      label,
      value,
      noise: shares?.[1] ? plainNumber(shares[1]) : undefined,
      running: shares?.[2] ? plainNumber(shares[2]) : 100,
    };
  }

  private labelOf(text: string, hasFraction: boolean): EventLabel | undefined {
    let label = this.labels.get(text);
    if (label) return label;
    label = parseLabel(text, hasFraction);
    // An uncounted clock does not show whether its counts have a fraction.
    if (label && this.labels.size < MOST_KEPT_LABELS && (text.includes(label.unit) || hasFraction)) {
      this.labels.set(text, label);
    }
    return label;
  }
}

/** The percentages that end the line. */
function sharesOf(line: string): RegExpExecArray | undefined {
  if (!line.includes('%')) return undefined;
  const text = line.trimEnd();
  const noise = text.lastIndexOf('+-');
  const start = noise >= 0 ? text.lastIndexOf('(', noise) : Math.max(text.lastIndexOf('('), text.lastIndexOf('['));
  SHARES.lastIndex = start;
  return (start >= 0 && SHARES.exec(text)) || undefined;
}

/** `text` starts with the blanks after the value, of which a unit has exactly one. */
function parseLabel(text: string, hasFraction: boolean): EventLabel | undefined {
  const match = text.length < 2000 ? LABEL.exec(text.trim().replace(/\s+/g, ' ')) : null;
  if (!match) return undefined;
  const [, unit, event, oldUnit, last] = match as (string | undefined)[];
  if (unit !== undefined || last === undefined || oldUnit)
    return eventLabel(event ?? '', unit ?? oldUnit ?? '', last, hasFraction);
  const first = event ?? '';
  const isUnit = UNITS.test(first) || (/^ [A-Za-z]+ /.test(text) && last[0] !== '/' && !eventMeaning(first));
  return isUnit ? eventLabel(last, first) : eventLabel(first, '', last, hasFraction);
}

/**
 * perf prints no decimals, or two, or (in old versions) six, so a last mark before three digits always groups, in any
 * locale. Only a time in ms is sure to have a fraction whatever its length.
 */
function fractionDigitsOf(printed: string, labelText: string): number {
  for (let i = printed.length - 1; i > 0; i--) {
    const code = printed.charCodeAt(i);
    if (code >= 48 && code <= 57) continue;
    const digits = printed.length - 1 - i;
    return (code === 44 || code === 46) && (digits !== 3 || labelText.includes('msec')) ? digits : 0;
  }
  return 0;
}

function digitsOf(printed: string): number {
  let value = 0;
  for (let i = 0; i < printed.length; i++) {
    const digit = printed.charCodeAt(i) - 48;
    if (digit >= 0 && digit <= 9) value = value * 10 + digit;
  }
  return value;
}
