import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Place, showAt } from './Popup';

const POINTER_SIZE = 16;

export function Tooltip({ place: { x, y }, children }: { place: Place; children: ComponentChildren }): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tip = ref.current as HTMLElement;
    tip.togglePopover(true);
    const fitsBelow = y + POINTER_SIZE + tip.offsetHeight < innerHeight;
    showAt(tip, { x: x + POINTER_SIZE / 2, y: fitsBelow ? y + POINTER_SIZE : y - POINTER_SIZE - tip.offsetHeight });
  });
  return (
    <div ref={ref} class="popup tooltip" popover="manual" role="tooltip" aria-live="polite">
      {children}
    </div>
  );
}
