import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from '@tanstack/virtual-core';
import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** As in VS Code's own lists. */
export const ROW_HEIGHT = 22;
const SPARE_ROWS = 10;

/** Which of `count` equal rows to render inside a scrolling element, under a header of `headerHeight` that stays put. */
export function useVirtualRows(
  scroller: RefObject<HTMLElement | null>,
  count: number,
  headerHeight = 0,
): Virtualizer<HTMLElement, Element> {
  const [, rerender] = useState({});
  const options = {
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: SPARE_ROWS,
    paddingStart: headerHeight,
    scrollPaddingStart: headerHeight,
    // Room for a horizontal scroll bar.
    scrollPaddingEnd: ROW_HEIGHT / 2,
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: () => rerender({}),
  };
  const [virtualizer] = useState(() => new Virtualizer<HTMLElement, Element>(options));
  virtualizer.setOptions(options);
  useLayoutEffect(() => virtualizer._didMount(), [virtualizer]);
  useLayoutEffect(() => virtualizer._willUpdate());
  return virtualizer;
}
