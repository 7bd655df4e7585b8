// One span, as OTLP or Jaeger spells it.
import { Byte } from '../../shared/byte';
import type { ByteWindow } from '../../shared/byteWindow';
import { Interner } from '../../shared/interner';
import type { Json } from '../../shared/json';
import { forEachMember, skipSpace, skipValue } from '../../shared/jsonBytes';
import type { RunBuilder } from '../../shared/runBuilder';
import { Timestamps } from '../timestamps';
import { Key, SpanFields } from './spanFields';
import { NO_ID, type SpanTable } from './spanTable';

/** What decides a span's subject, once the service behind `processId` or its resource is known. */
interface Identity {
  name: string;
  processId?: string;
  service?: string;
  argument?: string;
}

export class SpanReader {
  private readonly fields: SpanFields;
  private readonly traces = new Interner(Infinity);
  private readonly ids = new Interner(Infinity);
  private readonly times = new Timestamps();
  /** Those of the rows since the last `assignServices`, whose `subject` is an index of this list until then. */
  private readonly identities = new Map<number | string, Identity & { index: number }>();
  private firstPendingRow = 0;

  constructor(
    private readonly window: ByteWindow,
    private readonly table: SpanTable,
    private readonly out: RunBuilder,
    private readonly argument?: string,
  ) {
    this.fields = new SpanFields(window);
  }

  /** Reads the object at [start, end). False when it is not well formed. */
  read(start: number, end: number): boolean {
    if (!this.fields.scan(start, end)) return false;

    const { out, table } = this;
    const isJaeger = this.fields.starts[Key.StartUs] > 0;
    const time = isJaeger ? this.time(Key.StartUs, 1000) : this.time(Key.StartNs, 1);
    if (Number.isNaN(time)) {
      out.problem('no-time', 'loss', '{n} {span has|spans have} no start time and {is|are} left out.');
      return true;
    }
    let duration = isJaeger
      ? Math.round(parseFloat(this.fields.numeral(Key.DurationUs)) * 1000)
      : this.time(Key.EndNs, 1) - time;
    if (!(duration >= 0 && duration < Infinity)) {
      out.problem('unfinished', 'loss', '{n} {span has|spans have} no end after the start, and {is|are} left out.');
      duration = NaN;
    }
    const trace = this.traces.id(
      this.window.view,
      this.fields.starts[Key.Trace],
      this.fields.starts[Key.Trace] && this.fields.ends[Key.Trace],
    );
    const parent = this.fields.starts[Key.References] > 0 ? this.referencedParent(trace) : NO_ID;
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

  /** Protobuf has 0 for an end that was never set. */
  private time(key: Key, nanoseconds: number): number {
    const text = this.fields.numeral(key);
    if (!text || (text === '0' && key === Key.EndNs)) return NaN;
    const time = this.times.ofDigits(text, nanoseconds);
    return Number.isNaN(time) ? this.times.of(Number(text), nanoseconds) : time;
  }

  private id(key: Key, trace: number): number {
    const start = this.fields.starts[key];
    return start > 0 && this.fields.ends[key] - start > '""'.length
      ? this.ids.id(this.window.view, start, this.fields.ends[key], trace)
      : NO_ID;
  }

  /** The first CHILD_OF reference. A span that only follows from another is no part of it. */
  private referencedParent(trace: number): number {
    const { window } = this;
    const { bytes, view } = window;
    let parent = NO_ID;
    let isChild = true;
    const visit = (keyStart: number, keyEnd: number, start: number, end: number): void => {
      const key = this.fields.keyAt(keyStart, keyEnd);
      if (key === Key.Span) parent = this.ids.id(view, start, end, trace);
      else if (key === Key.ReferenceType) isChild = bytes[start + 1] === 'CHILD_OF'.charCodeAt(0);
    };
    for (let at = this.fields.starts[Key.References]; at < this.fields.ends[Key.References] - 1;) {
      at = skipSpace(bytes, at + 1);
      if (bytes[at] !== Byte.OpenBrace) break;
      forEachMember(window, at, visit);
      if (isChild) return parent;
      at = skipSpace(bytes, skipValue(window, at));
    }
    return NO_ID;
  }

  private identity(): number {
    const knownTexts = this.fields.texts.length;
    const nameId = this.fields.textId(Key.Name);
    const processId = this.fields.textId(Key.ProcessId);
    const hasOwnProcess = processId === 0 && this.fields.starts[Key.Process] > 0;
    const service = hasOwnProcess ? this.fields.json(Key.Process).get('serviceName').string : undefined;
    const argument = this.argument !== undefined || nameId >= knownTexts ? this.searchAttributes() : undefined;
    const ids = nameId + processId * 2 ** 23;
    const key = (service ?? argument) === undefined ? ids : JSON.stringify([ids, service, argument]);
    let identity = this.identities.get(key);
    if (!identity) {
      const name = this.fields.texts[nameId] || '(no name)';
      identity = { name, processId: this.fields.texts[processId], service, argument, index: this.identities.size };
      this.identities.set(key, identity);
    }
    return identity.index;
  }

  /** Notes their names, and returns the value of the one to group by. */
  private searchAttributes(): string | undefined {
    const attributes = attributesIn(this.fields.json(Key.Attributes));
    for (const key of attributes.keys()) this.out.argumentKey(key);
    return this.argument === undefined ? undefined : attributes.get(this.argument);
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
