// Reads one thread's records. Threads share nothing but their functions, so their files need no merging by time.
import { ByteWindow } from '../../shared/byteWindow';
import type { RunBuilder } from '../../shared/runBuilder';
import type { Source } from '../../shared/source';
import { Slot } from './addressIds';
import { type Frames, Label } from './frames';
import type { Functions, Layout, TracedFunction } from './functions';
import { type Field, fieldText, skipFields } from './payload';
import { LOOKAHEAD_BYTES, Payloads, Record, Type } from './records';
import { offCpuSubject, type Pauses } from './schedule';
import type { Clock, Tasks } from './tasks';

/** What the threads of a recording share. */
export interface Recording {
  out: RunBuilder;
  littleEndian: boolean;
  clock: Clock;
  tasks: Tasks;
  functions: Functions;
  /** An upper bound on its length in ns. */
  length: number;
  /** The times of exits are guesses. */
  estimatesReturns: boolean;
  /** The field to tell calls apart by. */
  argument?: string;
}

export class ThreadReader {
  private readonly window = new ByteWindow(0);
  private readonly payloads: Payloads;
  private layout: Layout;
  private layoutUntil = -Infinity;
  private nextPause = 0;
  /** The time of the next pause or change of layout: one test in the loop covers both. */
  private quietUntil = -Infinity;
  private lastTime = -Infinity;
  /** Set when a scan stops at an address that it has not seen. */
  private unknown?: [low: number, high: number];
  private isDamaged = false;

  constructor(
    private readonly recording: Recording,
    private readonly thread: number,
    private readonly frames: Frames,
    private readonly pauses: Pauses,
  ) {
    this.payloads = new Payloads(this.window, recording.clock, recording.littleEndian, recording.length);
    this.layout = this.layoutAt(-Infinity);
  }

  async read(file: Source): Promise<void> {
    const { window, recording } = this;
    await window.feed(file.chunks(), async (isLast) => {
      if (this.isDamaged) return window.end;
      const limit = window.end - (isLast ? Record.Bytes : LOOKAHEAD_BYTES);
      let at = this.scan(0, limit);
      for (; this.unknown; at = this.scan(at, limit)) {
        await recording.functions.learn(...this.unknown, this.layout);
        this.unknown = undefined;
      }
      if (at <= limit || (isLast && at < window.end)) {
        this.isDamaged = true;
        const message =
          `The records of {n} {thread|threads} are damaged or cut off (${file.name} at byte ${window.offset + at}); ` +
          'what follows that point is lost.';
        recording.out.problem('records-damaged', 'error', message);
      }
      return at;
    });
    if (!this.isDamaged) this.addPauses(Number.MAX_VALUE);
  }

  /** Reads the records that start up to `limit`. Stops early at damage, or at an unknown address. */
  private scan(at: number, limit: number): number {
    while (at <= limit) {
      if (this.recording.littleEndian && (at = this.scanPlain(at, limit)) > limit) break;
      const next = this.readRecord(at);
      if (next < 0 || next > this.window.end) break;
      at = next;
    }
    return at;
  }

  /** A shortcut for nearly all records, small enough to be compiled as one piece. Stops at any that needs more care. */
  private scanPlain(at: number, limit: number): number {
    const { frames, quietUntil } = this;
    const { stack } = frames;
    const { view } = this.window;
    const { originHigh, originLow } = this.recording.clock;
    const { ids } = this.recording.functions;
    const layout = this.layout.id;
    let { lastTime } = this;
    let { enteredStub } = frames;
    for (; at <= limit; at = (at + Record.Bytes) | 0) {
      const time = (view.getUint32(at + 4, true) - originHigh) * 2 ** 32 + (view.getUint32(at, true) - originLow);
      if (time >= quietUntil || time < lastTime) break;
      const word = view.getInt32(at + 8, true);
      const flags = word & (Record.MagicMask | Record.More | Record.TypeMask);
      const depthLabel = ((word >>> Record.DepthShift) & Record.DepthMask) * Label.PerDepth;
      const low = word >>> 16;
      const innermost = stack.label;
      if (flags === (Record.Magic | Type.Exit) && innermost === depthLabel + low) {
        stack.close(time);
        enteredStub = -1;
      } else if (flags === (Record.Magic | Type.Entry) && innermost < depthLabel) {
        const slot = ids.slotOf(low, view.getInt32(at + 12, true), layout);
        const subject = ids.slots[slot + Slot.Subject];
        if (ids.slots[slot + Slot.Function] === 0 || subject === enteredStub) break;
        stack.open(subject, time, depthLabel + low);
        enteredStub = ids.slots[slot + Slot.IsStub] === 0 ? -1 : subject;
      } else break;
      lastTime = time;
    }
    this.lastTime = lastTime;
    frames.enteredStub = enteredStub;
    return at;
  }

  /** Returns the index after the record; −1 if it is damaged or its address is unknown. */
  private readRecord(at: number): number {
    const { frames } = this;
    const { view } = this.window;
    const { littleEndian, clock, functions } = this.recording;
    const word = view.getInt32(at + (littleEndian ? 8 : 12), littleEndian);
    let high = view.getInt32(at + (littleEndian ? 12 : 8), littleEndian);
    if ((word & Record.MagicMask) !== Record.Magic) return -1;
    const type = word & Record.TypeMask;
    if (type >= Type.Lost) return this.skipOther(at, word, high);

    let time = clock.timeAt(view, at);
    if (this.recording.estimatesReturns) time = this.whenRunning(time);
    if (time >= this.quietUntil || time < this.lastTime) this.catchUp(time);
    this.lastTime = time;
    let depth = (word >>> Record.DepthShift) & Record.DepthMask;
    let low = word >>> 16;
    // Past 1023 the depth overflows into the address. No record is more than two deeper than the innermost call.
    const carry = Math.max(0, frames.depth + 2 - depth) >> 10;
    depth += carry << 10;
    if ((low -= carry) < 0) high = (high - 1) | 0;
    low &= 0xffff;

    const callee = functions.at(low, high, this.layout);
    if (!callee) {
      this.unknown = [low, high];
      return -1;
    }
    let next = at + Record.Bytes;
    let subject = -1;
    if (word & Record.More) {
      const fields = type === Type.Entry ? callee.arguments : callee.returns;
      if ((next = this.payloads.callEnd(at, fields, time, depth)) < 0) return -1;
      if (this.recording.argument !== undefined) subject = this.subjectByArgument(callee, fields, at);
    }
    if (type === Type.Entry) frames.enter(depth, low, time, callee, subject);
    else frames.exit(depth, low, time, subject);
    return next;
  }

  /** Returns the index after a record that is no entry or exit. */
  private skipOther(at: number, word: number, high: number): number {
    const { out } = this.recording;
    if ((word & Record.TypeMask) === Type.Lost) {
      // The next exit at any depth may belong to an entry that is among the lost.
      this.frames.abandonFrom(0);
      const message = 'uftrace dropped {n} {record|records}, so calls are missing. Record with a larger --buffer.';
      out.problem('records-lost', 'loss', message, undefined, Math.max(1, (high >>> 0) * 2 ** 16 + (word >>> 16)));
      return at + Record.Bytes;
    }
    const next = word & Record.More ? this.payloads.eventEnd(at) : at + Record.Bytes;
    const message = '{n} {event|events} between the calls, such as readings of memory use, {is|are} not shown.';
    if (next <= this.window.end) out.problem('events-skipped', 'info', message);
    return next;
  }

  /** Deals with what happened between the last record and one at `time`. */
  private catchUp(time: number): void {
    if (time < this.lastTime) {
      this.frames.abandonFrom(0);
      const message = 'The clock runs backwards at {n} {record|records}; the calls that span one are left out.';
      this.recording.out.problem('time-order', 'error', message);
    }
    if (time >= this.layoutUntil) {
      const { session } = this.layout;
      this.layout = this.layoutAt(time);
      // No call outlives an `exec`.
      if (this.layout.session !== session) this.frames.abandonFrom(0);
    }
    this.addPauses(time);
    this.quietUntil = Math.min(this.layoutUntil, this.pauses[this.nextPause] ?? Infinity);
  }

  /** An estimated return lies halfway to the next entry. If the thread was asleep then, it returned on waking. */
  private whenRunning(time: number): number {
    const { pauses } = this;
    let next = this.nextPause;
    while (pauses[next + 1] <= time) next += 3;
    return Math.max(this.lastTime, pauses[next] < time ? pauses[next + 1] : time);
  }

  private addPauses(until: number): void {
    const { pauses, frames } = this;
    for (; pauses[this.nextPause + 1] <= until; this.nextPause += 3) {
      const start = pauses[this.nextPause];
      // A pause that spans a record is the two halves of different ones, with lost events in between.
      if (frames.depth < 0 || start < this.lastTime) continue;
      const subject = offCpuSubject(this.recording.out, pauses[this.nextPause + 2] === 1);
      frames.stack.open(subject, start);
      frames.stack.close(pauses[this.nextPause + 1]);
    }
  }

  private layoutAt(time: number): Layout {
    const { session, until } = this.recording.tasks.sessionAt(this.thread, time);
    const layout = this.recording.functions.layoutAt(session, time);
    if (time > -Infinity) this.layoutUntil = Math.min(until, session.opened[layout.openedCount]?.time ?? Infinity);
    return layout;
  }

  /** −1 when the record does not hold the argument. */
  private subjectByArgument(callee: TracedFunction, fields: Field[], record: number): number {
    const { argument, littleEndian, functions } = this.recording;
    const index = fields.findIndex(({ name }) => name === argument);
    if (index < 0 || !this.payloads.matchedSpecs) return -1;
    const at = skipFields(fields, index, this.window, record + Record.Bytes, littleEndian);
    const text = fieldText(fields[index], this.window.bytes, at, littleEndian);
    return text === undefined ? -1 : functions.subjectWith(callee, text);
  }
}
