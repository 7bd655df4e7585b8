import { Interner } from '../../shared/interner';

/** Some bytes that recur from line to line, such as `CPU12,`. */
export interface Piece<Meaning> {
  length: number;
  /** Its first and last four bytes, and those after the first four as doubles, which compare eight at a step. */
  head: number;
  tail: number;
  middle: Float64Array;
  meaning: Meaning | undefined;
  /** The id of the piece that stood in its place on the next line, the last time; −1 for none. */
  next: number;
  /** The one before that: where a piece repeats for every CPU, it and its successor take turns. */
  formerNext: number;
}

const MOST_PIECES = 1_000_000;
const LONGEST_PIECE = 1000;

/** perf prints places and events in the same order in every interval, so one comparison usually identifies each. */
export class Pieces<Meaning> {
  private readonly interner = new Interner();
  private readonly all: Piece<Meaning>[] = [];
  /** An id, as storing an object on every line would keep the collector busy. */
  private lastId = -1;

  /** The piece at `at`, if it is the one that is due. Reads at most four bytes past `end`. */
  expected(view: DataView, at: number, end: number): Piece<Meaning> | undefined {
    const id = this.lastId < 0 ? -1 : this.all[this.lastId].next;
    if (id < 0) return undefined;
    const due = this.all[id];
    const last = at + due.length - 4;
    if (last > end || view.getInt32(last, true) !== due.tail || view.getInt32(at, true) !== due.head) return undefined;
    if (due.length > 8 && !hasMiddle(view, at + 4, last - 4, due.middle)) return undefined;
    this.lastId = id;
    return due;
  }

  /** The second guess, after `expected` has failed. It becomes the first. */
  expectedBefore(view: DataView, at: number, end: number): Piece<Meaning> | undefined {
    if (this.lastId < 0) return undefined;
    const last = this.all[this.lastId];
    const { next, formerNext } = last;
    last.next = formerNext;
    last.formerNext = next;
    return this.expected(view, at, end);
  }

  /** The piece from `start` to `end`; undefined if there is no `end`, or it is not worth keeping. */
  found(view: DataView, start: number, end: number): Piece<Meaning> | undefined {
    if (end < 0 || end - start > LONGEST_PIECE || this.all.length === MOST_PIECES) return undefined;
    const id = this.interner.id(view, start, end);
    if (this.lastId >= 0 && end - start >= 4) this.all[this.lastId].next = id;
    this.lastId = id;
    return (this.all[id] ??= pieceOf(view, start, end));
  }
}

function hasMiddle(view: DataView, at: number, last: number, middle: Float64Array): boolean {
  let i = 0;
  for (; at < last; at += 8) if (view.getFloat64(at, true) !== middle[i++]) return false;
  return view.getFloat64(last, true) === middle[i];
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
    next: -1,
    formerNext: -1,
  };
}
