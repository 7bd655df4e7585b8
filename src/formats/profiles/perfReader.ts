import { SAMPLES } from '../../model';
import { UserError } from '../../protocol';
import { Byte } from '../shared/byte';
import { Interner } from '../shared/interner';
import type { RunBuilder } from '../shared/runBuilder';
import { NO_FRAME, PerfFrames } from './perfFrames';
import { PerfHeader } from './perfHeader';
import { ROOT, SampleBuilder } from './sampleBuilder';

const MAX_EVENTS = 1000;

interface Event {
  name: string;
  samples: SampleBuilder;
  hasPeriods: boolean;
}

export class PerfReader {
  private readonly header = new PerfHeader();
  private readonly frames: PerfFrames;
  private readonly threadNames = new Interner();
  private readonly lanes: number[] = [];
  private readonly eventNames = new Interner();
  private readonly events: Event[] = [];
  private earliest = Infinity;

  // The sample being read.
  private event?: Event;
  private lane = 0;
  private at = 0;
  private period = 0;
  private ownFrame = NO_FRAME;
  private readonly stack: number[] = [];
  private depth = 0;

  constructor(private readonly out: RunBuilder) {
    this.frames = new PerfFrames(out);
  }

  addLine(bytes: Buffer, view: DataView, start: number, end: number, line: number, ended: boolean): void {
    if (start === end) return this.endSample();
    if (!ended && bytes[end - 1] !== Byte.CloseParen && (this.frames.namesBinaries || bytes[start] > 32)) {
      if (bytes[start] === Byte.Tab) this.event = undefined;
      return this.out.problem('cut-off', 'error', 'The file ends in the middle of a sample, which is left out.', line);
    }
    if (bytes[start] === Byte.Hash) return;
    if (bytes[start] !== Byte.Tab && this.header.parse(bytes, start, end))
      return this.startSample(bytes, view, end, line);

    const frame = bytes[start] <= 32 ? this.frames.subjectOf(bytes, view, start, end) : NO_FRAME;
    if (frame !== NO_FRAME && this.event) this.stack[this.depth++] = frame;
    else if (
      !this.event ||
      !this.frames.locate(this.depth ? this.stack[this.depth - 1] : this.ownFrame, bytes.toString('utf8', start, end))
    ) {
      this.out.problem('line-unreadable', 'loss', '{n} {line is|lines are} not part of a sample, and left out.', line);
    }
  }

  finish(): void {
    this.endSample();
    // The order must not depend on which event happened to fire first, or two runs would be compared on different ones.
    const rank = ({ name }: Event): string => `${/cycles|-clock/.test(name) ? 0 : 1}${name}`;
    const events = this.events.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1));
    events.forEach(({ name, samples, hasPeriods }, i) => {
      const period = { metric: name || 'period', unit: /^(cpu|task)-clock/.test(name) ? 'ns' : 'count' };
      samples.finish(
        [i === 0 ? SAMPLES : { ...SAMPLES, metric: `${name} samples` }, hasPeriods ? period : undefined],
        this.earliest,
      );
    });
    if (events.length > 1) {
      const message = `The file has samples of ${events.length} events, which are kept apart. "samples" are those of ${events[0].name}.`;
      this.out.problem('several-events', 'info', message);
    }
  }

  private startSample(bytes: Buffer, view: DataView, end: number, line: number): void {
    this.endSample();
    const { header, out } = this;
    if (
      bytes[header.eventStart] === Byte.UpperP &&
      bytes.toString('latin1', header.eventStart, header.eventStart + 12) === 'PERF_RECORD_'
    ) {
      if (bytes.toString('latin1', header.eventStart, end).startsWith('PERF_RECORD_LOST')) {
        out.problem('samples-lost', 'loss', 'perf lost samples {n} {time|times} while recording.', line);
      }
      return;
    }
    const thread = this.threadNames.id(view, header.threadStart, header.threadEnd);
    if (thread === this.lanes.length) {
      const text = this.threadNames.text(thread);
      const id = /-?\d+$/.exec(text.slice(-12))?.[0];
      const name = text.slice(0, Math.max(0, text.lastIndexOf(' '))).trim() || text;
      this.lanes.push(out.lane({ kind: 'thread', name, id }, text));
    }
    const event = this.eventNames.id(view, header.eventStart, header.eventEnd);
    if (event === this.events.length) {
      if (event === MAX_EVENTS) throw new UserError(`It has samples of more than ${MAX_EVENTS} events.`);
      const samples = new SampleBuilder(out, 2, header.isTimed ? ['lane', 'at'] : ['lane']);
      this.events.push({ name: this.eventNames.text(event), samples, hasPeriods: true });
    }
    this.event = this.events[event];
    this.lane = this.lanes[thread];
    this.at = header.time;
    this.period = header.period;
    this.ownFrame = this.frames.subjectOf(bytes, view, header.restStart, end);
  }

  private endSample(): void {
    const { event, stack, depth } = this;
    this.event = undefined;
    this.depth = 0;
    if (!event) return;
    const { samples } = event;
    let node = ROOT;
    for (let i = depth - 1; i >= 0; i--) node = samples.node(node, stack[i]);
    if (depth === 0) node = samples.node(ROOT, this.ownFrame === NO_FRAME ? this.frames.unknown() : this.ownFrame);
    const row = samples.add(node);
    samples.weights[0][row] = 1;
    samples.weights[1][row] = this.period;
    samples.lane[row] = this.lane;
    if (row < samples.at.length) samples.at[row] = this.at;
    if (this.at < this.earliest) this.earliest = this.at;
    if (this.period < 0) event.hasPeriods = false;
  }
}
