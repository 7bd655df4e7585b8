import type { Virtualizer } from '@tanstack/virtual-core';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { TableBlock } from '../../protocol';
import { arrange, layout } from '../layout';
import { useSurface } from '../surface';
import { ROW_HEIGHT } from '../widgets/useVirtualRows';
import { orderOf } from './useRowWindow';

/**
 * Puts a table where the user expects it: where it was left when the page comes back, on a row that was selected
 * elsewhere, and at the top in a new order. New data leaves it alone. Returns a function to call with a row that is
 * selected in this table, from which the user may have scrolled on by the time that the answer comes.
 */
export function useTableScroll(
  virtualizer: Virtualizer<HTMLElement, Element>,
  block: TableBlock,
): (key: string) => void {
  const { query, selections } = useSurface();
  const selectedHere = useRef<string | undefined>(undefined);
  const order = orderOf(query);
  const place = `${query.view ?? ''}/${block.id}`;
  const shown = useRef<{ order: string; selections?: number } | undefined>(undefined);

  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = { order, selections };
    const isSelectedElsewhere = !before || (before.selections !== selections && selectedHere.current !== query.focus);
    selectedHere.current = undefined;
    const left = before ? undefined : layout.peek().scrolled[place];
    if (left) virtualizer.scrollToOffset(left);
    else if (block.focusRow !== undefined && isSelectedElsewhere) virtualizer.scrollToIndex(block.focusRow);
    else if (before && before.order !== order) virtualizer.scrollToOffset(0);
  }, [order, selections]);

  // A table that loses height keeps its selected row in sight, if it was.
  const height = virtualizer.scrollRect?.height ?? 0;
  const heightBefore = useRef(0);
  useLayoutEffect(() => {
    const top = (block.focusRow ?? NaN) * ROW_HEIGHT - (virtualizer.scrollElement?.scrollTop ?? 0);
    if (top >= 0 && top < heightBefore.current) virtualizer.scrollToIndex(block.focusRow as number);
    heightBefore.current = height;
  }, [height]);

  useEffect(() => {
    const element = virtualizer.scrollElement;
    const remember = (offset = 0): void => arrange({ scrolled: { ...layout.peek().scrolled, [place]: offset } });
    const onScrollEnd = (): void => remember(element?.scrollTop);
    element?.addEventListener('scrollend', onScrollEnd);
    return () => {
      element?.removeEventListener('scrollend', onScrollEnd);
      if (layout.peek().scrolled[place]) remember(0);
    };
  }, [place]);

  return (key) => void (selectedHere.current = key);
}
