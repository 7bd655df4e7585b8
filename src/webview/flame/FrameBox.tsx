import type { JSX } from 'preact';
import type { DisplayUnit, FlameBlock, Frame } from '../../protocol';
import { quantityText } from '../../report/formatCell';
import { clamp } from '../clamp';
import { Name } from '../widgets/Name';
import { ROW_HEIGHT } from '../widgets/useVirtualRows';

/** A frame narrower than this share of the graph has no room for a label. */
const LEAST_LABELLED = 0.015;
/** A smaller change gets no arrow. */
const LEAST_MARKED_CHANGE = 0.05;

interface BoxProps {
  block: FlameBlock;
  frame: Frame;
  index: number;
  level: number;
  id?: string;
  selected: boolean;
  unit?: DisplayUnit;
}

export function FrameBox({ block, frame, index, level, id, selected, unit }: BoxProps): JSX.Element {
  const { name, start, value, change, matched } = frame;
  const [left, right] = [start, start + value].map((edge) => clamp(edge / block.extent || 0, 0, 1));
  const amount = quantityText({ value, unit: block.unit }, unit);
  const arrow = change === undefined || Math.abs(change) < LEAST_MARKED_CHANGE ? '' : change > 0 ? '▲ ' : '▼ ';
  const tint =
    change === undefined
      ? { '--tint': `hsl(${hueOf(name)} 65% 55%)` }
      : { '--tint': `var(--${change > 0 ? 'worse' : 'better'})`, '--strength': `${55 * Math.sqrt(Math.abs(change))}%` };
  return (
    <div
      role="treeitem"
      id={id}
      class={`${matched ? 'matched' : ''} ${frame.merged ? 'merged' : ''}`}
      style={{ ...tint, top: `${level * ROW_HEIGHT}px`, left: `${100 * left}%`, width: `${100 * (right - left)}%` }}
      data-key={frame.key}
      data-index={index}
      aria-level={level + 1}
      aria-selected={selected}
      aria-label={`${arrow}${name}, ${amount}`}
    >
      {right - left >= LEAST_LABELLED && (
        <>
          <Name text={arrow + name} />
          <span class="amount">{amount}</span>
        </>
      )}
    </div>
  );
}

/** A function keeps its colour everywhere. Red and green are left to mean worse and better. */
function hueOf(name: string): number {
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = (Math.imul(hash, 31) + name.charCodeAt(i)) >>> 0;
  return 175 + (hash % 115);
}
