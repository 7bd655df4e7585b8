import type { CallStack } from '../../shared/calls/callStack';
import type { RunBuilder } from '../../shared/runBuilder';
import type { TraceEvent } from './traceEvent';

const RECENT_THREADS = 256;

export interface Thread {
  pid: number;
  tid: number;
  lane: number;
  stack: CallStack;
  /** Of its latest begin or end. */
  lastTime: number;
}

/** The lanes of a trace, by pid and tid. */
export class Threads {
  private readonly byProcess = new Map<number, Map<number, Thread>>();
  private readonly recent = new Array<Thread | undefined>(RECENT_THREADS).fill(undefined);
  private readonly threadNames = new Map<string, string>();
  private readonly processNames = new Map<number, string>();

  constructor(
    private readonly event: TraceEvent,
    private readonly out: RunBuilder,
    private readonly stackOf: (lane: number) => CallStack,
  ) {}

  /** The thread of the event. */
  current(): Thread {
    const { pid } = this.event;
    const tid = this.event.tid || pid;
    const slot = (pid + tid) & (RECENT_THREADS - 1);
    const thread = this.recent[slot];
    return thread !== undefined && thread.tid === tid && thread.pid === pid
      ? thread
      : (this.recent[slot] = this.find(pid, tid));
  }

  /** Takes the name that a metadata event gives. */
  name(kind: string, given: string): void {
    const { pid, tid } = this.event;
    // uftrace puts the id first, and lanes must match across runs.
    const name = given.replace(/^\[\d+\] /, '').trim();
    if (kind === 'thread_name') this.threadNames.set(`${pid} ${tid || pid}`, name);
    else if (kind === 'process_name') this.processNames.set(pid, name);
  }

  processName(pid: number): string {
    return this.processNames.get(pid) || (pid < 0 ? this.event.idText(pid) : `process ${pid}`);
  }

  /** Names may come last in a file. */
  nameLanes(): void {
    for (const threads of this.byProcess.values()) {
      for (const { pid, tid, lane } of threads.values()) {
        const name = this.threadNames.get(`${pid} ${tid}`) || (tid === pid && this.processNames.get(pid));
        if (name) this.out.lanes[lane].name = name;
      }
    }
  }

  private find(pid: number, tid: number): Thread {
    let threads = this.byProcess.get(pid);
    if (!threads) this.byProcess.set(pid, (threads = new Map()));
    let thread = threads.get(tid);
    if (!thread) {
      const id = this.event.idText(tid);
      const lane = this.out.lane(
        { kind: 'thread', name: /^-?\d+$/.test(id) ? `thread ${id}` : id, id },
        `${pid} ${tid}`,
      );
      threads.set(tid, (thread = { pid, tid, lane, stack: this.stackOf(lane), lastTime: -Infinity }));
    }
    return thread;
  }
}
