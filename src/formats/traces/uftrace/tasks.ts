// task.txt: which program each thread ran when, and which libraries it had opened.
import { UserError } from '../../../protocol';

/** One program image: a process from its start or `exec`, along with the children that it forks. */
export interface Session {
  id: string;
  program: string;
  start: number;
  /** In order of time. */
  opened: { time: number; base: number; path: string }[];
}

/** Times are in ns since `originSeconds` on the recording's clock. */
export class Tasks {
  originSeconds = 0;
  private readonly sessionsOfProcess = new Map<number, Session[]>();
  private readonly threads = new Map<number, { process: number; start: number }>();
  private readonly forks = new Map<number, { parent: number; time: number }>();
  private readonly first: Session;

  constructor(lines: string[]) {
    const sessions = new Map<string, Session>();
    for (const line of lines) {
      const [, kind, seconds, nanoseconds] = /^(SESS|TASK|FORK|DLOP) timestamp=(\d+)\.(\d+) /.exec(line) ?? [];
      if (!kind) continue;
      this.originSeconds ||= Number(seconds);
      const time = (Number(seconds) - this.originSeconds) * 1e9 + Number(nanoseconds);
      const field = (key: string): string => new RegExp(` ${key}=(\\w+)`).exec(line)?.[1] ?? '';
      const path = line.slice(line.indexOf('"') + 1, line.lastIndexOf('"'));
      const process = Number(field('pid'));
      if (kind === 'SESS') {
        const session: Session = { id: field('sid'), program: path, start: time, opened: [] };
        sessions.set(session.id, session);
        this.sessionsOfProcess.set(process, [...(this.sessionsOfProcess.get(process) ?? []), session]);
      } else if (kind === 'DLOP') {
        sessions.get(field('sid'))?.opened.push({ time, base: parseInt(field('base'), 16), path });
      } else {
        const thread = kind === 'FORK' ? process : Number(field('tid'));
        if (!this.threads.has(thread)) this.threads.set(thread, { process, start: time });
        if (kind === 'FORK') this.forks.set(process, { parent: Number(field('ppid')), time });
      }
    }
    for (const { opened } of sessions.values()) opened.sort((a, b) => a.time - b.time);
    [this.first] = sessions.values();
    if (!this.first)
      throw new UserError('The "task.txt" file of this uftrace recording is missing or names no program.');
  }

  /** When a thread began; last of all for one that is not listed. */
  startOf(thread: number): number {
    return this.threads.get(thread)?.start ?? Number.MAX_VALUE;
  }

  /** The session of a thread at a time, and when its process starts the next. */
  sessionAt(thread: number, time: number): { session: Session; until: number } {
    let process: number | undefined = this.threads.get(thread)?.process ?? thread;
    const until = this.sessionsOfProcess.get(process)?.find(({ start }) => start > time)?.start ?? Infinity;
    // Process ids are reused, so the chain of parents may be a circle.
    for (let steps = 0; process !== undefined && steps <= this.forks.size; steps++) {
      const session = this.sessionsOfProcess.get(process)?.findLast(({ start }) => start <= time);
      if (session) return { session, until };
      const fork = this.forks.get(process);
      process = fork?.parent;
      // A child keeps the image that it was forked from, whatever its parent executes afterwards.
      time = Math.min(time, fork?.time ?? time);
    }
    return { session: this.first, until };
  }
}

/** Reads the 64-bit times of binary records as whole ns since the origin, without a BigInt for each. */
export class Clock {
  readonly originHigh: number;
  readonly originLow: number;

  constructor(
    originSeconds: number,
    private readonly littleEndian: boolean,
  ) {
    const origin = BigInt(Math.min(originSeconds, 2 ** 34)) * 1_000_000_000n;
    this.originHigh = Number(origin >> 32n);
    this.originLow = Number(origin & 0xffffffffn);
  }

  timeAt(view: DataView, at: number): number {
    const { littleEndian } = this;
    const high = view.getUint32(littleEndian ? at + 4 : at, littleEndian);
    const low = view.getUint32(littleEndian ? at : at + 4, littleEndian);
    return (high - this.originHigh) * 2 ** 32 + (low - this.originLow);
  }
}
