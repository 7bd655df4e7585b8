// The kernel's function_graph tracer, as tracefs, `perf ftrace` and `trace-cmd report` print it.
import type { CallStack } from '../shared/calls/callStack';
import type { FileFormat } from '../shared/format';
import type { RunBuilder } from '../shared/runBuilder';
import { IndentedCalls } from './indentedCalls';

const TIMESTAMP = String.raw`(\d+)[.,](\d+)`;
const TASK = String.raw`(\S.{0,15}?)-(\d+)`;
/** A mark on slow calls, the duration, and the bar after which the indentation starts. */
const DURATION = String.raw`(?:[+!#*@$] +)?(?:(\d+(?:[.,]\d+)?) [uµ]s +)?\|`;

/** Every column but the duration is optional. Those without a group are the relative time and the latency flags. */
const KERNEL_LINE = new RegExp(
  String.raw`^ *(?:${TIMESTAMP} \| +)?(?:\d+ us \| +)?(?:(\d+)\) +)?(?:${TASK} +\| +)?(?:[.a-zA-Z][.\w]{3,5} +\| +)?${DURATION}`,
);
const TRACE_CMD_LINE = new RegExp(
  String.raw`^ *(?:\w+: +)?${TASK} +(?:\([- \d]+\) +)?\[?(\d+)\]?(?: *[.a-zA-Z][.\w]{3,5})? +${TIMESTAMP}: +funcgraph_e(?:ntry|xit): +${DURATION}`,
);
const TASK_SWITCH = new RegExp(String.raw`^ *(\d+)\) +${TASK} +=> +${TASK} *$`);
const LOST_EVENTS = /^CPU: ?(\d+) \[(?:LOST|.*DROPPED)/;
const CALL = /^ +(?:[\w.$]+(?: \[\w+\])?\(|\})/;
/** Comments, the marks around an interrupt, and the first lines of `trace-cmd report`. */
const NO_EVENT = /^\s*#|==========|^(cpus|version) ?=|^CPU \d+ is empty/;

export const functionGraph: FileFormat = {
  id: 'ftrace',
  title: 'ftrace function graph',

  sniff({ lines }) {
    if (lines.some((line) => line.startsWith('# tracer: function_graph'))) return 3;
    const isTimedCall = (line: string): boolean => {
      const event = line.includes('|') && parseLine(line);
      return !!event && event.duration !== undefined && CALL.test(line.slice(event.bodyStart));
    };
    // uftrace prints the same with `-f duration`, but under a header of its own.
    return lines.some(isTimedCall) ? 2 : 0;
  },

  async read(input, out, { filter }) {
    const isTimed = input.head.lines.some((line) => parseLine(line)?.seconds !== undefined);
    const calls = new IndentedCalls(out, input.source.size, { filter, untimed: !isTimed });
    const tasks = new Tasks(out, calls);
    await input.forEachLine((line, number) => {
      const event = parseLine(line);
      if (event) return readEvent(line, number, event, tasks.stackOf(event), calls);
      const [, cpu, name, pid, nextName, nextPid] = TASK_SWITCH.exec(line) ?? [];
      const lostOn = LOST_EVENTS.exec(line)?.[1];
      if (cpu) tasks.switchOn(cpu, { name, pid }, { name: nextName, pid: nextPid });
      else if (lostOn) {
        tasks.stackOf({ cpu: lostOn }).abandonAll();
        const message = 'The kernel dropped events in {n} {place|places}, so calls are missing. Raise buffer_size_kb.';
        out.problem('records-lost', 'loss', message, number);
      } else if (!NO_EVENT.test(line)) calls.skip(line, number);
    });
    calls.builder.finish();
  },
};

interface Place {
  cpu?: string;
  name?: string;
  pid?: string;
}

interface GraphEvent extends Place {
  seconds?: string;
  fraction: string;
  /** In microseconds. */
  duration?: string;
  bodyStart: number;
}

function parseLine(line: string): GraphEvent | undefined {
  const isTraceCmd = line.includes('funcgraph_');
  const match = (isTraceCmd ? TRACE_CMD_LINE : KERNEL_LINE).exec(line);
  if (!match) return undefined;
  const time = isTraceCmd ? 4 : 1;
  const task = isTraceCmd ? 1 : 4;
  return {
    cpu: match[3],
    name: match[task],
    pid: match[task + 1],
    seconds: match[time],
    fraction: match[time + 1],
    duration: match[6],
    bodyStart: match[0].length,
  };
}

function readEvent(line: string, number: number, event: GraphEvent, stack: CallStack, calls: IndentedCalls): void {
  let at = event.bodyStart;
  while (line.charCodeAt(at) === 32) at++;
  const indent = at - event.bodyStart;
  const time = event.seconds === undefined ? 0 : calls.time(event.seconds, event.fraction);
  const duration = event.duration === undefined ? NaN : Math.round(Number(event.duration.replace(',', '.')) * 1000);
  if (line[at] === '}') {
    const name = at + 1 < line.length ? /\/\* ([^\s=]+(?: \[\w+\])?) /.exec(line)?.[1] : undefined;
    if (calls.close(stack, indent, duration, name)) return;
    if (name === undefined) return calls.builder.strayEnd();
    // The capture began inside this call. The kernel still knows how long it took.
    calls.open(stack, indent, calls.subject(name), event.seconds === undefined ? 0 : time - duration);
    return stack.closeAfter(duration, false);
  }
  if (line[at] === '/') return;
  const bracket = line.indexOf('(', at);
  if (bracket <= at) return calls.skip(line.slice(at), number);
  const subject = calls.subject(line.slice(at, bracket));
  if (event.duration === undefined) calls.open(stack, indent, subject, time);
  else calls.leaf(stack, indent, subject, time, duration);
}

/** Each task has a stack of its own, and takes it along from CPU to CPU. */
class Tasks {
  private readonly byPid = new Map<string, CallStack>();
  private readonly running = new Map<string, CallStack>();
  private lastCpu?: string;
  private lastStack?: CallStack;

  constructor(
    private readonly out: RunBuilder,
    private readonly calls: IndentedCalls,
  ) {}

  stackOf({ cpu = '0', name, pid }: Place): CallStack {
    const isKnown = pid === undefined && cpu === this.lastCpu;
    if (isKnown && this.lastStack) return this.lastStack;
    const id = cpuNumber(cpu);
    let stack = pid === undefined ? this.running.get(id) : this.byPid.get(taskKey(id, pid));
    if (!stack) {
      // Until a switch names it, a task is known only by its CPU.
      stack = this.calls.builder.stack(this.out.lanes.push({ kind: 'CPU', name: `CPU ${id}`, id }) - 1);
      if (pid !== undefined) this.identify(stack, id, name, pid);
    }
    this.running.set(id, stack);
    this.lastCpu = cpu;
    return (this.lastStack = stack);
  }

  switchOn(cpu: string, from: Required<Omit<Place, 'cpu'>>, to: Place): void {
    const stack = this.running.get(cpuNumber(cpu));
    if (stack && this.out.lanes[stack.lane].kind === 'CPU') this.identify(stack, cpuNumber(cpu), from.name, from.pid);
    this.stackOf({ ...to, cpu });
  }

  private identify(stack: CallStack, cpu: string, name: string | undefined, pid: string): void {
    this.byPid.set(taskKey(cpu, pid), stack);
    const isNamed = name !== undefined && name !== '<...>';
    this.out.lanes[stack.lane] = { kind: 'thread', name: isNamed ? name : `thread ${pid}`, id: pid };
  }
}

function cpuNumber(digits: string): string {
  return String(Number(digits));
}

/** Every CPU has an idle task, and all of them have the pid 0. */
function taskKey(cpu: string, pid: string): string {
  return pid === '0' ? `idle ${cpu}` : pid;
}
