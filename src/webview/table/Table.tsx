import './table.css';
import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { parseRowKey, type Row, type TableBlock } from '../../protocol';
import { formatCell } from '../../report/formatCell';
import { clamp } from '../clamp';
import { layout } from '../layout';
import { useSurface } from '../surface';
import { consume, listKeys, onKeys } from '../widgets/keys';
import { below, type MenuItem, useContextMenu } from '../widgets/Popup';
import { ROW_HEIGHT, useVirtualRows } from '../widgets/useVirtualRows';
import { resizeNames } from './NameGrip';
import { copyRowItem, rowMenu } from './rowMenu';
import { BodyRow, HeaderRow } from './rows';
import { useColumnWidths } from './useColumnWidths';
import { useRowWindow } from './useRowWindow';
import { useTableScroll } from './useTableScroll';

/** The cursor's row when it is on the column titles. */
const HEADER = -1;
const TITLE_LINE_HEIGHT = 15;
const HEADER_PADDING = 11;
const RESIZE_STEP = 60;
/** Browsers cut off an element that is much taller than this many rows. */
const MOST_ROWS = 700_000;

/** `aside` marks a table in the detail pane. Its rows lead to other rows, so only Enter or a click selects one. */
export function Table({ block, aside }: { block: TableBlock; aside?: boolean }): JSX.Element {
  const surface = useSurface();
  const { query, selected, act, sortBy } = surface;
  const { columns } = block;
  const totalRows = Math.min(block.totalRows, MOST_ROWS);
  const { unit } = query.options;
  const grid = useRef<HTMLDivElement>(null);
  const cursorId = useId();
  const [menu, openMenu] = useContextMenu();
  const [cursor, setCursor] = useState({ row: block.focusRow ?? 0, column: 0 });
  const [headerHeight, setHeaderHeight] = useState(TITLE_LINE_HEIGHT + HEADER_PADDING);

  const virtualizer = useVirtualRows(grid, totalRows, headerHeight);
  const indexes = virtualizer.getVirtualItems().map(({ index }) => index);
  const { rowAt, fetchRow } = useRowWindow(block, indexes[0] ?? 0, indexes.at(-1) ?? 0);
  const sample = [...block.rows.slice(0, 100), ...indexes.flatMap((index) => rowAt(index) ?? [])];
  const { style, unitWidths, titleLines } = useColumnWidths(
    columns,
    sample,
    unit,
    aside ? undefined : layout.value.nameWidth,
  );
  useLayoutEffect(() => setHeaderHeight(titleLines * TITLE_LINE_HEIGHT + HEADER_PADDING), [titleLines]);
  const noteSelection = useTableScroll(virtualizer, block);

  // The cursor follows the selected row to its new position, unless the user has already sent it further.
  const wanted = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    setCursor(({ row, column }) => ({
      row: row === HEADER || wanted.current !== undefined ? row : (block.focusRow ?? clamp(row, 0, totalRows - 1)),
      column: Math.min(column, columns.length - 1),
    }));
  }, [block]);

  function select(row?: Row): void {
    if (!row?.key || row.key === selected) return;
    noteSelection(row.key);
    act?.({ kind: 'query', patch: { focus: row.key } });
  }

  async function moveToRow(index: number): Promise<void> {
    const row = clamp(index, HEADER, totalRows - 1);
    setCursor({ ...cursor, row });
    if (row === HEADER) return;
    virtualizer.scrollToIndex(row);
    if (aside) return;
    wanted.current = row;
    const found = rowAt(row) ?? (await fetchRow(row));
    if (wanted.current !== row) return;
    wanted.current = undefined;
    select(found);
  }

  function moveToColumn(index: number): void {
    const column = clamp(index, 0, columns.length - 1);
    setCursor({ ...cursor, column });
    const element = grid.current as HTMLElement;
    const titles = element.querySelectorAll<HTMLElement>('[role=columnheader]');
    const { offsetLeft, offsetWidth } = titles[column];
    const least = offsetLeft + offsetWidth - element.clientWidth;
    element.scrollLeft = column === 0 ? 0 : clamp(element.scrollLeft, least, offsetLeft - titles[0].offsetWidth);
  }

  function sortByColumn(column: number): void {
    const { id, role } = columns[column];
    const descending = block.sort?.column === id ? !block.sort.descending : role === 'number' || role === 'graphic';
    sortBy?.({ column: id, descending });
  }

  function open(row?: Row): void {
    if (aside) select(row);
    else if (row && block.functions) act?.({ kind: 'source', name: parseRowKey(row.key).name });
  }

  const menuOf = (row: Row): MenuItem[] => rowMenu(row, block, surface, aside);
  const onSort = aside ? undefined : sortByColumn;
  const cursorRow = rowAt(cursor.row);
  const press = (): void => (cursor.row === HEADER ? onSort?.(cursor.column) : select(cursorRow));
  const showMenu = (): void =>
    cursorRow && openMenu(below(document.getElementById(cursorId) ?? (grid.current as Element)), menuOf(cursorRow));
  const widenNames = (by: number) => () => aside || resizeNames(grid.current as Element, ({ width }) => width + by);
  const page = Math.max(1, Math.floor(((grid.current?.clientHeight ?? 0) - headerHeight) / ROW_HEIGHT) - 1);
  const onKeyDown = onKeys({
    ...listKeys(cursor.row, page, (index) => void moveToRow(index)),
    ArrowLeft: () => moveToColumn(cursor.column - 1),
    ArrowRight: () => moveToColumn(cursor.column + 1),
    Enter: () => (cursor.row === HEADER ? press() : open(cursorRow)),
    ' ': press,
    'Shift+ArrowLeft': widenNames(-RESIZE_STEP),
    'Shift+ArrowRight': widenNames(RESIZE_STEP),
    s: () => onSort?.(cursor.column),
    // Outside the editor, text is selected and copied as on any page.
    'Ctrl+c': act && cursorRow && copyRowItem(cursorRow, unit).run,
    'Shift+F10': showMenu,
    ContextMenu: showMenu,
  });

  /** Moves the cursor to the cell under the pointer, and returns its row. */
  function pointAt({ target }: MouseEvent): Row | undefined {
    const element = (target as Element).closest<HTMLElement>('[data-index]');
    if (!element) return undefined;
    const row = Number(element.dataset.index);
    const column = [...element.children].findIndex((cell) => cell.contains(target as Node));
    setCursor({ row, column: Math.max(0, column) });
    return rowAt(row);
  }

  function onContextMenu(event: MouseEvent): void {
    const row = pointAt(event);
    if (!row) return;
    if (!aside) select(row);
    consume(event, () => openMenu({ x: event.clientX, y: event.clientY }, menuOf(row)));
  }

  const cursorIn = (row: number): number | undefined => (cursor.row === row ? cursor.column : undefined);
  return (
    <>
      <div
        ref={grid}
        role="grid"
        class={onSort ? 'sortable' : undefined}
        style={{ ...style, '--header-height': `${headerHeight}px`, '--title-lines': titleLines }}
        tabIndex={0}
        aria-label={block.title ?? columns[0]?.title}
        aria-rowcount={totalRows + 1}
        aria-readonly
        aria-activedescendant={cursorId}
        onKeyDown={onKeyDown}
        onClick={(event) => select(pointAt(event))}
        onDblClick={(event) => aside || open(pointAt(event))}
        onContextMenu={onContextMenu}
      >
        <HeaderRow block={block} cursorColumn={cursorIn(HEADER)} cursorId={cursorId} onSort={onSort} />
        <div role="rowgroup" style={{ height: `${totalRows * ROW_HEIGHT}px` }}>
          {indexes.map((index) => (
            <BodyRow
              key={index}
              row={rowAt(index)}
              selected={!aside && selected !== undefined && rowAt(index)?.key === selected}
              cursorColumn={cursorIn(index)}
              {...{ index, columns, unit, unitWidths, cursorId }}
            />
          ))}
        </div>
      </div>
      {totalRows === 0 && <p class="empty">{block.empty ?? 'No rows.'}</p>}
      {block.totalRows > totalRows && (
        <p class="empty">
          The table scrolls through its first {formatCell({ value: totalRows, unit: 'count' })} rows. Filter or sort it
          to reach the rest.
        </p>
      )}
      {menu}
    </>
  );
}
