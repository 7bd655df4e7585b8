import type { Scale, ScaleOptions } from 'chart.js';
import { type Axis, type DisplayUnit, shortened } from '../../protocol';
import { distinctTexts, quantityText } from '../../report/formatCell';
import { clamp } from '../clamp';
import type { Palette } from '../palette';

/** The usual room between ticks, in pixels. */
const TICK_ROOM = { x: 64, y: 26 };
const MOST_TICKS = 8;
/** The share of that room that ticks on a log axis may close up to, since the next choice has half as many. */
const CLOSEST = 0.75;
const DECADE_DIVISIONS = [
  [1, 2, 5],
  [1, 3],
];

/** Where a value stands on an axis. Percentiles stand at their number of nines; a log axis has no place for 0. */
export function positionOn({ scale }: Axis, value: number | null | undefined): number {
  if (value === null || value === undefined || (scale === 'log' && value <= 0)) return NaN;
  return scale === 'percentile' ? -Math.log10(1 - value / 100) : value;
}

export function valueText({ scale, unit, labels }: Axis, value: number, timeUnit?: DisplayUnit): string {
  if (labels) return shortened(labels[Math.round(value)] ?? '', 40);
  if (scale !== 'percentile') return quantityText({ value, unit }, timeUnit);
  return `p${Number(value.toFixed(Math.max(0, Math.ceil(-Math.log10(100 - value) - 1e-6) + 1)))}`;
}

export interface AxisContent {
  /** Every position that must be in sight. */
  positions: number[];
  /** Bars stand on it. */
  fromZero: boolean;
}

export function scaleOptions(
  direction: 'x' | 'y',
  axis: Axis,
  content: AxisContent,
  { colour, font }: Palette,
  timeUnit?: DisplayUnit,
): ScaleOptions<'linear' | 'logarithmic'> {
  const text = { color: colour('muted'), font: { family: font, size: 11 } };
  return {
    type: axis.scale === 'log' ? 'logarithmic' : 'linear',
    ...rangeOf(direction, axis, content),
    title: { ...text, display: Boolean(axis.title), text: shortened(axis.title ?? '', 40), padding: 0 },
    grid: { color: colour('grid'), drawOnChartArea: direction === 'y', tickLength: 4 },
    border: { display: direction === 'x', color: colour('border') },
    ticks: { ...text, maxRotation: 0, padding: 2, autoSkipPadding: 10, includeBounds: false },
    afterBuildTicks(scale: Scale) {
      const length = direction === 'x' ? scale.chart.width - 50 : scale.chart.height - 40;
      const most = clamp(length / TICK_ROOM[direction], 2, MOST_TICKS);
      scale.ticks = tickPositions(axis, scale, content, most).map((value) => ({ value }));
    },
    afterTickToLabelConversion({ ticks }: Scale) {
      const values = ticks.map(({ value }) => (axis.scale === 'percentile' ? 100 - 100 * 10 ** -value : value));
      const labels =
        axis.labels || axis.scale === 'percentile'
          ? values.map((value) => valueText(axis, value))
          : distinctTexts(values, axis.unit, timeUnit);
      ticks.forEach((tick, i) => (tick.label = labels[i]));
    },
  } as ScaleOptions<'linear'>;
}

function rangeOf(
  direction: 'x' | 'y',
  axis: Axis,
  { positions, fromZero }: AxisContent,
): { min?: number; max?: number } {
  if (axis.labels) return { min: -0.5, max: axis.labels.length - 0.5 };
  if (positions.length === 0) return {};
  const least = positions.reduce((a, b) => Math.min(a, b));
  const most = positions.reduce((a, b) => Math.max(a, b));
  if (axis.scale === 'percentile') return { min: 0, max: most + 1e-6 };
  const share = direction === 'x' ? 0.02 : 0.07;
  if (axis.scale === 'log') {
    const margin = most > least ? (most / least) ** share : 1.5;
    // Bars of counts rise from below 1, or the least of them would look like next to nothing.
    const floor = (axis.unit === 'count' ? Math.min(1, least) : least) / 2;
    return { min: fromZero ? floor : least / margin, max: most * margin };
  }
  const [low, high] = fromZero ? [Math.min(0, least), Math.max(0, most)] : [least, most];
  const margin = (high - low) * share || Math.abs(high) * 0.1 || 1;
  return { min: low >= 0 ? Math.max(0, low - margin) : low - margin, max: high + margin };
}

function tickPositions(axis: Axis, { min, max }: Scale, { positions }: AxisContent, most: number): number[] {
  if (axis.labels) return axis.labels.map((_, i) => i);
  if (axis.scale === 'percentile') return [Math.log10(2), ...steps(1, max, 1)].filter((at) => at <= max);
  const ticksBy = (rule: typeof evenTicks): number[] =>
    rule(axis, positions, min, max, most).filter((at) => at >= min && at <= max);
  if (axis.scale === 'linear') return ticksBy(evenTicks);
  const powers = ticksBy(powerTicks).filter(
    (at) => at >= 1 || axis.unit !== 'count' || positions.some((each) => each < 1),
  );
  if (powers.length > 2 || max > 10 * min) return powers;
  // Even steps crowd together toward the end of a log axis.
  const leastRatio = (max / min) ** (CLOSEST / most);
  const kept: number[] = [];
  for (const at of ticksBy(evenTicks)) if (at >= (kept.at(-1) ?? 0) * leastRatio) kept.push(at);
  return kept;
}

function powerTicks({ unit }: Axis, positions: number[], min: number, max: number, most: number): number[] {
  const isBinary = unit === 'bytes' || (new Set(positions).size > 2 && positions.every(isPowerOfTwo));
  const base = isBinary ? 2 : 10;
  const [from, to] = [min, max].map((end) => Math.log(end) / Math.log(base));
  const multiples = (isBinary ? [] : DECADE_DIVISIONS).find(({ length }) => length * (to - from) <= most) ?? [1];
  const stride = Math.ceil((CLOSEST * (to - from)) / most);
  const powers = steps(Math.floor(from / stride) * stride, to, stride);
  return powers.flatMap((power) => multiples.map((multiple) => multiple * base ** power));
}

function evenTicks(axis: Axis, positions: number[], min: number, max: number, most: number): number[] {
  // Round in the unit that the labels will have.
  const size =
    axis.unit === 'bytes'
      ? 1024 ** Math.floor(Math.log2(Math.max(1, max)) / 10)
      : axis.unit === 'ns' && max >= 1e12
        ? 60e9
        : 1;
  const rough = (max - min) / size / Math.min(most, 6);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const round = size * decade * ([1, 2, 5].find((multiple) => 1.25 * multiple * decade >= rough) ?? 10);
  const step = axis.unit === 'count' && positions.every(Number.isInteger) ? Math.max(1, round) : round;
  return steps(Math.ceil(min / step), max / step, 1).map((multiple) => multiple * step);
}

function steps(from: number, to: number, stride: number): number[] {
  return Array.from({ length: Math.max(0, Math.floor((to - from) / stride) + 1) }, (_, i) => from + i * stride);
}

function isPowerOfTwo(value: number): boolean {
  return Number.isInteger(Math.log2(value));
}
