// One span, as OTLP or Jaeger spells it.
import type { ByteWindow } from '../../shared/byteWindow';
import { Interner } from '../../shared/interner';
import { Json, parseStrictly } from '../../shared/json';
import { Byte, forEachMember, skipSpace, skipValue, valueText } from '../../shared/jsonBytes';
import type { RunBuilder } from '../../shared/runBuilder';
import { Timestamps } from '../timestamps';
import { NO_ID, type SpanTable } from './spanTable';

const enum Key {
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
const MOST_ARGUMENT_KEYS = 100;

/** What decides a span's subject, once the service behind `processId` or its resource is known. */
interface Identity {
  name: string;
  processId?: string;
  service?: string;
  argument?: string;
}

export class SpanReader {
  private readonly keyIds = new Interner();
  private readonly keys: Key[] = [];
  private readonly traces = new Interner(Infinity);
  private readonly ids = new Interner(Infinity);
  private readonly times = new Timestamps();
  private readonly namesSeen = new Set<string>();
  /** By Key, where its value is; 0 for none. */
  private readonly starts = new Int32Array(Key.Count);
  private readonly ends = new Int32Array(Key.Count);
  private lastEnd = 0;
  /** Those of the rows since the last `assignServices`, whose `subject` is an index of this list until then. */
  private readonly identities = new Map<string, Identity & { index: number }>();
  private firstPendingRow = 0;

  constructor(
    private readonly window: ByteWindow,
    private readonly table: SpanTable,
    private readonly out: RunBuilder,
    private readonly argument?: string,
  ) {}

  /** Reads the object at [start, end). False when it is not well formed. */
  read(start: number, end: number): boolean {
    this.starts.fill(0);
    this.lastEnd = start + 1;
    forEachMember(this.window, start, this.note);
    if (skipSpace(this.window.bytes, this.lastEnd) !== end - 1) return false;

    const { out, table } = this;
    const isJaeger = this.starts[Key.StartUs] > 0;
    const time = isJaeger ? this.time(Key.StartUs, 1000) : this.time(Key.StartNs, 1);
    if (Number.isNaN(time)) {
      out.problem('no-time', 'loss', '{n} {span has|spans have} no start time and {is|are} left out.');
      return true;
    }
    let duration = isJaeger
      ? Math.round(parseFloat(this.text(Key.DurationUs) ?? '') * 1000)
      : this.time(Key.EndNs, 1) - time;
    if (!(duration >= 0 && duration < Infinity)) {
      out.problem('unfinished', 'loss', '{n} {span has|spans have} no end after the start, and {is|are} left out.');
      duration = NaN;
    }
    const trace = this.traces.id(
      this.window.view,
      this.starts[Key.Trace],
      this.starts[Key.Trace] && this.ends[Key.Trace],
    );
    const parent = this.starts[Key.References] > 0 ? this.referencedParent(trace) : NO_ID;
    if (table.add(this.id(Key.Span, trace), parent === NO_ID ? this.id(Key.Parent, trace) : parent, time, duration)) {
      table.subject[table.length - 1] = this.identity();
    } else out.problem('repeated', 'info', '{n} {span is|spans are} in the file twice, and counted once.');
    return true;
  }

  /** Gives their subjects to the spans since the last call. A list of spans may come before its services. */
  assignServices(resource: Json | undefined, processes: Json | undefined): void {
    const ofResource = attributesIn(resource?.get('attributes')).get('service.name');
    const subjects = [...this.identities.values()].map(({ name, processId = '', service, argument }) => {
      const category = service ?? processes?.get(processId, 'serviceName').string ?? ofResource;
      return this.out.subject(name, '', { category, argument });
    });
    const { subject, length } = this.table;
    for (let row = this.firstPendingRow; row < length; row++) subject[row] = subjects[subject[row]];
    this.firstPendingRow = length;
    this.identities.clear();
  }

  private readonly note = (keyStart: number, keyEnd: number, start: number, end: number): void => {
    const key = this.keyAt(keyStart, keyEnd);
    // A null is as good as no member.
    if (this.window.bytes[start] !== 0x6e) this.starts[key] = start;
    this.ends[key] = this.lastEnd = end;
  };

  private keyAt(start: number, end: number): Key {
    const id = this.keyIds.id(this.window.view, start, end);
    return (this.keys[id] ??= KEYS.get(this.keyIds.text(id).toLowerCase().replaceAll('_', '')) ?? Key.Other);
  }

  private text(key: Key): string | undefined {
    return this.starts[key] > 0 ? valueText(this.window, this.starts[key], this.ends[key]) : undefined;
  }

  private json(key: Key): Json {
    return new Json(
      this.starts[key] > 0 && parseStrictly(this.window.bytes.toString('utf8', this.starts[key], this.ends[key])),
    );
  }

  /** Protobuf has 0 for an end that was never set. */
  private time(key: Key, nanoseconds: number): number {
    const text = this.text(key);
    if (!text || (text === '0' && key === Key.EndNs)) return NaN;
    const time = this.times.ofDigits(text, nanoseconds);
    return Number.isNaN(time) ? this.times.of(Number(text), nanoseconds) : time;
  }

  private id(key: Key, trace: number): number {
    const start = this.starts[key];
    return start > 0 && this.ends[key] - start > '""'.length
      ? this.ids.id(this.window.view, start, this.ends[key], trace)
      : NO_ID;
  }

  /** The first CHILD_OF reference. A span that only follows from another is no part of it. */
  private referencedParent(trace: number): number {
    const { window } = this;
    const { bytes, view } = window;
    let parent = NO_ID;
    let isChild = true;
    const visit = (keyStart: number, keyEnd: number, start: number, end: number): void => {
      const key = this.keyAt(keyStart, keyEnd);
      if (key === Key.Span) parent = this.ids.id(view, start, end, trace);
      else if (key === Key.ReferenceType) isChild = bytes[start + 1] === 'CHILD_OF'.charCodeAt(0);
    };
    for (let at = this.starts[Key.References]; at < this.ends[Key.References] - 1;) {
      at = skipSpace(bytes, at + 1);
      if (bytes[at] !== Byte.OpenBrace) break;
      forEachMember(window, at, visit);
      if (isChild) return parent;
      at = skipSpace(bytes, skipValue(window, at));
    }
    return NO_ID;
  }

  private identity(): number {
    const name = this.text(Key.Name) || '(no name)';
    const processId = this.text(Key.ProcessId);
    const service = processId ? undefined : this.json(Key.Process).get('serviceName').string;
    let argument;
    if (this.argument !== undefined || !this.namesSeen.has(name)) {
      const attributes = attributesIn(this.json(Key.Attributes));
      const { argumentKeys } = this.out;
      for (const key of attributes.keys()) if (argumentKeys.size < MOST_ARGUMENT_KEYS) argumentKeys.add(key);
      argument = this.argument === undefined ? undefined : attributes.get(this.argument);
      this.namesSeen.add(name);
    }
    const key =
      (processId ?? service ?? argument) === undefined ? name : `${name}\0${processId}\0${service}\0${argument}`;
    let identity = this.identities.get(key);
    if (!identity)
      this.identities.set(key, (identity = { name, processId, service, argument, index: this.identities.size }));
    return identity.index;
  }
}

/** Jaeger's values are plain; OTLP wraps each in an object that names its type. */
function attributesIn(list: Json | undefined): Map<string, string> {
  const attributes = new Map<string, string>();
  for (const attribute of list?.items() ?? []) {
    const key = attribute.get('key').string;
    const { value } = attribute.get('value').entries()[0]?.[1] ?? attribute.get('value');
    if (key !== undefined && value !== undefined && typeof value !== 'object') attributes.set(key, String(value));
  }
  return attributes;
}
