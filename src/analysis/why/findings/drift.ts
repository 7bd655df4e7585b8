// A series that starts slowly, or that moves one way over the whole run.
import type { Sentence } from '../../../protocol';
import { extentOf } from '../../../stats/moments';
import { percentiles } from '../../../stats/percentiles';
import { WholePart } from '../../select/grouping';
import type { Series, SeriesPart } from '../../select/series';
import { type TimedValues, timedValues } from '../../select/timedValues';
import { valueNoun } from '../../seriesColumns';
import type { Finding } from '../../view';
import { count } from '../spans';
import { seriesName, show } from './show';

/** With this many values in a stretch, chance all but never parts its quartiles from those of another. */
const FEWEST_IN_A_STRETCH = 10;
const FEWEST_AFTER_THE_FIRST = 7;
/** The percentages of the values that are tried as the warm-up, longest first. */
const WARM_UPS = [20, 10, 5, 2];
const SLOW_START = 1.5;
/** A function's slow start must cost this share of its time. */
const COSTLY_START = 0.05;
const DRIFT = 1.25;
/** The first value alone is a slow start when it lies this many ranges of the others beyond them. */
const RANGES_APART = 3;
/** Calls that differ by less than this many ns may differ only by the clock's steps. */
const SMALLEST_CALL_SHIFT = 1000;
/** A longer series is screened on about this many of its values before all of them are looked at. */
const SCREENED_VALUES = 5000;
/** Screening fewer than one value in this many is quicker without a list of the series' rows. */
const SPARSE_STEP = 20;

interface Stretch {
  count: number;
  low: number;
  median: number;
  high: number;
}

export function drift(series: Series): Finding | undefined {
  // The outer calls of a recursion start first and last longest, which is no drift.
  if (series.grain === 'call' && series.stat('total') !== series.stat('sum')) return undefined;
  const rows = series.hasValues ? (series.stat('count') ?? 0) : 0;
  if (rows > 2 * SCREENED_VALUES && !trend(thinned(series, rows / SCREENED_VALUES))) return undefined;
  return rows > FEWEST_AFTER_THE_FIRST ? trend(series) : undefined;
}

function thinned(series: Series, step: number): Series {
  const every = (rows: Uint32Array): Uint32Array =>
    Uint32Array.from({ length: Math.ceil(rows.length / step) }, (_, i) => rows[Math.floor(i * step)]);
  const rowsOf = (part: SeriesPart): Uint32Array =>
    part instanceof WholePart && step > SPARSE_STEP ? part.sampledRows(Math.floor(step)) : every(part.rows);
  return series.withParts(
    series.parts.map((part) => ({ source: part.source, values: part.values, rows: rowsOf(part) })),
  );
}

function trend(series: Series): Finding | undefined {
  const data = timedValues(series);
  // Without times, the order of the values means something only within one lane of one run.
  const [{ source }] = series.parts;
  const isOrdered = data.timed || (series.parts.length === 1 && (!source.dataset.lane || source.run.lanes.length < 2));
  if (data.values.length <= FEWEST_AFTER_THE_FIRST || !isOrdered) return undefined;
  return steadyDrift(series, data) ?? (series.grain === 'interval' ? undefined : slowStart(series, data));
}

/** The quartiles of the values measured in [from, to). */
function stretchOf({ at, values }: TimedValues, from: number, to: number): Stretch {
  const room = new Float64Array(values.length);
  let size = 0;
  for (let i = 0; i < values.length; i++) if (at[i] >= from && at[i] < to) room[size++] = values[i];
  const inside = room.subarray(0, size);
  const [low, median, high] = inside.length > 0 ? percentiles(inside, [25, 50, 75]) : [NaN, NaN, NaN];
  return { count: inside.length, low, median, high };
}

function isAbove(series: Series, upper: Stretch, lower: Stretch, factor: number): boolean {
  return (
    Math.min(upper.count, lower.count) >= FEWEST_IN_A_STRETCH &&
    lower.median > 0 &&
    upper.median >= factor * lower.median &&
    upper.low > lower.high &&
    (series.grain !== 'call' || upper.median - lower.median > SMALLEST_CALL_SHIFT)
  );
}

function steadyDrift(series: Series, data: TimedValues): Finding | undefined {
  if (data.values.length < 5 * FEWEST_IN_A_STRETCH) return undefined;
  const cuts = [-Infinity, ...percentiles(data.at.slice(), [20, 40, 60, 80]), Infinity];
  const fifths = cuts.slice(1).map((to, i) => stretchOf(data, cuts[i], to));
  const [first, last] = [fifths[0], fifths[4]];
  const rises = last.median > first.median;
  const ascending = rises ? fifths : [...fifths].reverse();
  if (!ascending.every((fifth, i) => i === 0 || fifth.median > ascending[i - 1].median)) return undefined;
  // The middle fifths must move too, or this is a slow start or a single step.
  if (!isAbove(series, ascending[4], ascending[0], DRIFT) || ascending[3].median <= ascending[1].high) return undefined;
  const [from, to] = [first, last].map(({ median }) => ({ value: median, unit: series.unit }));
  const moves = ` drifts ${rises ? 'up' : 'down'} over the run: its median goes from `;
  return show(series, [...seriesName(series), moves, from, ' in the first fifth to ', to, ' in the last.']);
}

function slowStart(series: Series, data: TimedValues): Finding | undefined {
  if (!series.better) return undefined;
  const isRate = series.better === 'higher';
  const amount = (value: number): Sentence[number] => ({ value, unit: series.unit });
  const matters = (lost: number): boolean =>
    series.grain !== 'call' || lost >= COSTLY_START * (series.stat('sum') ?? 0);
  const opening = [...seriesName(series), ' starts slowly: '];
  for (const cut of percentiles(data.at.slice(), WARM_UPS)) {
    const [head, rest] = [stretchOf(data, -Infinity, cut), stretchOf(data, cut, Infinity)];
    if (!(isRate ? isAbove(series, rest, head, SLOW_START) : isAbove(series, head, rest, SLOW_START))) continue;
    if (!matters(head.count * (head.median - rest.median))) continue;
    const facts = ['the median of its first ', count(head.count), ` ${valueNoun(series)} is `, amount(head.median)];
    const sentence = [...opening, ...facts, ', against ', amount(rest.median), ' afterwards.'];
    return data.timed
      ? show(series, sentence, { scope: { from: Math.ceil(cut) } }, 'Leave out the start')
      : show(series, sentence);
  }

  const first = data.at.indexOf(extentOf(data.at).min);
  const others = data.values.filter((_, i) => i !== first);
  const [min, median, max] = percentiles(others, [0, 50, 100]);
  const value = data.values[first];
  const [gap, factor] = isRate ? [min - value, median / value] : [value - max, value / median];
  if (min <= 0 || factor < SLOW_START || gap <= RANGES_APART * (max - min)) return undefined;
  if (!matters(gap) || (series.grain === 'call' && gap <= SMALLEST_CALL_SHIFT)) return undefined;
  const facts = [`the first of its ${valueNoun(series)} is `, amount(value), ', against a median of ', amount(median)];
  return show(series, [...opening, ...facts, ' afterwards.']);
}
