import { Interner } from '../../shared/interner';

/** Some bytes that recur from line to line, such as `CPU12,`. */
export interface Piece<Meaning> {
  length: number;
  bytes: DataView;
  meaning: Meaning | undefined;
  /** The piece that stood in its place on the next line, the last time. */
  next: Piece<Meaning> | undefined;
}

const MOST_PIECES = 1_000_000;
const LONGEST_PIECE = 1000;

/** perf prints places and events in the same order in every interval, so one comparison usually identifies each. */
export class Pieces<Meaning> {
  private readonly interner = new Interner();
  private readonly all: Piece<Meaning>[] = [];
  private last: Piece<Meaning> | undefined = undefined;

  /** The piece at `at`, if it is the one that is due. Reads nothing past `end`. */
  expected(view: DataView, at: number, end: number): Piece<Meaning> | undefined {
    const due = this.last?.next;
    if (due === undefined || at + due.length > end || !sameBytes(view, at, due.bytes, 0, due.length)) return undefined;
    return (this.last = due);
  }

  /** The piece from `start` to `end`; undefined if there is no `end`, or it is not worth keeping. */
  found(view: DataView, start: number, end: number): Piece<Meaning> | undefined {
    if (end < 0 || end - start > LONGEST_PIECE || this.all.length === MOST_PIECES) return undefined;
    const piece = (this.all[this.interner.id(view, start, end)] ??= {
      length: end - start,
      bytes: new DataView(view.buffer.slice(view.byteOffset + start, view.byteOffset + end)),
      meaning: undefined,
      next: undefined,
    });
    if (this.last) this.last.next = piece;
    return (this.last = piece);
  }
}

/** Compares eight bytes a step as doubles. Text that reads as NaN only ever fails to match, which is safe. */
export function sameBytes(a: DataView, aStart: number, b: DataView, bStart: number, length: number): boolean {
  if (length >= 8) {
    const last = length - 8;
    for (let i = 0; i < last; i += 8)
      if (a.getFloat64(aStart + i, true) !== b.getFloat64(bStart + i, true)) return false;
    return a.getFloat64(aStart + last, true) === b.getFloat64(bStart + last, true);
  }
  if (length >= 4) {
    const last = length - 4;
    return (
      a.getInt32(aStart, true) === b.getInt32(bStart, true) &&
      a.getInt32(aStart + last, true) === b.getInt32(bStart + last, true)
    );
  }
  for (let i = 0; i < length; i++) if (a.getUint8(aStart + i) !== b.getUint8(bStart + i)) return false;
  return true;
}
