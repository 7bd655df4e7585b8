// What each kind of event means.
import { Byte } from '../../shared/byte';
import { CallBuilder, startTogether } from '../../shared/calls/callBuilder';
import { ANY_LABEL } from '../../shared/calls/callStack';
import { EventLog } from '../../shared/calls/eventLog';
import { OutOfOrder, type ReadOptions } from '../../shared/format';
import { Interner } from '../../shared/interner';
import { forEachMember } from '../../shared/jsonBytes';
import type { RunBuilder } from '../../shared/runBuilder';
import { CounterTracks } from './counterTracks';
import { argumentText } from './eventArguments';
import { Subjects } from './subjects';
import { Threads } from './threads';
import type { TraceEvent } from './traceEvent';

const enum Phase {
  None = 0,
  Begin = 0x42, // B
  Counter = 0x43, // C
  End = 0x45, // E
  OldAsyncEnd = 0x46, // F
  Metadata = 0x4d, // M
  OldAsyncBegin = 0x53, // S
  Complete = 0x58, // X
  AsyncBegin = 0x62, // b
  AsyncEnd = 0x65, // e
}

export class Phases {
  private readonly calls: CallBuilder;
  private readonly threads: Threads;
  private readonly subjects: Subjects;
  private readonly counters: CounterTracks;
  /** Only on a second reading. Pairing at once is faster, and most tracers write each thread's events in order. */
  private readonly unorderedLog?: EventLog;
  private readonly asyncLog: EventLog;
  private readonly asyncKeys = new Interner(Infinity);
  private momentCount = 0;

  constructor(
    private readonly event: TraceEvent,
    private readonly out: RunBuilder,
    private readonly options: ReadOptions,
    expectedCalls: number,
  ) {
    this.calls = new CallBuilder(out, { filter: options.filter, expectedCalls });
    this.threads = new Threads(event, out, (lane) => this.calls.stack(lane));
    this.subjects = new Subjects(event, out, options.argument);
    this.counters = new CounterTracks(event, out);
    this.asyncLog = new EventLog(out.memoryBudget);
    this.unorderedLog = options.outOfOrder ? new EventLog(out.memoryBudget, expectedCalls) : undefined;
  }

  /** Takes the event that was just scanned. */
  take(): void {
    const { event, subjects } = this;
    const { phase } = event;
    if (event.tsWhole !== event.tsWhole || (phase !== Phase.Complete && phase !== Phase.Begin && phase !== Phase.End)) {
      return this.takeOther();
    }
    if (event.tsWhole === 0 && phase === Phase.Complete && this.takeTotal()) return;
    const thread = this.threads.current();
    const { stack, lane } = thread;
    const time = event.time();
    if (phase === Phase.Complete) {
      if (event.duration >= 0) stack.complete(subjects.subject(subjects.label()), time, event.duration);
      else stack.unfinished++;
      return;
    }
    const log = this.unorderedLog;
    if (time < thread.lastTime && log === undefined) throw new OutOfOrder();
    thread.lastTime = time;
    if (phase === Phase.Begin) {
      const label = subjects.label();
      if (log === undefined) stack.open(subjects.subject(label), time, label);
      else log.begin(lane, lane, subjects.subject(label), time, label);
    } else {
      const label = subjects.labelToClose(stack.label);
      if (log !== undefined) log.end(lane, time, label);
      else if (!stack.closeLabelled(time, label)) this.calls.strayEnd();
    }
  }

  finish(): void {
    const { calls, counters, threads, out } = this;
    this.unorderedLog?.replay(calls, (lane) => calls.stack(lane));
    const spans = new CallBuilder(out, { filter: this.options.filter, async: true });
    if (calls.earliest < Infinity) spans.startAt(calls.earliest);
    this.asyncLog.replay(spans, () => spans.stack(0));
    startTogether([calls, spans], [counters.table]);
    threads.nameLanes();
    counters.nameProcesses((pid) => threads.processName(pid));
    if (this.momentCount > 0) {
      const message = '{n} {event has|events have} no duration (instants, flows, samples) and {is|are} not listed.';
      out.problem('no-duration', 'info', message, undefined, this.momentCount);
    }
  }

  /** clang writes each of its totals at time 0 on a thread that never existed. They share one lane, side by side. */
  private takeTotal(): boolean {
    const { event, subjects, out } = this;
    const subject = subjects.subject(subjects.label());
    if (out.subjects[subject].kind !== 'summary' || !(event.duration >= 0)) return false;
    const stack = this.calls.stack(out.lane({ kind: 'thread', name: 'totals' }));
    stack.open(subject, event.time());
    stack.closeAfter(event.duration);
    return true;
  }

  private takeOther(): void {
    const { event, subjects, out } = this;
    const { phase } = event;
    if (phase === Phase.Metadata) {
      const name = argumentText(event.window, event.args, 'name');
      if (name !== undefined) this.threads.name(subjects.nameOf(subjects.label()), name);
    } else if (phase === Phase.None || Number.isNaN(event.tsWhole)) {
      // Some tracers write `{}` to get their commas right.
      if (phase === Phase.None && event.nameStart === 0 && Number.isNaN(event.tsWhole)) return;
      out.problem(
        'incomplete-events',
        'loss',
        '{n} {event has|events have} no readable "ph" or "ts" and {is|are} left out.',
      );
    } else if (phase === Phase.Counter) this.counters.take(subjects.nameOf(subjects.label()));
    else if (phase === Phase.AsyncBegin || phase === Phase.OldAsyncBegin) {
      const label = subjects.label();
      this.asyncLog.begin(this.asyncKey(), this.threads.current().lane, subjects.subject(label), event.time(), label);
    } else if (phase === Phase.AsyncEnd || phase === Phase.OldAsyncEnd) {
      this.asyncLog.end(this.asyncKey(), event.time(), subjects.labelToClose(ANY_LABEL));
    } else this.momentCount++;
  }

  /** Async events pair by category and id across the whole trace, or within a process for `id2.local`. */
  private asyncKey(): number {
    const { window, pid } = this.event;
    let { idStart, idEnd } = this.event;
    let scope = 0;
    if (idStart > 0) {
      forEachMember(window, idStart, (keyStart, keyEnd, valueStart, valueEnd) => {
        [idStart, idEnd] = [valueStart, valueEnd];
        scope = keyEnd - keyStart === 'local'.length ? Math.imul(2 * pid + 1, 0x9e3779b1) : 0;
      });
    }
    const quoted = +(idStart > 0 && window.bytes[idStart] === Byte.Quote);
    return this.asyncKeys.id(window.view, idStart + quoted, idEnd - quoted, scope ^ this.subjects.category());
  }
}
