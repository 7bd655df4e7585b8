import type { JSX } from 'preact';
import { clamp } from '../clamp';
import { arrange } from '../layout';

const LEAST_WIDTH = 80;
/** The name column does not scroll, so it must leave room for the others. */
const MOST_SHARE = 0.85;

/** Sets the width of the name column, from where its title is now. */
export function resizeNames(grid: Element, widthFrom: (title: DOMRect) => number): void {
  const title = (grid.querySelector('[role=columnheader]') as Element).getBoundingClientRect();
  arrange({ nameWidth: clamp(widthFrom(title), LEAST_WIDTH, grid.clientWidth * MOST_SHARE) });
}

/** The right edge of the name column's title. Dragging it sets the width, and a double-click gives that back. */
export function NameGrip(): JSX.Element {
  function onPointerMove({ currentTarget, pointerId, clientX }: PointerEvent): void {
    const grip = currentTarget as Element;
    if (grip.hasPointerCapture(pointerId))
      resizeNames(grip.closest('[role=grid]') as Element, ({ left }) => clientX - left);
  }
  return (
    <span
      class="grip"
      title="Drag to resize"
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onClick={(event) => event.stopPropagation()}
      onDblClick={() => arrange({ nameWidth: undefined })}
    />
  );
}
