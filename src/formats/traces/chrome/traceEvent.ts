import { Byte } from '../../shared/byte';
import type { ByteWindow } from '../../shared/byteWindow';
import { Interner } from '../../shared/interner';
import { closingQuote, skipNested, skipSpace, skipValue, unescaped } from '../../shared/jsonBytes';
import { Microseconds } from './microseconds';

/** The first four bytes after a key's opening quote, as a little-endian word. */
const enum Word {
  Ph = 0x3a226870, // ph":
  Ts = 0x3a227374, // ts":
  Pid = 0x22646970, // pid"
  Tid = 0x22646974, // tid"
  Dur = 0x22727564, // dur"
  Cat = 0x22746163, // cat"
  Name = 0x656d616e, // name
  Args = 0x73677261, // args
}

const enum Key {
  Other,
  Ph,
  Ts,
  Dur,
  Pid,
  Tid,
  Name,
  Cat,
  Args,
  Id,
  Id2,
}

/** What `scan` returns in place of an index. */
export const enum Scan {
  Unfinished = -1,
  Malformed = -2,
}

/** One event, as places in the window. The same object stands for each event in turn. A place of 0 means absent. */
export class TraceEvent {
  /** The letter of `ph`. */
  phase = 0;
  /** The whole µs of `ts`, NaN when absent, and the ns beyond them. */
  tsWhole = 0.5;
  tsNanos = 0;
  /** In ns; NaN when absent. */
  duration = 0.5;
  /** The number itself, or a negative code for any other id: see `idText`. */
  pid = 0;
  tid = 0;
  /** Ranges of string content. */
  nameStart = 0;
  nameEnd = 0;
  categoryStart = 0;
  categoryEnd = 0;
  /** The value of `id` or `id2`. */
  idStart = 0;
  idEnd = 0;
  /** The opening brace. */
  args = 0;
  readonly clock = new Microseconds();
  private readonly otherIds = new Interner();
  private lastId = 0;

  constructor(readonly window: ByteWindow) {}

  /** In ns on the trace's clock. */
  time(): number {
    return this.clock.since(this.tsWhole, this.tsNanos);
  }

  idText(id: number): string {
    return id < 0 ? unescaped(this.otherIds.text(-1 - id)) : String(id);
  }

  /** Reads the object whose brace is at `at`, and returns the index after it. This loop is most of a load's time. */
  scan(at: number): number | Scan {
    const { window, clock } = this;
    const { bytes, view, end } = window;
    this.phase = this.pid = this.tid = this.args = 0;
    this.nameStart = this.nameEnd = this.categoryStart = this.categoryEnd = this.idStart = this.idEnd = 0;
    this.tsWhole = this.duration = NaN;
    for (;;) {
      let byte: number;
      do byte = bytes[(at = (at + 1) | 0)];
      while (byte <= Byte.Space);
      if (at >= end) return Scan.Unfinished;
      if (byte !== Byte.Quote) return byte === Byte.CloseBrace ? at + 1 : Scan.Malformed;

      const word = view.getInt32(at + 1, true);
      let key: Key;
      at = (at + 5) | 0;
      if (word === Word.Ts) key = Key.Ts;
      else if (word === Word.Ph) key = Key.Ph;
      else {
        if (word === Word.Pid) key = Key.Pid;
        else if (word === Word.Tid) key = Key.Tid;
        else if (word === Word.Dur) key = Key.Dur;
        else if (word === Word.Cat) key = Key.Cat;
        else if ((word === Word.Name || word === Word.Args) && bytes[at] === Byte.Quote) {
          key = word === Word.Name ? Key.Name : Key.Args;
          at = (at + 1) | 0;
        } else {
          key = rareKey(word);
          at = (closingQuote(view, at - 4) + 1) | 0;
        }
        if (bytes[at] !== Byte.Colon && bytes[(at = skipSpace(bytes, at))] !== Byte.Colon) break;
        at = (at + 1) | 0;
      }
      while ((byte = bytes[at]) <= Byte.Space) at = (at + 1) | 0;

      const start = at;
      if (key === Key.Ts || key === Key.Dur) {
        at = byte === Byte.Quote ? this.readQuotedTime(at) : clock.read(window, at);
        if (key === Key.Dur) this.duration = clock.duration();
        else {
          this.tsWhole = clock.whole;
          this.tsNanos = clock.nanos;
        }
      } else if (key === Key.Pid || key === Key.Tid) {
        let id = 0;
        for (let digit; (digit = bytes[at] - Byte.Zero) >>> 0 < 10; at = (at + 1) | 0) id = (id * 10 + digit) | 0;
        if (at === start || at - start > 9 || bytes[at] === Byte.Point) {
          at = this.readUnusualId(start);
          id = this.lastId;
        }
        if (key === Key.Pid) this.pid = id;
        else this.tid = id;
      } else if (key === Key.Ph && byte === Byte.Quote && bytes[at + 2] === Byte.Quote) {
        this.phase = bytes[at + 1];
        at = (at + 3) | 0;
      } else if (byte === Byte.Quote) {
        at = (closingQuote(view, at + 1) + 1) | 0;
        if (key === Key.Name) {
          this.nameStart = start + 1;
          this.nameEnd = at - 1;
        } else if (key === Key.Cat) {
          this.categoryStart = start + 1;
          this.categoryEnd = at - 1;
        }
      } else if (byte === Byte.OpenBrace) {
        if (key === Key.Args) this.args = start;
        at = skipNested(window, at);
      } else {
        at = skipValue(window, at);
        if (key === Key.Name && byte <= Byte.Colon) {
          this.nameStart = start;
          this.nameEnd = at;
        }
      }
      if (key >= Key.Id) {
        this.idStart = start;
        this.idEnd = at;
      }

      while ((byte = bytes[at]) <= Byte.Space) at = (at + 1) | 0;
      if (byte === Byte.CloseBrace) return at + 1;
      if (byte !== Byte.Comma) break;
    }
    return at >= end ? Scan.Unfinished : Scan.Malformed;
  }

  private readQuotedTime(quote: number): number {
    const afterNumber = this.clock.read(this.window, quote + 1);
    const closing = closingQuote(this.window.view, afterNumber);
    if (closing !== afterNumber) this.clock.whole = NaN;
    return closing + 1;
  }

  /** A quoted number is that number, and `null` is no id. Anything else is told apart by its text. */
  private readUnusualId(start: number): number {
    const { bytes, view, end } = this.window;
    const after = skipValue(this.window, start);
    if (after >= end) return after;
    const quoted = +(bytes[start] === Byte.Quote);
    const last = after - quoted;
    let id = 0;
    let at = start + quoted;
    for (let digit; at < last && id < 1e8 && (digit = bytes[at] - Byte.Zero) >>> 0 < 10; at++) id = id * 10 + digit;
    const isNull = bytes[start] === 0x6e;
    this.lastId = at === last || isNull ? id : -1 - this.otherIds.id(view, start + quoted, last);
    return after;
  }
}

/** Also the short keys when a space stands before their colon. */
function rareKey(word: number): Key {
  const threeBytes = word & 0xffffff;
  if (threeBytes === (Word.Ts & 0xffffff)) return Key.Ts;
  if (threeBytes === (Word.Ph & 0xffffff)) return Key.Ph;
  if (threeBytes === 0x226469) return Key.Id; // id"
  return word === 0x22326469 ? Key.Id2 : Key.Other; // id2"
}
