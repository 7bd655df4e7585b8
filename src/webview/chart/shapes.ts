// What Chart.js cannot draw itself: bars with edges of their own on any scale, bands with gaps, and error bars.
import type { Chart, ChartDataset, Plugin } from 'chart.js';
import type { Plot, Point } from '../../protocol';

/** A point in the positions of its axes, NaN where it has none. `x` is the middle of a bar. */
export interface Placed {
  x: number;
  y: number;
  left: number;
  right: number;
  low: number;
  high: number;
  point: Point;
}

export type PlotDataset = ChartDataset<'line', Placed[]> & { shape: Plot['style']; opacity: number };

const CAP_WIDTH = 3;

export const shapes: Plugin<'line'> = {
  id: 'shapes',
  beforeDatasetDraw(chart, { index }) {
    const { shape, data, borderColor, opacity } = chart.data.datasets[index] as PlotDataset;
    const { ctx, chartArea } = chart;
    ctx.save();
    ctx.beginPath();
    ctx.rect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
    ctx.clip();
    ctx.fillStyle = ctx.strokeStyle = borderColor as string;
    ctx.globalAlpha = opacity;
    if (shape === 'bars') drawBars(chart, data);
    if (shape === 'band') drawBand(chart, data);
    else drawErrorBars(chart, data);
    ctx.restore();
  },
};

/** A value that a log axis has no place for lies under the chart. */
function heightOf({ scales, chartArea }: Chart, value: number): number {
  return Number.isNaN(value) ? chartArea.bottom : scales.y.getPixelForValue(value);
}

function drawBars(chart: Chart, bars: Placed[]): void {
  const { x, y } = chart.scales;
  const floor = heightOf(chart, y.type === 'logarithmic' ? NaN : 0);
  for (const bar of bars) {
    if (Number.isNaN(bar.y)) continue;
    const [left, right] = [bar.left, bar.right].map((edge) => x.getPixelForValue(edge));
    const width = Math.max(2, right - left - 1);
    chart.ctx.fillRect((left + right - width) / 2, floor, width, heightOf(chart, bar.y) - floor);
  }
}

function drawBand(chart: Chart, points: Placed[]): void {
  const { ctx, scales } = chart;
  const stretches: Placed[][] = [[]];
  for (const point of points) {
    if (Number.isNaN(point.high)) stretches.push([]);
    else stretches[stretches.length - 1].push(point);
  }
  for (const stretch of stretches) {
    ctx.beginPath();
    for (const { x, high } of stretch) ctx.lineTo(scales.x.getPixelForValue(x), heightOf(chart, high));
    for (const { x, low } of stretch.toReversed()) ctx.lineTo(scales.x.getPixelForValue(x), heightOf(chart, low));
    ctx.fill();
    ctx.stroke();
  }
}

function drawErrorBars(chart: Chart, points: Placed[]): void {
  const { ctx, scales } = chart;
  ctx.globalAlpha = 1;
  ctx.beginPath();
  for (const { x, low, high } of points) {
    if (Number.isNaN(high)) continue;
    const at = scales.x.getPixelForValue(x);
    const ends = [heightOf(chart, low), heightOf(chart, high)];
    ctx.moveTo(at, ends[0]);
    ctx.lineTo(at, ends[1]);
    for (const end of ends) {
      ctx.moveTo(at - CAP_WIDTH, end);
      ctx.lineTo(at + CAP_WIDTH, end);
    }
  }
  ctx.stroke();
}
