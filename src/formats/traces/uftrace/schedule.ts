// perf-cpuN.dat: the kernel's records of when each thread left a CPU and came back, and of what it was called.
import { ByteWindow } from '../../shared/byteWindow';
import type { RunBuilder } from '../../shared/runBuilder';
import type { Files } from './files';
import type { Clock } from './tasks';

const enum PerfRecord {
  Lost = 2,
  Name = 3,
  ContextSwitch = 14,
}
const SWITCHED_OUT = 0x2000;
const PRE_EMPTED = 0x4000;
const HEADER_BYTES = 8;
/** Every record ends with a process id, a thread id and a time. */
const TRAILER_BYTES = 16;

/** At equal times, leaving sorts before coming back. */
const enum Switch {
  Out,
  PreEmpted,
  In,
  Count = 4,
}

export function offCpuSubject(out: RunBuilder, wasPreEmpted: boolean): number {
  return out.subject(wasPreEmpted ? 'linux:schedule (pre-empted)' : 'linux:schedule', '', { kind: 'offCpu' });
}

/** Three numbers for each stretch off the CPU, in order of time: its start, its end and 1 if the thread was pre-empted. */
export type Pauses = number[];

export class Schedule {
  switchCount = 0;
  private readonly names = new Map<number, { name: string; time: number }>();
  /** Each is a time and a Switch in one number, which a typed array can sort. */
  private readonly switches = new Map<number, number[]>();

  constructor(
    private readonly out: RunBuilder,
    private readonly clock: Clock,
    private readonly littleEndian: boolean,
  ) {}

  async read(files: Files): Promise<void> {
    for (const [name, file] of files) {
      if (!/^perf-cpu\d+\.dat$/.test(name)) continue;
      const window = new ByteWindow(0);
      let damagedAt: number | undefined;
      await window.feed(file.chunks(), (isLast) => {
        if (damagedAt !== undefined) return window.end;
        const stop = this.scan(window);
        const isWhole = window.end - stop >= HEADER_BYTES && this.sizeAt(window.view, stop) <= window.end - stop;
        if (isWhole || (isLast && stop < window.end)) damagedAt = window.offset + stop;
        return stop;
      });
      if (damagedAt === undefined) continue;
      const message = `${name} is damaged or cut off at byte ${damagedAt}; later time off the CPU counts as self time.`;
      this.out.problem('schedule-damaged', 'error', message);
    }
  }

  /** The last name that the thread had. */
  nameOf(thread: number): string | undefined {
    return this.names.get(thread)?.name;
  }

  pausesOf(thread: number): Pauses {
    const pauses: Pauses = [];
    let left = NaN;
    let reason: number = Switch.In;
    for (const packed of Float64Array.from(this.switches.get(thread) ?? []).sort()) {
      const time = Math.floor(packed / Switch.Count);
      const kind = packed - time * Switch.Count;
      if (kind === Switch.In && reason !== Switch.In) pauses.push(left, time, reason);
      left = time;
      reason = kind;
    }
    return pauses;
  }

  private sizeAt(view: DataView, at: number): number {
    return view.getUint16(at + 6, this.littleEndian);
  }

  /** Returns the start of the first record that is unfinished or impossible. */
  private scan({ bytes, view, end }: ByteWindow): number {
    const { littleEndian } = this;
    let at = 0;
    for (let size; (size = this.sizeAt(view, at)) >= HEADER_BYTES + TRAILER_BYTES && at + size <= end; at += size) {
      const type = view.getUint32(at, littleEndian);
      const time = this.clock.timeAt(view, at + size - 8);
      if (type === PerfRecord.ContextSwitch) {
        const flags = view.getUint16(at + 4, littleEndian);
        const kind = flags & SWITCHED_OUT ? (flags & PRE_EMPTED ? Switch.PreEmpted : Switch.Out) : Switch.In;
        const thread = view.getUint32(at + size - 12, littleEndian);
        if (!this.switches.has(thread)) this.switches.set(thread, []);
        this.switches.get(thread)?.push(time * Switch.Count + kind);
        this.switchCount++;
      } else if (type === PerfRecord.Name) {
        const thread = view.getUint32(at + 12, littleEndian);
        const [name] = bytes.toString('utf8', at + 16, at + size - TRAILER_BYTES).split('\0');
        if (name && time >= (this.names.get(thread)?.time ?? time)) this.names.set(thread, { name, time });
      } else if (type === PerfRecord.Lost) {
        const message =
          'The kernel dropped scheduler events {n} {time|times}; that time off the CPU counts as self time.';
        this.out.problem('schedule-lost', 'loss', message);
      }
    }
    return at;
  }
}
