// The kernel's function_graph tracer, as tracefs, `perf ftrace` and `trace-cmd report` print it.
import { Byte } from '../../shared/byte';
import { forEachByteLine } from '../../shared/byteLines';
import type { FileFormat } from '../../shared/format';
import type { RunBuilder } from '../../shared/runBuilder';
import { IndentedCalls } from '../indentedCalls';
import { LineCursor } from '../lineCursor';
import { Columns, TASK } from './columns';
import { Tasks } from './tasks';

const TASK_SWITCH = new RegExp(String.raw`^ *(\d+)\) +${TASK} +=> +${TASK}$`);
const LOST_EVENTS = /^CPU: ?(\d+) \[(?:LOST|\d* ?EVENTS DROPPED)/;
const CALL = /^ +(?:[\w.$]+(?: \[\w+\])?\(|\})/;
/** Comments, the marks around an interrupt, and the first lines of `trace-cmd report`. */
const NO_EVENT = /^\s*#|==========|^(cpus|version) ?=|^CPU \d+ is empty/;
const EQUALS = 61;

export const functionGraph: FileFormat = {
  id: 'ftrace',
  title: 'ftrace function graph',

  sniff({ lines }) {
    if (lines.some((line) => line.startsWith('# tracer: function_graph'))) return 3;
    // uftrace prints the same with `-f duration`, but under a header of its own.
    return lines.some((line) => line.includes('|') && callIn(line)?.duration) ? 2 : 0;
  },

  async read(input, out, { filter }) {
    const first = input.head.lines.find(callIn);
    const isTimed = (callIn(first ?? '')?.seconds ?? -1) >= 0;
    const calls = new IndentedCalls(out, input.source.size, { filter, untimed: !isTimed });
    const graph = new Graph(out, calls);
    await forEachByteLine(input, (text, start, end, number) => {
      graph.line.use(text, start, end);
      graph.read(number);
    });
    calls.builder.finish();
  },
};

/** The columns of a line that opens or closes a call. */
function callIn(text: string): Columns | undefined {
  const line = LineCursor.of(text);
  const columns = new Columns();
  return columns.read(line) && CALL.test(line.text(line.at)) ? columns : undefined;
}

class Graph {
  readonly line = new LineCursor();
  private readonly columns = new Columns();
  private readonly tasks: Tasks;

  constructor(
    private readonly out: RunBuilder,
    private readonly calls: IndentedCalls,
  ) {
    this.tasks = new Tasks(out, calls.builder);
  }

  read(number: number): void {
    const { line, columns, calls } = this;
    if (!columns.read(line)) return this.readOther(line.bytes.toString('latin1', line.start, line.end), number);
    const indent = line.skipSpaces();
    const { at, next } = line;
    if (next === Byte.Slash) return;
    const bracket = next === Byte.CloseBrace ? -1 : line.find(Byte.OpenParen, at);
    if (bracket === line.end) return this.readOther(line.text(), number);

    const { duration, seconds } = columns;
    const stack = this.tasks.stackOf(columns.cpu, columns.pid, columns.taskName);
    const time = seconds < 0 ? 0 : calls.time(seconds, columns.nanoseconds);
    if (bracket >= 0) {
      const subject = calls.subject(line, at, bracket);
      if (Number.isNaN(duration)) calls.open(stack, indent, subject, time);
      else calls.leaf(stack, indent, subject, time, duration);
      return;
    }
    const named = this.subjectInComment();
    if (calls.close(stack, indent, duration, named)) return;
    if (named < 0 || Number.isNaN(duration)) return calls.builder.strayEnd();
    // The capture began inside this call. The kernel still knows how long it took.
    calls.open(stack, indent, named, seconds < 0 ? 0 : time - duration);
    stack.closeAfter(duration, false);
  }

  /** The comment after a closing brace may hold the name, the return value, or both. −1 without a name. */
  private subjectInComment(): number {
    const { line } = this;
    const start = line.at + '} /* '.length;
    if (start >= line.end || line.bytes[start - 2] !== Byte.Star) return -1;
    let end = line.find(Byte.Space, start);
    // A module's name follows in square brackets.
    if (end < line.end && line.bytes[end + 1] === Byte.OpenBracket) end = line.find(Byte.Space, end + 1);
    const isValue = line.bytes[start] === EQUALS || line.bytes[start + 'ret'.length] === EQUALS;
    return end === line.end || isValue ? -1 : this.calls.subject(line, start, end);
  }

  private readOther(text: string, number: number): void {
    const [, cpu, name, pid, nextName, nextPid] = TASK_SWITCH.exec(text) ?? [];
    const lostOn = LOST_EVENTS.exec(text)?.[1];
    if (cpu) {
      this.tasks.leave(Number(cpu), Number(pid), name);
      this.tasks.stackOf(Number(cpu), Number(nextPid), nextName);
    } else if (lostOn) {
      this.tasks.stackOf(Number(lostOn)).abandonAll();
      const message = 'The kernel dropped events in {n} {place|places}, so calls are missing. Raise buffer_size_kb.';
      this.out.problem('records-lost', 'loss', message, number);
    } else if (!NO_EVENT.test(text)) this.calls.skip(text, number);
  }
}
