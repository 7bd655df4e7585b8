// The output of `uftrace replay`.
import { UserError } from '../../../protocol';
import type { CallStack } from '../../shared/calls/callStack';
import type { FileFormat } from '../../shared/format';
import type { RunBuilder } from '../../shared/runBuilder';
import { IndentedCalls } from '../indentedCalls';
import { PRINTED_TIME, printedTime } from './printedTime';
import { OFF_CPU_NAMES } from './schedule';

const HEADER =
  /^\s*#(?: +(?:DURATION|TID|ADDRESS|TIMESTAMP|TIMEDELTA|ELAPSED|TASK NAME|MODULE NAME))+ +FUNCTION\b(?! CALLS)/;
const USUAL_LINE = new RegExp(String.raw`^ *(?:${PRINTED_TIME} +)?\[ *(\d+)\] \| `);
const TIME = new RegExp(PRINTED_TIME);
const TIME_WIDTH = 10;
const TASK_NAME_WIDTH = 15;

export const uftraceReplay: FileFormat = {
  id: 'uftrace-replay',
  title: 'uftrace replay',

  sniff({ lines }) {
    if (lines.some((line) => HEADER.test(line))) return 3;
    return lines.some((line) => USUAL_LINE.exec(line)?.[1]) ? 2 : 0;
  },

  async read(input, out, { filter }) {
    const header = input.head.lines.find((line) => HEADER.test(line)) ?? '# DURATION TID FUNCTION';
    if (!header.includes('DURATION'))
      throw new UserError('It has no DURATION column. Run `uftrace replay` without -f.');
    const calls = new IndentedCalls(out, input.source.size, { filter, untimed: !header.includes('TIMESTAMP') });
    const replay = new Replay(out, calls, header);
    await input.forEachLine((line, number) => replay.read(line, number));
    calls.builder.finish();
  },
};

interface Thread {
  stack: CallStack;
  /** Set between a `sched-out` line and its `sched-in`. */
  pause?: { subject: number; start: number };
}

class Replay {
  private readonly threads = new Map<string, Thread>();
  private readonly hasUsualColumns: boolean;
  private isInEpilogue = false;

  constructor(
    private readonly out: RunBuilder,
    private readonly calls: IndentedCalls,
    private readonly header: string,
  ) {
    this.hasUsualColumns = /# +DURATION +TID +FUNCTION/.test(header);
  }

  read(line: string, number: number): void {
    const usual = this.hasUsualColumns ? USUAL_LINE.exec(line) : null;
    if (usual) {
      const duration = usual[1] === undefined ? NaN : printedTime(usual[1], usual[2], usual[3]);
      return this.readCall(line, usual[0].length, this.thread(usual[4]), 0, duration, number);
    }
    const bar = this.hasUsualColumns ? -1 : line.indexOf(' | ');
    if (bar >= 0) return this.readColumns(line, bar, number);
    if (HEADER.test(line)) this.isInEpilogue = false;
    else if (line.includes('uftrace stopped tracing')) this.isInEpilogue = true;
    else if (!this.isInEpilogue) this.calls.skip(line, number);
  }

  /** For the columns that -f chooses. Several may hold a time, so the header tells which is the duration. */
  private readColumns(line: string, bar: number, number: number): void {
    const { header } = this;
    const columns = line.slice(0, bar);
    const from = header.indexOf('DURATION') - 1;
    const time = TIME.exec(/TIMEDELTA|ELAPSED/.test(header) ? columns.slice(from, from + TIME_WIDTH + 1) : columns);
    const timestamp = /(?<!\d)(\d+)[.,](\d{9})/.exec(columns);
    const thread = this.thread(/\[ *(\d+)\]/.exec(columns)?.[1] ?? '');
    const nameEnd = header.indexOf('TASK NAME') + 'TASK NAME'.length;
    if (header.includes('TASK NAME')) this.name(thread, columns.slice(nameEnd - TASK_NAME_WIDTH, nameEnd).trim());
    const start = timestamp ? this.calls.time(timestamp[1], timestamp[2]) : 0;
    const duration = time ? printedTime(time[1], time[2], time[3]) : NaN;
    this.readCall(line, bar + ' | '.length, thread, start, duration, number);
  }

  /** A duration of zero is printed as blanks, and arrives as NaN. */
  private readCall(line: string, from: number, thread: Thread, start: number, duration: number, number: number): void {
    const { calls } = this;
    const { stack } = thread;
    let at = from;
    while (line.charCodeAt(at) === 32) at++;
    const indent = at - from;
    const comment = line.endsWith(' */') ? line.lastIndexOf('/* ') : -1;
    if (line[at] === '}') {
      const name =
        comment < 0 ? undefined : line.slice(comment + 3, Math.min(nameEnd(line, comment + 3), line.length - 3));
      if (!calls.close(stack, indent, duration || 0, name)) calls.builder.strayEnd();
      return;
    }
    if (line[at] === '/') return this.readEvent(line.slice(at + 3), indent, thread, start, duration, number);

    const end = nameEnd(line, at);
    const last = line[(comment < 0 ? line.trimEnd().length : comment - 1) - 1];
    if (last !== '{' && last !== ';') return calls.skip(line.slice(at), number);
    const subject = calls.subject(line.slice(at, end));
    if (last === '{') calls.open(stack, indent, subject, start);
    else calls.leaf(stack, indent, subject, start, duration || 0);
    if (comment >= 0 && !this.out.subjects[subject].code) {
      const [, file, sourceLine] = /^(.+):(\d+)$/.exec(line.slice(comment + 3, -3)) ?? [];
      if (file) this.out.subjects[subject].code = { file, line: Number(sourceLine) };
    }
  }

  private readEvent(
    text: string,
    indent: number,
    thread: Thread,
    start: number,
    duration: number,
    number: number,
  ): void {
    const { calls } = this;
    const { stack } = thread;
    if (text.startsWith('linux:sched')) {
      if (!text.startsWith('linux:sched-in')) {
        thread.pause = { subject: calls.subject(OFF_CPU_NAMES[Number(text.includes('pre-empted'))]), start };
      }
      if (text.startsWith('linux:sched-out')) return;
      const { pause } = thread;
      if (pause && stack.depth > 0 && duration > 0) calls.leaf(stack, indent, pause.subject, pause.start, duration);
      thread.pause = undefined;
    } else if (text.startsWith('LOST ')) {
      stack.abandonAll();
      const message = 'uftrace dropped records in {n} {place|places}, so calls are missing.';
      this.out.problem('records-lost', 'loss', message, number);
    } else if (text.startsWith('linux:task-name')) this.name(thread, /comm="(.*)"/.exec(text)?.[1]);
  }

  private name({ stack }: Thread, name: string | undefined): void {
    if (name) this.out.lanes[stack.lane].name = name;
  }

  private thread(id: string): Thread {
    let thread = this.threads.get(id);
    if (!thread) {
      const lane = this.out.lane({ kind: 'thread', name: `thread ${id}`.trim(), id: id || undefined });
      this.threads.set(id, (thread = { stack: this.calls.builder.stack(lane) }));
    }
    return thread;
  }
}

/** The bracket that opens a call's arguments, past those that belong to its name. */
function nameEnd(line: string, start: number): number {
  let from = start;
  for (let bracket; (bracket = line.indexOf('(', from)) >= 0;) {
    const isOperator =
      line.charCodeAt(bracket - 1) === 114 && /(?:^|[: ])operator$/.test(line.slice(bracket - 9, bracket));
    if (!isOperator && !line.startsWith('(anonymous namespace)', bracket)) return bracket;
    from = line.indexOf(')', bracket) + 1 || line.length;
    if (line[from] !== ':') return from;
  }
  return line.length;
}
