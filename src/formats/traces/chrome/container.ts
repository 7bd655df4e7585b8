// Finds the events in a file: in a bare array, under `traceEvents`, or one to a line, amid any log text.
import { Byte } from '../../shared/byte';
import type { ByteWindow } from '../../shared/byteWindow';
import { closingQuote, skipSpace } from '../../shared/jsonBytes';
import { MAX_RECORD_BYTES, MAX_REREAD_BYTES, tooLarge } from '../../shared/limits';
import { Scan, type TraceEvent } from './traceEvent';

/** Enough to see what a bracket or a key starts, and for nearly any event. */
const LOOKAHEAD_BYTES = 2048;
const MOST_PLACES_KEPT = 100;

const EVENT_ARRAY = /^\[\s*\{\s*["}]/;
const EVENT_OBJECT = /^\{(?:(?!"traceEvents")[^[\n])*?"ph"\s*:/;
const EVENTS_KEY = /^"traceEvents"\s*:\s*\[/;
const SYSTEM_EVENTS_KEY = /^"systemTraceEvents"\s*:\s*"[^"]/;

export class Container {
  foundEvents = false;
  hasSystemEvents = false;
  /** The file ends inside an event, or inside an array that had to be closed. */
  isCutOff = false;
  /** Where reading was given up, as an offset in the input. */
  gaveUpAt?: number;
  damageCount = 0;
  /** The offsets of the first places where something other than a whole event stood. */
  readonly damagedAt: number[] = [];
  /** `seeking` is among the events too, after damage, looking for the start of the next. */
  private place: 'outside' | 'string' | 'events' | 'seeking' = 'outside';
  /** Of the objects and arrays around the events. */
  private depth = 0;
  private atLineStart = true;
  private bytesReread = 0;
  private readonly window: ByteWindow;

  constructor(
    private readonly event: TraceEvent,
    private readonly sink: { take(): void },
  ) {
    this.window = event.window;
  }

  /** For `ByteWindow.feed`. */
  scan(isLast: boolean): number {
    const { end } = this.window;
    let at = 0;
    for (let before; before !== this.place && this.gaveUpAt === undefined;) {
      before = this.place;
      if (before === 'events') at = this.readEvents(at, isLast);
      else if (before === 'outside') at = this.skipOutside(at, isLast);
      else at = before === 'string' ? this.skipString(at) : this.seekEvent(at);
    }
    if (isLast && this.place === 'events' && this.depth > 0) this.isCutOff = true;
    return this.gaveUpAt === undefined ? at : end;
  }

  private readEvents(at: number, isLast: boolean): number {
    const { event, sink } = this;
    const { bytes, end } = this.window;
    // Running off the end takes the scanner down rare paths, and each of those has V8 compile it anew.
    const stop = isLast ? end : end - LOOKAHEAD_BYTES;
    for (;;) {
      let byte: number;
      while ((byte = bytes[at]) <= Byte.Space || byte === Byte.Comma) at = (at + 1) | 0;
      if (at >= stop) return at;
      const next = byte === Byte.OpenBrace ? event.scan(at) : Scan.Malformed;
      if (next < 0) return this.notAnEvent(at, next, isLast);
      sink.take();
      at = next;
    }
  }

  private notAnEvent(at: number, scan: Scan, isLast: boolean): number {
    const { bytes, end, offset } = this.window;
    if (bytes[at] === Byte.CloseBracket) {
      this.place = 'outside';
      this.atLineStart = true;
      return at + 1;
    }
    if (scan === Scan.Unfinished) {
      if (!isLast && end - at <= MAX_RECORD_BYTES) return at;
      if (!holdsAnotherEvent(bytes.toString('latin1', at + 1, end))) {
        if (!isLast) throw tooLarge(`The event at byte ${offset + at}`, MAX_RECORD_BYTES);
        this.isCutOff = true;
        return end;
      }
      if ((this.bytesReread += end - at) > MAX_REREAD_BYTES) this.gaveUpAt = offset + at;
    }
    if (this.damageCount++ < MOST_PLACES_KEPT) this.damagedAt.push(offset + at);
    this.place = 'seeking';
    this.atLineStart = false;
    return at + 1;
  }

  /** An event starts a line, or follows another. */
  private seekEvent(at: number): number {
    const { bytes, end } = this.window;
    for (; at < end; at++) {
      const byte = bytes[at];
      if (byte === Byte.OpenBrace && this.atLineStart) {
        this.place = 'events';
        break;
      }
      if (byte === Byte.Newline || byte === Byte.CloseBrace) this.atLineStart = true;
      else if (byte > Byte.Space && byte !== Byte.Comma) this.atLineStart = false;
    }
    return at;
  }

  /** Holds nothing back but a lookahead, since what surrounds the events can be larger than they are. */
  private skipOutside(at: number, isLast: boolean): number {
    const { bytes, end } = this.window;
    const ahead = (): string => bytes.toString('latin1', at, Math.min(at + LOOKAHEAD_BYTES, end));
    for (const stop = isLast ? end : end - LOOKAHEAD_BYTES; at < stop; at++) {
      const byte = bytes[at];
      const opens = (byte | 0x20) === Byte.OpenBrace;
      if (this.depth === 0) {
        if (opens && this.atLineStart) {
          if (EVENT_ARRAY.test(ahead())) return this.startEvents(at + 1);
          if (EVENT_OBJECT.test(ahead())) return this.startEvents(at);
          if (byte === Byte.OpenBrace && bytes[skipSpace(bytes, at + 1)] === Byte.Quote) this.depth = 1;
        }
        this.atLineStart = byte === Byte.Newline || (this.atLineStart && byte <= Byte.Space);
      } else if (byte === Byte.Quote) {
        if (this.depth === 1) {
          const key = EVENTS_KEY.exec(ahead());
          if (key) return this.startEvents(at + key[0].length);
          this.hasSystemEvents ||= SYSTEM_EVENTS_KEY.test(ahead());
        }
        this.place = 'string';
        return at + 1;
      } else if (opens) this.depth++;
      else if ((byte | 0x20) === Byte.CloseBrace) this.atLineStart = --this.depth === 0;
    }
    return at;
  }

  private skipString(at: number): number {
    const { bytes, view, end } = this.window;
    const quote = closingQuote(view, at);
    if (quote < end) {
      this.place = 'outside';
      return quote + 1;
    }
    // Backslashes at the end may escape the byte that comes next.
    let kept = end;
    while (kept > at && bytes[kept - 1] === Byte.Backslash) kept--;
    return end - ((end - kept) % 2);
  }

  private startEvents(at: number): number {
    this.foundEvents = true;
    this.place = 'events';
    return at;
  }
}

function holdsAnotherEvent(rest: string): boolean {
  return /"ph"\s*:/.test(rest.slice(rest.search(/[\n}][\s,]{0,64}\{|$/)));
}
