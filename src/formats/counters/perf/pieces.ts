import { Interner } from '../../shared/interner';

/** Some bytes that recur from line to line, such as `CPU12,`. */
export interface Piece<Meaning> {
  length: number;
  /** Its first and last four bytes, and those after the first four as doubles, which compare eight at a step. */
  head: number;
  tail: number;
  middle: Float64Array;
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
    if (due === undefined) return undefined;
    const { length, middle } = due;
    if (at + length > end || view.getInt32(at + length - 4, true) !== due.tail) return undefined;
    if (view.getInt32(at, true) !== due.head) return undefined;
    if (length > 8) {
      const last = middle.length - 1;
      for (let i = 0; i < last; i++) if (view.getFloat64(at + 4 + 8 * i, true) !== middle[i]) return undefined;
      if (view.getFloat64(at + length - 8, true) !== middle[last]) return undefined;
    }
    return (this.last = due);
  }

  /** The piece from `start` to `end`; undefined if there is no `end`, or it is not worth keeping. */
  found(view: DataView, start: number, end: number): Piece<Meaning> | undefined {
    if (end < 0 || end - start > LONGEST_PIECE || this.all.length === MOST_PIECES) return undefined;
    const piece = (this.all[this.interner.id(view, start, end)] ??= pieceOf(view, start, end));
    if (this.last && piece.length >= 4) this.last.next = piece;
    return (this.last = piece);
  }
}

function pieceOf<Meaning>(view: DataView, start: number, end: number): Piece<Meaning> {
  const length = end - start;
  const middle = new Float64Array(length > 8 ? Math.ceil((length - 4) / 8) : 0);
  return {
    length,
    head: view.getInt32(start, true),
    tail: view.getInt32(Math.max(start, end - 4), true),
    middle: middle.map((_, i) => view.getFloat64(Math.min(start + 4 + 8 * i, end - 8), true)),
    meaning: undefined,
    next: undefined,
  };
}
