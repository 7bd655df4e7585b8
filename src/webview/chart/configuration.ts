import type { ChartOptions, TooltipItem } from 'chart.js';
import { type ChartBlock, type DisplayUnit, type Plot, shortened, type Tone } from '../../protocol';
import { type Palette, SERIES_COLOURS } from '../palette';
import { positionOn, scaleOptions, valueText } from './axes';
import { markerLines } from './markers';
import type { Placed, PlotDataset } from './shapes';

/** A line with no more points than this shows each of them. */
const FEW_POINTS = 40;
const POINT_STYLES = ['circle', 'rect', 'triangle', 'rectRot'] as const;

/** The name of each plot's colour. A band without a tone shares the colour of the line that follows it. */
export function plotColours(plots: Plot[]): (Tone | `series-${number}`)[] {
  let turn = 0;
  return plots.map(
    ({ tone, style }) => tone ?? (`series-${(style === 'band' ? turn : turn++) % SERIES_COLOURS}` as const),
  );
}

/** Lines that would look alike, by colour or to someone who cannot tell colours apart, differ in their dashes. */
export function isDashed(plots: Plot[], index: number): boolean {
  const { tone, style } = plots[index];
  return style === 'line' && (tone ? tone === 'base' : Math.floor(index / SERIES_COLOURS) % 2 === 1);
}

export function pointStyleOf(index: number): (typeof POINT_STYLES)[number] {
  return POINT_STYLES[index % POINT_STYLES.length];
}

export function chartConfiguration(
  block: ChartBlock,
  hidden: ReadonlySet<string>,
  palette: Palette,
  unit?: DisplayUnit,
): { datasets: PlotDataset[]; options: ChartOptions<'line'> } {
  const colours = plotColours(block.plots).map(palette.colour);
  const datasets = block.plots.flatMap((plot, i) => (hidden.has(plot.label) ? [] : datasetOf(block, i, colours[i])));
  const placed = datasets.flatMap(({ data }) => data);
  const markers = (block.markers ?? []).map(({ x }) => positionOn(block.x, x));
  const across = [...placed.flatMap(({ left, right }) => [left, right]), ...markers].filter(Number.isFinite);
  const up = placed.flatMap(({ y, low, high }) => [y, low, high]).filter(Number.isFinite);
  const hasBars = datasets.some(({ shape }) => shape === 'bars');
  // A lone bar would fill the chart, and read as values spread over all of it.
  if (hasBars && placed.length === 1 && block.x.scale === 'linear') {
    const [{ left, right }] = placed;
    across.push(
      left >= 0 ? Math.max(0, left - 5 * (right - left)) : left - 5 * (right - left),
      right + 5 * (right - left),
    );
  }
  const { annotations, height } = markerLines(block, palette, across);
  const font = { family: palette.font };
  return {
    datasets,
    options: {
      animation: false,
      maintainAspectRatio: false,
      parsing: false,
      layout: {
        padding: { top: height, right: 4 },
      },
      interaction: { mode: 'nearest', intersect: false, axis: hasBars ? 'x' : 'xy' },
      scales: {
        x: scaleOptions('x', block.x, { positions: across, fromZero: false }, palette, unit),
        y: scaleOptions('y', block.y, { positions: up, fromZero: hasBars }, palette, unit),
      },
      plugins: {
        annotation: { clip: false, annotations },
        tooltip: {
          backgroundColor: palette.colour('raised'),
          borderColor: palette.colour('border'),
          borderWidth: 1,
          titleColor: palette.colour('text'),
          bodyColor: palette.colour('text'),
          titleFont: font,
          bodyFont: font,
          displayColors: block.plots.length > 1,
          callbacks: tooltipTexts(block, unit),
        },
      },
    },
  };
}

function datasetOf(block: ChartBlock, index: number, colour: string): PlotDataset {
  const { label, style, points } = block.plots[index];
  const data = place(block, index);
  const isAlone = (i: number): boolean => [i - 1, i + 1].every((next) => Number.isNaN(data[next]?.y ?? NaN));
  const overlaid = block.plots.filter((plot) => plot.style === 'bars').length > 1 && points[0]?.xEnd !== undefined;
  const few = points.length <= FEW_POINTS;
  return {
    label,
    data,
    shape: style,
    opacity: style === 'band' ? 0.25 : overlaid ? 0.6 : 0.9,
    showLine: style === 'line',
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 1.75,
    borderJoinStyle: 'round',
    borderDash: isDashed(block.plots, index) ? [5, 3] : [],
    pointStyle: pointStyleOf(index),
    pointBorderWidth: 0,
    pointHoverRadius: 4,
    pointRadius: {
      bars: 0,
      band: 0,
      points: few ? 3.5 : 1.5,
      line: data.map((_, i) => (few ? 3 : isAlone(i) ? 1.5 : 0)),
    }[style],
  };
}

function place({ x: across, y: up, plots }: ChartBlock, index: number): Placed[] {
  const { style, points } = plots[index];
  // Bars with no end of their own stand side by side around their position.
  const group = plots.filter((plot) => plot.style === 'bars');
  const width = 0.8 / group.length;
  const offset = group.indexOf(plots[index]) * width - 0.4;
  const placed = points.map((point): Placed => {
    const grouped = style === 'bars' && point.xEnd === undefined && across.scale === 'linear';
    const right = positionOn(across, grouped ? point.x + offset + width : (point.xEnd ?? point.x));
    const start = positionOn(across, grouped ? point.x + offset : point.x);
    const left = Number.isNaN(start) ? right / 2 : start;
    const x = across.scale === 'log' && left !== right ? Math.sqrt(left * right) : (left + right) / 2;
    const [y, low, high] = [point.y, point.low, point.high].map((value) => positionOn(up, value));
    return { x, y, left, right, low, high, point };
  });
  // Chart.js searches unparsed data by halving.
  return placed.filter(({ x }) => Number.isFinite(x)).sort((a, b) => a.x - b.x);
}

type Item = TooltipItem<'line'>;

function tooltipTexts(
  { x, y, plots }: ChartBlock,
  unit?: DisplayUnit,
): { title(items: Item[]): string; label(item: Item): string } {
  const range = (axis: typeof x, from: number, to?: number): string =>
    [from, ...(to === undefined ? [] : [to])].map((value) => valueText(axis, value, unit)).join(' to ');
  return {
    title([{ raw }]) {
      const { point } = raw as Placed;
      return range(x, point.x, point.xEnd);
    },
    label({ raw, dataset }) {
      const { y: value, low, high } = (raw as Placed).point;
      const name = plots.length > 1 ? dataset.label : y.title;
      const spread = low === undefined ? '' : ` (${range(y, low, high)})`;
      return `${name ? `${shortened(name, 36)}: ` : ''}${value === null ? 'no value' : range(y, value)}${spread}`;
    },
  };
}
