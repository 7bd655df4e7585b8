import { type DisplayUnit, parseRowKey, type Row, type TableBlock } from '../../protocol';
import { formatCell } from '../../report/formatCell';
import type { Surface } from '../surface';
import { copyItem, functionItems } from '../widgets/functionMenu';
import type { MenuItem } from '../widgets/Popup';

export function rowMenu(row: Row, block: TableBlock, { query, act, sortBy }: Surface, aside?: boolean): MenuItem[] {
  const name = row.key ? parseRowKey(row.key).name : formatCell(row.cells[0]);
  return [
    ...(act && block.functions && row.key ? functionItems(act, name) : []),
    copyItem('Copy Name', name),
    copyRowItem(row, query.options.unit),
    ...(query.sort && !aside ? [{ label: 'Restore Default Order', run: () => sortBy?.(undefined) }] : []),
  ];
}

/** Tabs between the cells, as a spreadsheet takes them; so no cell may hold one, or start a formula. */
export function copyRowItem({ cells }: Row, unit?: DisplayUnit): MenuItem {
  const texts = cells.map((cell) => {
    const text = formatCell(cell, unit);
    return typeof cell !== 'string' && 'value' in cell
      ? text
      : text.replace(/\p{Cc}/gu, ' ').replace(/^\s*[=+\-@]/, "'$&");
  });
  return copyItem('Copy Row', texts.join('\t'));
}
