import { type Cell, type Column, type Query, type Row, sortedBy, sortKeyOf, type TableBlock } from '../protocol';

export interface TableColumn<Item> extends Column {
  cell(item: Item): Cell;
  /** What to sort by, when that is not the cell's number or text, or is cheaper to get. Undefined sorts last. */
  sortKey?(item: Item): number | string | undefined;
}

/** A table as a view defines it. Cells are computed only for the rows on show and the column that is sorted by. */
export interface Table<Item = unknown> extends Pick<TableBlock, 'id' | 'title' | 'functions' | 'empty'> {
  kind: 'items';
  /** Already filtered; in the order to show when nothing is sorted by. */
  items: readonly Item[];
  key(item: Item): string;
  columns: TableColumn<Item>[];
  defaultSort?: TableBlock['sort'];
}

export function defineTable<Item>(table: Omit<Table<Item>, 'kind'>): Table {
  return { kind: 'items', ...table };
}

/** A table in the order that a query asks for, from which any window of rows can be cut. */
export class SortedTable {
  private readonly items: readonly unknown[];
  private readonly sort?: TableBlock['sort'];

  constructor(
    readonly table: Table,
    requested?: Query['sort'],
  ) {
    const columnOf = (sort: Query['sort']): TableColumn<unknown> | undefined =>
      table.columns.find(({ id }) => id === sort?.column);
    this.sort = [requested, table.defaultSort].find(columnOf);
    const column = columnOf(this.sort);
    this.items =
      column && this.sort
        ? sortedBy(
            table.items,
            (item) => (column.sortKey ? column.sortKey(item) : sortKeyOf(column.cell(item))),
            this.sort.descending,
          )
        : table.items;
  }

  get firstKey(): string | undefined {
    return this.items.length > 0 ? this.table.key(this.items[0]) : undefined;
  }

  /** The position of a row, or undefined. */
  positionOf(key: string | undefined): number | undefined {
    const position = key === undefined ? -1 : this.items.findIndex((item) => this.table.key(item) === key);
    return position < 0 ? undefined : position;
  }

  rows(start: number, end: number): Row[] {
    const { table } = this;
    return this.items
      .slice(start, end)
      .map((item) => ({ key: table.key(item), cells: table.columns.map((column) => column.cell(item)) }));
  }

  /** The table with its first `rowCount` rows. */
  block(rowCount: number, focus?: string): TableBlock {
    const { id, title, functions, empty, columns } = this.table;
    return {
      kind: 'table',
      id,
      title,
      functions,
      empty,
      columns: columns.map(({ id, title, help, role }) => ({ id, title, help, role })),
      rows: this.rows(0, rowCount),
      firstRow: 0,
      totalRows: this.items.length,
      sort: this.sort,
      focusRow: this.positionOf(focus),
    };
  }
}
