import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import type { ChartBlock } from '../../protocol';
import type { Palette } from '../palette';
import { positionOn } from './axes';

const LABEL_HEIGHT = 13;
const LABEL_LEVELS = 3;
/** About how many characters fit across a narrow chart. */
const CHARACTERS_ACROSS = 45;

/** A chart's markers, and the room that their labels need above it. `across` holds every position on the x axis. */
export function markerLines(
  { x: axis, markers = [] }: ChartBlock,
  { colour, font }: Palette,
  across: number[],
): { annotations: AnnotationOptions<'line'>[]; height: number } {
  const along = (at: number): number => (axis.scale === 'log' ? Math.log(at) : at);
  const width =
    along(across.reduce((a, b) => Math.max(a, b), -Infinity)) -
    along(across.reduce((a, b) => Math.min(a, b), Infinity));
  const lastOnLevel: { at: number; name: string }[] = [];

  /** A label that would touch its neighbour moves up a level. It is left out if the neighbour says the same. */
  function levelFor(at: number, label: string, tone = ''): number | undefined {
    const name = label + tone;
    for (let level = 0; level < LABEL_LEVELS; level++) {
      const last = lastOnLevel[level];
      if (!last || along(at) - along(last.at) > (width * (label.length + 1)) / CHARACTERS_ACROSS) {
        lastOnLevel[level] = { at, name };
        return level;
      }
      if (last.name === name) break;
    }
    return undefined;
  }

  const annotations = markers
    .map((marker) => ({ ...marker, at: positionOn(axis, marker.x) }))
    .filter(({ at }) => Number.isFinite(at))
    .sort((a, b) => a.at - b.at)
    .map(({ at, label, tone }): AnnotationOptions<'line'> => {
      const level = levelFor(at, label, tone);
      const color = colour(tone ?? 'text');
      return {
        type: 'line',
        scaleID: 'x',
        value: at,
        borderColor: color,
        borderWidth: 1,
        borderDash: [3, 3],
        label: {
          display: level !== undefined,
          content: label,
          position: 'start',
          yAdjust: -LABEL_HEIGHT * ((level ?? 0) + 1),
          padding: 0,
          color,
          backgroundColor: 'transparent',
          font: { family: font, size: 11, weight: 'normal' },
        },
      };
    });
  return { annotations, height: 6 + LABEL_HEIGHT * lastOnLevel.length };
}
