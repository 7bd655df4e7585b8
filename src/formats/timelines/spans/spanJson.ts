// OpenTelemetry (OTLP) and Jaeger JSON. Both keep spans in arrays named "spans", which are found wherever they stand:
// in one document, in a document to a line, or amid log text.
import { Byte } from '../../shared/byte';
import { ByteWindow } from '../../shared/byteWindow';
import type { FileFormat } from '../../shared/format';
import { Json, parseStrictly } from '../../shared/json';
import { skipNested, skipSpace } from '../../shared/jsonBytes';
import { MAX_RECORD_BYTES, MAX_REREAD_BYTES } from '../../shared/limits';
import type { RunBuilder } from '../../shared/runBuilder';
import { SpanReader } from './spanReader';
import { SpanTable } from './spanTable';

/** Enough to see a key and the start of its value. */
const LOOKAHEAD_BYTES = 256;
const LONGEST_KEY = 'instrumentation_library_spans'.length;
/** The members of an object that groups spans with the description of their services. */
const GROUP_KEY = /^(spans|resource|processes|(scope|instrumentation_?library)_?spans)$/i;

export const spanJson: FileFormat = {
  id: 'spans',
  title: 'OpenTelemetry or Jaeger spans',

  sniff({ text }) {
    if (/"resource_?[sS]pans"\s*:\s*\[/.test(text)) return 3;
    if (!/"spans"\s*:\s*\[/.test(text)) return 0;
    return /"(operationName|startTimeUnixNano|start_time_unix_nano)"\s*:/.test(text) ? 3 : 0;
  },

  async read(input, out, { filter, argument }) {
    const window = new ByteWindow(Byte.Quote);
    const table = new SpanTable(out);
    const finder = new SpanFinder(window, new SpanReader(window, table, out, argument), out);
    await window.feed(input.utf8(), (isLast) => finder.scan(isLast));
    finder.finish();
    table.finish(filter);
  },
};

class SpanFinder {
  /** `skipping` is the rest of a line that holds damage. */
  private place: 'outside' | 'string' | 'spans' | 'skipping' | 'givenUp' = 'outside';
  private depth = 0;
  /** The depth of the members of the group that is open; Infinity when none is. */
  private groupDepth = Infinity;
  private services: { resource?: Json; processes?: Json } = {};
  private isWaiting = false;
  private isCutOff = false;
  private firstDamage?: number;
  private bytesReread = 0;

  constructor(
    private readonly window: ByteWindow,
    private readonly spans: SpanReader,
    private readonly out: RunBuilder,
  ) {}

  scan(isLast: boolean): number {
    const { bytes, end } = this.window;
    let at = 0;
    for (this.isWaiting = false; at < end && !this.isWaiting;) {
      if (this.place === 'givenUp') return end;
      const byte = bytes[at];
      if (this.place === 'spans') at = this.readInList(at, isLast);
      else if (this.place === 'outside') at = this.readOutside(at, isLast);
      else if (byte === Byte.Backslash && at + 1 === end && !isLast) break;
      else {
        // No JSON string holds a line end, so a stray quote in log text does no harm beyond its line.
        if (byte === Byte.Newline || (byte === Byte.Quote && this.place === 'string')) this.place = 'outside';
        at += byte === Byte.Backslash ? 2 : 1;
      }
    }
    return Math.min(at, end);
  }

  finish(): void {
    if (this.isCutOff || (this.groupDepth < Infinity && this.firstDamage === undefined)) {
      this.out.problem('cut-off', 'error', 'The file is cut off. The spans before that point are shown.');
    }
    this.closeGroup();
  }

  private readInList(at: number, isLast: boolean): number {
    const byte = this.window.bytes[at];
    if (byte <= Byte.Space || byte === Byte.Comma) return at + 1;
    if (byte === Byte.CloseBracket) {
      this.place = 'outside';
      return at + 1;
    }
    if (byte !== Byte.OpenBrace) return this.damaged(at, 0);
    const end = skipNested(this.window, at);
    if (end > this.window.end) return this.unfinished(at, at, isLast);
    return this.spans.read(at, end) ? end : this.damaged(at, end - at);
  }

  private readOutside(at: number, isLast: boolean): number {
    const { bytes, end } = this.window;
    const byte = bytes[at];
    if (byte === Byte.OpenBrace) this.depth++;
    else if (byte === Byte.CloseBrace && --this.depth < this.groupDepth && this.groupDepth < Infinity)
      this.closeGroup();
    if (byte !== Byte.Quote) return at + 1;
    if (end - at < LOOKAHEAD_BYTES && !isLast) {
      this.isWaiting = true;
      return at;
    }
    let quote = at + 1;
    while (bytes[quote] !== Byte.Quote && quote - at <= LONGEST_KEY) quote++;
    const colon = skipSpace(bytes, quote + 1);
    const key = bytes[colon] === Byte.Colon ? bytes.toString('latin1', at + 1, quote) : '';
    if (!GROUP_KEY.test(key)) {
      this.place = 'string';
      return at + 1;
    }
    return this.readGroupMember(key, at, skipSpace(bytes, colon + 1), isLast);
  }

  private readGroupMember(key: string, at: number, value: number, isLast: boolean): number {
    const { bytes } = this.window;
    this.groupDepth = Math.min(this.groupDepth, this.depth);
    if (key === 'spans' && bytes[value] === Byte.OpenBracket) {
      this.place = 'spans';
      return value + 1;
    }
    if ((key !== 'resource' && key !== 'processes') || bytes[value] !== Byte.OpenBrace) return value;
    const end = skipNested(this.window, value);
    if (end > this.window.end) return this.unfinished(at, value, isLast);
    const services = parseStrictly(bytes.toString('utf8', value, end));
    if (services === undefined) return this.damaged(value, end - value);
    this.services[key] = new Json(services);
    return end;
  }

  /** For an object at `start` that the data does not close. With more data, reading starts again at `retryAt`. */
  private unfinished(retryAt: number, start: number, isLast: boolean): number {
    const { bytes, end } = this.window;
    if (!isLast && end - start <= MAX_RECORD_BYTES) {
      this.isWaiting = true;
      return retryAt;
    }
    if (!isLast || bytes.subarray(start, end).includes('"spans"')) return this.damaged(start, end - start);
    this.isCutOff = true;
    return end;
  }

  private damaged(at: number, bytesRead: number): number {
    this.firstDamage ??= this.window.offset + at;
    this.place = (this.bytesReread += bytesRead) > MAX_REREAD_BYTES ? 'givenUp' : 'skipping';
    const lost =
      this.place === 'givenUp' ? 'everything after the last' : 'the rest of the line and of the list of spans';
    const message = `The JSON is damaged in {n} {place|places}, first at byte ${this.firstDamage}; ${lost} is left out.`;
    this.out.problem('damaged', 'error', message);
    this.closeGroup();
    return at + 1;
  }

  private closeGroup(): void {
    this.spans.assignServices(this.services.resource, this.services.processes);
    this.services = {};
    this.groupDepth = Infinity;
  }
}
