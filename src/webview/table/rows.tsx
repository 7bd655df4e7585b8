import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Column, DisplayUnit, Row, TableBlock } from '../../protocol';
import { Icon } from '../widgets/Icon';
import { ROW_HEIGHT } from '../widgets/useVirtualRows';
import { CellContent, cellNote, cellTooltip } from './CellContent';
import { NameGrip } from './NameGrip';

/** The cell that the keyboard is on, when it is in this row. */
interface Cursor {
  cursorColumn?: number;
  cursorId: string;
}

interface HeaderProps extends Cursor {
  block: TableBlock;
  onSort?(column: number): void;
}

export function HeaderRow({ block: { columns, sort }, cursorColumn, cursorId, onSort }: HeaderProps): JSX.Element {
  return (
    <div role="row" class="header" aria-rowindex={1}>
      {columns.map(({ id, title, help, role }, i) => {
        const order = sort?.column !== id ? undefined : sort.descending ? 'descending' : 'ascending';
        return (
          <div
            role="columnheader"
            id={i === cursorColumn ? cursorId : undefined}
            class={role}
            data-column={id}
            aria-sort={order}
            aria-label={title ? undefined : (help ?? id)}
            title={[title, help].filter(Boolean).join('\n')}
            onClick={() => onSort?.(i)}
          >
            <span class="title">{title}</span>
            {order && <Icon name={order === 'descending' ? 'arrowDown' : 'arrowUp'} />}
            {i === 0 && onSort && <NameGrip />}
          </div>
        );
      })}
    </div>
  );
}

interface BodyProps extends Cursor {
  /** Undefined while it is on its way. */
  row?: Row;
  index: number;
  columns: Column[];
  unitWidths: number[];
  unit?: DisplayUnit;
  selected: boolean;
}

export function BodyRow(props: BodyProps): JSX.Element {
  const { row, index, columns, unitWidths, unit, selected, cursorColumn, cursorId } = props;
  // Scrolling renders the table again, but leaves most rows as they are.
  const cells = useMemo(
    () =>
      row?.cells.map((cell, i) => (
        <div
          role="gridcell"
          id={i === cursorColumn ? cursorId : undefined}
          class={columns[i].role}
          style={{ '--unit-width': `${unitWidths[i]}px` }}
          data-column={columns[i].id}
          data-band={typeof cell !== 'string' && 'band' in cell ? cell.band : undefined}
          title={cellTooltip(cell)}
          aria-description={cellNote(cell)}
        >
          <CellContent cell={cell} isName={columns[i].role === 'name'} unit={unit} />
        </div>
      )),
    [row, unit, cursorColumn, unitWidths.join()],
  );
  return (
    <div
      role="row"
      style={{ top: `${index * ROW_HEIGHT}px` }}
      data-key={row?.key}
      data-index={index}
      aria-rowindex={index + 2}
      aria-selected={selected}
      aria-busy={row ? undefined : true}
    >
      {cells}
    </div>
  );
}
