import type { Virtualizer } from '@tanstack/virtual-core';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { TableBlock } from '../../protocol';
import { arrange, layout } from '../layout';
import { useSurface } from '../surface';
import { orderOf } from './useRowWindow';

/**
 * Puts a table where the user expects it: where it was left when the page comes back, on a row that was selected
 * elsewhere, and at the top in a new order. New data leaves it alone. Returns a function to call with a row that is selected in this table, from
 * which the user may have scrolled on by the time that the answer comes.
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

  // A detail pane that grows must not cover the row that the user has just selected.
  useLayoutEffect(() => {
    if (block.focusRow !== undefined && virtualizer.scrollElement === document.activeElement)
      virtualizer.scrollToIndex(block.focusRow);
  }, [virtualizer.scrollRect?.height]);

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
