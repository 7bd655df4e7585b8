// One row of perf stat's output, whichever of its layouts it was printed in.
import type { Lane } from '../../../model';
import { parseEventName } from '../../../model/counters/eventName';

export interface EventLabel {
  event: string;
  unit: string;
  cgroup: string;
  /** Equal for equal labels. */
  key: string;
}

export interface PerfRow {
  /** The end of its interval, in ns since perf started; undefined for the counts of a whole run. */
  time?: number;
  /** `CPU3`, `S0-D0-C1` or `name-tid`. */
  place?: string;
  /** How many fields or words the place takes. */
  placeFields?: number;
  label: EventLabel;
  /** In the label's unit. */
  value: number | Uncounted;
  /** The percentage of the time in which the event had a hardware counter. */
  running: number;
  /** With `-r`: the standard error, as a percentage of the value. */
  noise?: number;
}

export type Uncounted = 'not counted' | 'not supported';

export function uncountedOf(text: string): Uncounted | undefined {
  return /^<(not counted|not supported)>$/.exec(text.toLowerCase())?.[1] as Uncounted | undefined;
}

/** Some versions print the clocks without a unit: in ms with a fraction, or in whole ns. */
export function eventLabel(event: string, printedUnit: string, cgroup = '', hasFraction = false): EventLabel {
  const isBareClock = !printedUnit && /-clock/.test(event) && /^(task|cpu)-clock$/.test(parseEventName(event).counter);
  const unit = isBareClock ? (hasFraction ? 'msec' : 'ns') : printedUnit;
  return { event, unit, cgroup, key: `${event}\0${unit}\0${cgroup}` };
}

/** A place that stands for several CPUs, and so is followed by their number. */
export const AGGREGATE_PLACE = String.raw`S\d+(?:-[A-Z]+\d+){0,4}|N\d+`;

const PLACE_KINDS: [RegExp, Lane['kind']][] = [
  [/^CPU\d+$/, 'CPU'],
  [/^N\d+$/, 'node'],
  [/^S\d+$/, 'socket'],
  [/^S\d+-D\d+$/, 'die'],
  [/^S\d+-.*CLS\d+$/, 'cluster'],
  [/^S\d+-.*ID\d+$/, 'cache'],
  [/^S\d+-.*C\d+$/, 'core'],
];

export function laneAt(place: string): Lane {
  const kind = PLACE_KINDS.find(([pattern]) => pattern.test(place))?.[1] ?? 'thread';
  const id = kind === 'CPU' ? place.slice('CPU'.length) : /-(\d+)$/.exec(place)?.[1];
  return { kind, name: place, id };
}

/** A number without thousands marks, whose decimal mark may be a comma. */
export function plainNumber(text: string): number {
  return Number(text.includes(',') ? text.replace(',', '.') : text);
}

export function secondsToNs(text: string): number {
  return Math.round(plainNumber(text) * 1e9);
}

/** `-o` writes this before each invocation's output. */
export const STARTED_ON = '# started on';
