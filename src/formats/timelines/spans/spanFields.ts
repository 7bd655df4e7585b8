import { Byte } from '../../shared/byte';
import type { ByteWindow } from '../../shared/byteWindow';
import { Interner } from '../../shared/interner';
import { Json, parseStrictly } from '../../shared/json';
import { forEachMember, skipSpace, valueText } from '../../shared/jsonBytes';

export const enum Key {
  Other,
  Trace,
  Span,
  Parent,
  Name,
  StartNs,
  EndNs,
  StartUs,
  DurationUs,
  References,
  ReferenceType,
  ProcessId,
  Process,
  Attributes,
  Count,
}

/** In lower case and without underscores, since protobuf's JSON comes in both spellings. */
const KEYS = new Map([
  ['traceid', Key.Trace],
  ['spanid', Key.Span],
  ['parentspanid', Key.Parent],
  ['name', Key.Name],
  ['operationname', Key.Name],
  ['starttimeunixnano', Key.StartNs],
  ['endtimeunixnano', Key.EndNs],
  ['starttime', Key.StartUs],
  ['duration', Key.DurationUs],
  ['references', Key.References],
  ['reftype', Key.ReferenceType],
  ['processid', Key.ProcessId],
  ['process', Key.Process],
  ['attributes', Key.Attributes],
  ['tags', Key.Attributes],
]);

/** The members of the span that was scanned last. They stay bytes until they are asked for. */
export class SpanFields {
  private readonly keyIds = new Interner();
  private readonly keys: Key[] = [];
  private readonly textIds = new Interner();
  readonly texts: (string | undefined)[] = [undefined];
  /** By Key, where its value is; 0 for none. */
  readonly starts = new Int32Array(Key.Count);
  readonly ends = new Int32Array(Key.Count);
  private lastEnd = 0;

  constructor(private readonly window: ByteWindow) {}

  /** Scans the object at [start, end). False when it is not well formed. */
  scan(start: number, end: number): boolean {
    this.starts.fill(0);
    this.lastEnd = start + 1;
    forEachMember(this.window, start, this.note);
    return skipSpace(this.window.bytes, this.lastEnd) === end - 1;
  }

  keyAt(start: number, end: number): Key {
    const id = this.keyIds.id(this.window.view, start, end);
    return (this.keys[id] ??= KEYS.get(this.keyIds.text(id).toLowerCase().replaceAll('_', '')) ?? Key.Other);
  }

  text(key: Key): string | undefined {
    return this.starts[key] > 0 ? valueText(this.window, this.starts[key], this.ends[key]) : undefined;
  }

  /** For text that repeats: a number from 1 for each value, or 0 for none. */
  textId(key: Key): number {
    const start = this.starts[key];
    if (start === 0) return 0;
    const id = this.textIds.id(this.window.view, start, this.ends[key]) + 1;
    this.texts[id] ??= this.text(key);
    return id;
  }

  /** A number's characters, with or without quotes around them. */
  numeral(key: Key): string {
    const { bytes } = this.window;
    const quoted = Number(bytes[this.starts[key]] === Byte.Quote);
    return this.starts[key] > 0 ? bytes.toString('latin1', this.starts[key] + quoted, this.ends[key] - quoted) : '';
  }

  json(key: Key): Json {
    return new Json(
      this.starts[key] > 0 && parseStrictly(this.window.bytes.toString('utf8', this.starts[key], this.ends[key])),
    );
  }

  private readonly note = (keyStart: number, keyEnd: number, start: number, end: number): void => {
    const key = this.keyAt(keyStart, keyEnd);
    // A null is as good as no member.
    if (this.window.bytes[start] !== 0x6e) this.starts[key] = start;
    this.ends[key] = this.lastEnd = end;
  };
}
