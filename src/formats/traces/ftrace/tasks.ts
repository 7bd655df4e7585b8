import type { CallBuilder } from '../../shared/calls/callBuilder';
import type { CallStack } from '../../shared/calls/callStack';
import type { RunBuilder } from '../../shared/runBuilder';

/** Each task has a stack of its own, and takes it along from CPU to CPU. Names are bytes, as Latin-1 text. */
export class Tasks {
  private readonly byPid = new Map<number, CallStack>();
  private readonly running = new Map<number, CallStack>();

  constructor(
    private readonly out: RunBuilder,
    private readonly calls: CallBuilder,
  ) {}

  /** With a pid of −1, of whichever task runs on the CPU. */
  stackOf(cpu: number, pid = -1, name = ''): CallStack {
    let stack = pid < 0 ? this.running.get(cpu) : this.byPid.get(taskKey(cpu, pid));
    if (stack && pid < 0) return stack;
    if (!stack) {
      // Until a switch names it, a task is known only by its CPU.
      stack = this.calls.stack(this.out.lanes.push({ kind: 'CPU', name: `CPU ${cpu}`, id: String(cpu) }) - 1);
      if (pid >= 0) this.identify(stack, cpu, pid, name);
    }
    this.running.set(cpu, stack);
    return stack;
  }

  /** Notes which task is leaving the CPU. */
  leave(cpu: number, pid: number, name: string): void {
    const stack = this.running.get(cpu);
    if (stack && this.out.lanes[stack.lane].kind === 'CPU') this.identify(stack, cpu, pid, name);
  }

  private identify(stack: CallStack, cpu: number, pid: number, name: string): void {
    this.byPid.set(taskKey(cpu, pid), stack);
    const shown = name === '<...>' ? `thread ${pid}` : Buffer.from(name, 'latin1').toString();
    this.out.lanes[stack.lane] = { kind: 'thread', name: shown, id: String(pid) };
  }
}

/** Every CPU has an idle task, and all of them have the pid 0. */
function taskKey(cpu: number, pid: number): number {
  return pid === 0 ? -1 - cpu : pid;
}
