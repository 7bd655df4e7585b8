// How rows are sorted, in the engine and in an offline report alike.
import type { Cell } from './cell';

/** Undefined sorts last, in either direction. */
export type SortKey = number | string | undefined;

export function sortKeyOf(cell: Cell): SortKey {
  if (typeof cell === 'string') return cell;
  if ('text' in cell) return cell.detail ? `${cell.text} ${cell.detail}` : cell.text;
  if ('value' in cell) return cell.value;
  return 'change' in cell ? cell.change : undefined;
}

/** Items with equal keys keep their order. */
export function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => SortKey, descending: boolean): Item[] {
  const keys = items.map((item) => keyOf(item));
  const present: number[] = [];
  const missing: number[] = [];
  // An empty cell among numbers is no figure, and must not turn the column into text.
  keys.forEach((key, i) => (key === undefined || key === '' || Number.isNaN(key) ? missing : present).push(i));
  const sign = descending ? -1 : 1;
  if (present.some((i) => typeof keys[i] === 'string')) {
    const { compare } = new Intl.Collator('en', { numeric: true });
    present.sort((a, b) => sign * compare(String(keys[a]), String(keys[b])));
  } else {
    const numbers = Float64Array.from(keys as number[]);
    present.sort((a, b) => (numbers[a] < numbers[b] ? -sign : numbers[a] > numbers[b] ? sign : 0));
  }
  return present.concat(missing).map((i) => items[i]);
}
