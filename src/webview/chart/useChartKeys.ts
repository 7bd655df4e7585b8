import type { Chart } from 'chart.js';
import type { RefObject } from 'preact';
import { useState } from 'preact/hooks';
import { clamp } from '../clamp';
import { onKeys } from '../widgets/keys';
import type { Placed } from './shapes';

export type PlotChart = Chart<'line', Placed[]>;

const PAGE_POINTS = 10;

export interface ChartKeys {
  /** What the tooltip says, for a screen reader. */
  reading: string;
  onKeyDown(event: KeyboardEvent): void;
  onBlur(): void;
}

/** Moves a chart's tooltip by keyboard: ← and → along a plot, ↑ and ↓ to the nearest point of another. */
export function useChartKeys(ref: RefObject<PlotChart | undefined>): ChartKeys {
  const [reading, setReading] = useState('');

  function show(chart: PlotChart, active: { datasetIndex: number; index: number }[]): void {
    const { tooltip } = chart;
    chart.setActiveElements(active);
    tooltip?.setActiveElements(active, { x: 0, y: 0 });
    chart.update('none');
    setReading(tooltip && active.length > 0 ? [tooltip.title, tooltip.body[0].lines].flat().join(': ') : '');
  }

  const move = (plots: number, points: number) => (): void => {
    const chart = ref.current;
    if (!chart) return;
    const { datasets } = chart.data;
    const drawn = datasets.flatMap(({ data }, i) => (data.some(hasValue) ? i : []));
    if (drawn.length === 0) return;
    const from = chart.tooltip?.getActiveElements().at(0);
    const datasetIndex = drawn.at(from ? (drawn.indexOf(from.datasetIndex) + plots) % drawn.length : 0) as number;
    const { data } = datasets[datasetIndex];
    const stops = data.flatMap((point, i) => (hasValue(point) ? i : []));
    const x = from && datasets[from.datasetIndex].data[from.index]?.x;
    const distances = stops.map((i) => Math.abs(data[i].x - (x ?? 0)));
    const nearest =
      plots === 0 ? stops.indexOf(from?.index ?? -1) : distances.indexOf(distances.reduce((a, b) => Math.min(a, b)));
    show(chart, [{ datasetIndex, index: stops[clamp((from ? nearest : -1) + points, 0, stops.length - 1)] }]);
  };

  const clear = (): void => (ref.current && reading ? show(ref.current, []) : undefined);
  return {
    reading,
    onBlur: clear,
    onKeyDown: onKeys({
      ArrowLeft: move(0, -1),
      ArrowRight: move(0, 1),
      ArrowUp: move(-1, 0),
      ArrowDown: move(1, 0),
      PageUp: move(0, -PAGE_POINTS),
      PageDown: move(0, PAGE_POINTS),
      Home: move(0, -Infinity),
      End: move(0, Infinity),
      Escape: clear,
    }),
  };
}

function hasValue({ y }: Placed): boolean {
  return !Number.isNaN(y);
}
