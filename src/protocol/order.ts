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
  const sign = descending ? -1 : 1;
  const present: Item[] = [];
  const missing: Item[] = [];
  const keys: (number | string)[] = [];
  for (const item of items) {
    const key = keyOf(item);
    // An empty cell among numbers is no figure, and must not turn the column into text.
    if (key === undefined || key === '' || key !== key) missing.push(item);
    else keys[present.push(item) - 1] = key;
  }
  const order = keys.every((key) => typeof key === 'number') ? numberOrder(keys, sign) : textOrder(keys, sign);
  return present.map((_, i) => present[order[i]]).concat(missing);
}

/** Alphabetical, with runs of digits by their value. A collator's own `numeric` is several times slower. */
function textOrder(keys: (number | string)[], sign: number): number[] {
  const withLength = (_: string, digits: string): string => String(1000 + digits.length) + digits;
  const texts = keys.map((key) => String(key).replace(/0*(\d+)/g, withLength));
  return texts.map((_, i) => i).sort((a, b) => sign * texts[a].localeCompare(texts[b], 'en'));
}

/** A radix sort, byte by byte, which is many times faster than one that calls back to compare. */
function numberOrder(keys: number[], sign: number): Uint32Array {
  const bytes = new Uint8Array(8 * keys.length);
  const view = new DataView(bytes.buffer);
  let order = new Uint32Array(keys.length);
  let spare = new Uint32Array(keys.length);
  for (let i = 0; i < keys.length; i++) {
    // A double's bits order it once its sign bit is set or, if it is negative, all of them are flipped.
    const key = sign * keys[i];
    view.setFloat64(8 * i, key < 0 ? key : -Math.abs(key));
    if (key < 0) for (let byte = 8 * i; byte < 8 * i + 8; byte++) bytes[byte] ^= 255;
    order[i] = i;
  }
  for (let byte = 7; byte >= 0; byte--) {
    const next = new Uint32Array(257);
    for (let i = byte; i < bytes.length; i += 8) next[bytes[i] + 1]++;
    if (next.includes(keys.length)) continue;
    for (let value = 0; value < 256; value++) next[value + 1] += next[value];
    for (let i = 0; i < order.length; i++) spare[next[bytes[8 * order[i] + byte]]++] = order[i];
    [order, spare] = [spare, order];
  }
  return order;
}
