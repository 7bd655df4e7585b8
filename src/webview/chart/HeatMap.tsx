import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { HeatMapBlock } from '../../protocol';
import { distinctTexts, quantityText } from '../../report/formatCell';
import { clamp } from '../clamp';
import { useSurface } from '../surface';
import { listKeys, onKeys } from '../widgets/keys';
import { Tooltip } from '../widgets/Tooltip';

/** From the least value to the greatest. Lightness rises all the way, so the order needs no colour vision. */
const RAMP = ['#25306b', '#6a3591', '#c2456f', '#f2823b', '#fbe375'];
const LABEL_HEIGHT = 14;
const USUAL_HEIGHT = 170;
const COLUMN_LABELS = 4;

export function HeatMap({ block }: { block: HeatMapBlock }): JSX.Element {
  const { title, unit, rowLabels, columns, columnUnit, values } = block;
  const timeUnit = useSurface().query.options.unit;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [cursor, setCursor] = useState<{ row: number; column: number }>();
  const range = useMemo(() => rangeOf(values), [values]);
  useLayoutEffect(() => paint(canvas.current as HTMLCanvasElement, values, range), [values]);

  // No row is thinner than two pixels, so that a single hot one cannot vanish.
  const rowHeight = clamp(Math.floor(USUAL_HEIGHT / rowLabels.length), 2, 24);
  const labelEvery = 2 ** Math.max(0, Math.ceil(Math.log2(LABEL_HEIGHT / rowHeight)));
  const labelled = [
    ...new Set(Array.from({ length: COLUMN_LABELS }, (_, i) => Math.floor((i * columns.length) / COLUMN_LABELS))),
  ];
  const columnTexts = distinctTexts(
    labelled.map((column) => columns[column] ?? 0),
    columnUnit,
    timeUnit,
  );
  const [least, most] = distinctTexts(range, unit, timeUnit);

  const moveTo = (row: number, column: number): void =>
    setCursor({
      row: clamp(Math.floor(row), 0, rowLabels.length - 1),
      column: clamp(Math.floor(column), 0, columns.length - 1),
    });
  const { row, column } = cursor ?? { row: 0, column: 0 };
  const value = values[row]?.[column] ?? null;
  const box = cursor && canvas.current?.getBoundingClientRect();
  return (
    <div class="heat-map">
      <div class="line">
        {least}
        <span class="ramp" style={{ background: `linear-gradient(to right, ${RAMP.join()})` }} />
        {most}
      </div>
      <div class="row-labels" aria-hidden="true">
        {rowLabels.map(
          (label, i) =>
            i % labelEvery === 0 && (
              <div
                class="clipped"
                style={{
                  height: `${Math.min(labelEvery, rowLabels.length - i) * rowHeight}px`,
                  '--middle': `${rowHeight / 2}px`,
                }}
              >
                {label}
              </div>
            ),
        )}
      </div>
      <div class="cells">
        <canvas
          ref={canvas}
          width={columns.length}
          height={rowLabels.length}
          style={{ height: `${rowLabels.length * rowHeight}px` }}
          role="img"
          aria-label={`Heat map: ${title}. The arrow keys read its cells.`}
          tabIndex={0}
          onPointerMove={({ offsetX, offsetY, currentTarget }) =>
            moveTo(offsetY / rowHeight, (offsetX / currentTarget.clientWidth) * columns.length)
          }
          onPointerLeave={() => setCursor(undefined)}
          onBlur={() => setCursor(undefined)}
          onKeyDown={onKeys({
            ...listKeys(row, 10, (next) => moveTo(next, column)),
            ArrowLeft: () => moveTo(row, column - 1),
            ArrowRight: () => moveTo(row, column + 1),
          })}
        />
        {cursor && (
          <div
            class="cursor"
            style={{
              top: `${row * rowHeight}px`,
              height: `${rowHeight}px`,
              left: `${(100 * column) / columns.length}%`,
              width: `${100 / columns.length}%`,
            }}
          />
        )}
        <div class="column-labels" aria-hidden="true">
          {labelled.map((at, i) => (
            <span style={{ left: `${(100 * at) / columns.length}%` }}>{columnTexts[i]}</span>
          ))}
        </div>
      </div>
      {box && (
        <Tooltip
          place={{ x: box.left + (box.width * (column + 1)) / columns.length, y: box.top + (row + 1) * rowHeight }}
        >
          {rowLabels[row]} at {quantityText({ value: columns[column], unit: columnUnit }, timeUnit)}:{' '}
          <b>{value === null ? 'not measured' : quantityText({ value, unit }, timeUnit)}</b>
        </Tooltip>
      )}
    </div>
  );
}

function rangeOf(values: HeatMapBlock['values']): [number, number] {
  const measured = values.flat().filter((value) => value !== null);
  if (measured.length === 0) return [0, 0];
  return [measured.reduce((a, b) => Math.min(a, b)), measured.reduce((a, b) => Math.max(a, b))];
}

/** One pixel a cell, which the style sheet enlarges. A cell with no value stays clear, and shows the hatching. */
function paint(canvas: HTMLCanvasElement, values: HeatMapBlock['values'], [least, most]: [number, number]): void {
  if (canvas.width === 0 || canvas.height === 0) return;
  const stops = RAMP.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
  const image = new ImageData(canvas.width, canvas.height);
  values.forEach((cells, row) =>
    cells.forEach((value, column) => {
      if (value === null) return;
      const along = (most > least ? (value - least) / (most - least) : 0.5) * (stops.length - 1);
      const stop = Math.min(Math.floor(along), stops.length - 2);
      const colour = stops[stop].map((from, channel) => from + (stops[stop + 1][channel] - from) * (along - stop));
      image.data.set([...colour, 255], 4 * (row * canvas.width + column));
    }),
  );
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}
