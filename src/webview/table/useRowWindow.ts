import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Query, Row, TableBlock } from '../../protocol';
import { useSurface } from '../surface';

const PAGE_ROWS = 100;
const PAGES_KEPT = 30;
/** Dragging the scroll bar passes thousands of pages; only those that it rests on are asked for. */
const REST_MS = 25;

/** Changes whenever a position in a table may come to mean another row. */
export function orderOf(query: Query): string {
  return JSON.stringify({ ...query, focus: undefined });
}

export interface RowWindow {
  /** Undefined until the row has come. */
  rowAt(index: number): Row | undefined;
  fetchRow(index: number): Promise<Row | undefined>;
}

/** The rows of a table from `first` to `last`, fetched a page at a time beyond those that came with the block. */
export function useRowWindow(block: TableBlock, first: number, last: number): RowWindow {
  const { query, rows } = useSurface();
  const [, rerender] = useState({});
  // Pages outlive a block of the same order, so that live data and a new selection replace rows without a blank.
  const pages = useMemo(() => new Map<number, Row[]>(), [orderOf(query), block.columns.map(({ id }) => id).join()]);
  const asked = useMemo(() => new Map<number, Promise<void>>(), [block]);
  const newest = useRef(asked);
  newest.current = asked;

  const givenRow = (index: number): Row | undefined => block.rows[index - block.firstRow];
  const rowAt = (index: number): Row | undefined =>
    givenRow(index) ?? pages.get(Math.floor(index / PAGE_ROWS))?.[index % PAGE_ROWS];

  async function load(page: number): Promise<void> {
    const fetched = await rows?.(block.id, page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
    if (!fetched) return void asked.delete(page);
    if (newest.current !== asked && pages.has(page)) return;
    pages.delete(page);
    pages.set(page, fetched);
    for (const oldest of [...pages.keys()].slice(0, -PAGES_KEPT)) {
      pages.delete(oldest);
      newest.current.delete(oldest);
    }
    rerender({});
  }

  async function fetchRow(index: number): Promise<Row | undefined> {
    const page = Math.floor(index / PAGE_ROWS);
    if (givenRow(index)) return givenRow(index);
    if (!asked.has(page)) asked.set(page, load(page));
    await asked.get(page);
    return rowAt(index);
  }

  const firstPage = Math.floor(Math.max(0, first - PAGE_ROWS / 2) / PAGE_ROWS);
  const lastPage = Math.floor(Math.min(block.totalRows - 1, last + PAGE_ROWS / 2) / PAGE_ROWS);
  useEffect(() => {
    const timer = setTimeout(() => {
      for (let page = firstPage; page <= lastPage; page++)
        void fetchRow(Math.min(block.totalRows, (page + 1) * PAGE_ROWS) - 1);
    }, REST_MS);
    return () => clearTimeout(timer);
  }, [block, firstPage, lastPage]);

  return { rowAt, fetchRow };
}
