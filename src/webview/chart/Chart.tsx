import './chart.css';
import {
  Chart as ChartJs,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
} from 'chart.js';
import annotations from 'chartjs-plugin-annotation';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ChartBlock } from '../../protocol';
import { palette } from '../palette';
import { useSurface } from '../surface';
import { Name } from '../widgets/Name';
import { chartConfiguration, isDashed, plotColours, pointStyleOf } from './configuration';
import { shapes } from './shapes';
import { type PlotChart, useChartKeys } from './useChartKeys';

ChartJs.register(
  LinearScale,
  LogarithmicScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
  annotations,
  shapes,
);

/** In the detail pane (`aside`), the heading already names a lone plot. */
export function Chart({ block, aside }: { block: ChartBlock; aside?: boolean }): JSX.Element {
  const { unit } = useSurface().query.options;
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<PlotChart | undefined>(undefined);
  const { reading, ...keys } = useChartKeys(chart);
  const [hidden, setHidden] = useState<ReadonlySet<string>>(new Set());
  const { plots, title } = block;

  // One chart lives as long as its block's id does, so that new data replaces the old in place.
  useLayoutEffect(() => {
    const { datasets, options } = chartConfiguration(block, plots.length > 1 ? hidden : new Set(), palette.value, unit);
    if (chart.current) {
      chart.current.data.datasets = datasets;
      chart.current.options = options;
      chart.current.update('none');
    } else {
      chart.current = new ChartJs(canvas.current as HTMLCanvasElement, { type: 'line', data: { datasets }, options });
    }
  }, [block, hidden, palette.value, unit]);
  useLayoutEffect(() => () => chart.current?.destroy(), []);

  const toggle = (label: string): void =>
    setHidden(new Set(hidden.has(label) ? [...hidden].filter((each) => each !== label) : [...hidden, label]));
  const colours = plotColours(plots);
  return (
    <>
      <div class="canvas">
        <canvas
          ref={canvas}
          role="img"
          aria-label={`Chart: ${title}. The arrow keys read its points.`}
          tabIndex={0}
          {...keys}
        />
        <span class="spoken" role="status">
          {reading}
        </span>
      </div>
      {(plots.length > 1 || !aside) && (
        <div class="legend">
          {plots.map(({ label, style }, i) => (
            <button
              class="quiet"
              title={label}
              aria-pressed={!hidden.has(label)}
              onClick={() => plots.length > 1 && toggle(label)}
            >
              <span
                class={`swatch ${isDashed(plots, i) ? 'dashed' : `of-${style}`}`}
                data-point={style === 'points' ? pointStyleOf(i) : undefined}
                style={{ color: `var(--${colours[i]})` }}
              />
              <Name text={label} />
            </button>
          ))}
        </div>
      )}
    </>
  );
}
