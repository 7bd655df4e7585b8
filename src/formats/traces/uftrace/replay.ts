// The output of `uftrace replay`.
import { UserError } from '../../../protocol';
import { Byte } from '../../shared/byte';
import { forEachByteLine } from '../../shared/byteLines';
import type { CallStack } from '../../shared/calls/callStack';
import type { FileFormat } from '../../shared/format';
import type { RunBuilder } from '../../shared/runBuilder';
import { IndentedCalls } from '../indentedCalls';
import { LineCursor } from '../lineCursor';
import { readPrintedTime } from './printedTime';
import { offCpuSubject } from './schedule';

const HEADER =
  /^\s*#(?: +(?:DURATION|TID|ADDRESS|TIMESTAMP|TIMEDELTA|ELAPSED|TASK NAME|MODULE NAME))+ +FUNCTION\b(?! CALLS)/;
const USUAL_LINE = /^ *\d+[.,]\d{3} +[um]?s +\[ *\d+\] \| /;
const TIME_WIDTH = 10;
const TASK_NAME_WIDTH = 15;

export const uftraceReplay: FileFormat = {
  id: 'uftrace-replay',
  title: 'uftrace replay',

  sniff({ lines }) {
    if (lines.some((line) => HEADER.test(line))) return 3;
    return lines.some((line) => USUAL_LINE.test(line)) ? 2 : 0;
  },

  async read(input, out, { filter }) {
    const header = input.head.lines.find((line) => HEADER.test(line)) ?? '# DURATION TID FUNCTION';
    if (!header.includes('DURATION'))
      throw new UserError('It has no DURATION column. Run `uftrace replay` without -f.');
    const calls = new IndentedCalls(out, input.source.size, { filter, untimed: !header.includes('TIMESTAMP') });
    const replay = new Replay(out, calls, header);
    await forEachByteLine(input, (text, start, end, number) => {
      replay.line.use(text, start, end);
      replay.read(number);
    });
    calls.builder.finish();
  },
};

interface Thread {
  stack: CallStack;
  /** Set between a `sched-out` line and its `sched-in`. */
  pause?: { subject: number; start: number };
}

class Replay {
  readonly line = new LineCursor();
  private readonly threads = new Map<number, Thread>();
  private readonly hasUsualColumns: boolean;
  private isInEpilogue = false;

  constructor(
    private readonly out: RunBuilder,
    private readonly calls: IndentedCalls,
    private readonly header: string,
  ) {
    this.hasUsualColumns = /# +DURATION +TID +FUNCTION/.test(header);
  }

  read(number: number): void {
    if (this.hasUsualColumns ? this.readUsualColumns(number) : this.readColumns(number)) return;
    const text = this.line.text();
    if (HEADER.test(text)) this.isInEpilogue = false;
    else if (text.includes('uftrace stopped tracing')) this.isInEpilogue = true;
    else if (!this.isInEpilogue) this.calls.skip(text, number);
  }

  private readUsualColumns(number: number): boolean {
    const { line } = this;
    line.skipSpaces();
    const duration = line.next === Byte.OpenBracket ? 0 : readPrintedTime(line);
    line.skipSpaces();
    if (duration !== duration || !line.take(Byte.OpenBracket)) return false;
    line.skipSpaces();
    const id = line.number();
    if (id < 0 || !line.take(Byte.CloseBracket) || line.skipSpaces() === 0 || !line.take(Byte.Bar)) return false;
    this.readCall(this.thread(id), 0, duration, number);
    return true;
  }

  /** For the columns that -f chooses. Several may hold a time, so the header tells which is the duration. */
  private readColumns(number: number): boolean {
    const { header, line } = this;
    const bar = line.find(Byte.Bar, line.start);
    if (bar === line.end) return false;
    const columns = line.bytes.toString('latin1', line.start, bar);
    const moveTo = (index: number): boolean => (line.at = line.start + index) >= line.start;
    const from = /TIMEDELTA|ELAPSED/.test(header) ? header.indexOf('DURATION') - 1 : -1;
    const place = (from < 0 ? columns : columns.slice(from, from + TIME_WIDTH)).search(/\d{1,3}[.,]\d{3} /);
    const duration = place >= 0 && moveTo(Math.max(0, from) + place) ? readPrintedTime(line) || 0 : 0;
    const start = moveTo(columns.search(/(?<!\d)\d+[.,]\d{9}/)) ? this.calls.time(line.number(), line.billionths) : 0;
    const thread = this.thread(Number(/\[ *(\d+)\]/.exec(columns)?.[1] ?? -1));
    if (header.includes('TASK NAME')) {
      const end = line.start + header.indexOf('TASK NAME') + 'TASK NAME'.length;
      this.name(thread, line.text(end - TASK_NAME_WIDTH, end).trim());
    }
    line.at = bar + 1;
    this.readCall(thread, start, duration, number);
    return true;
  }

  /** Reads what follows the bar. A duration of zero is printed as blanks. */
  private readCall(thread: Thread, start: number, duration: number, number: number): void {
    const { calls, line } = this;
    const { stack } = thread;
    const indent = line.skipSpaces();
    const { bytes, at, end, next } = line;
    if (next === Byte.Slash) return this.readEvent(line.text(at + 3), indent, thread, start, duration, number);
    const comment = lastComment(line);
    if (next === Byte.CloseBrace) {
      const name = comment + '/* '.length;
      const named = comment < 0 ? -1 : calls.subject(line, name, Math.min(nameEnd(line, name), end - ' */'.length));
      if (calls.close(stack, indent, duration, named)) return;
      if (this.header.includes('TID')) return calls.builder.strayEnd();
      throw new UserError(
        `Line ${number}: the calls of several threads seem to be mixed. Add \`tid\` to the -f option.`,
      );
    }
    const last = bytes[comment < 0 ? end - 1 : comment - 2];
    if (last !== Byte.OpenBrace && last !== Byte.Semicolon) return calls.skip(line.text(at), number);
    const subject = calls.subject(line, at, nameEnd(line, at));
    if (last === Byte.OpenBrace) calls.open(stack, indent, subject, start);
    else calls.leaf(stack, indent, subject, start, duration);
    if (comment >= 0 && !this.out.subjects[subject].code) {
      const [, file, sourceLine] = /^\/\* (.+):(\d+) \*\/$/.exec(line.text(comment)) ?? [];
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
        thread.pause = { subject: offCpuSubject(this.out, text.includes('pre-empted')), start };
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

  private thread(id: number): Thread {
    let thread = this.threads.get(id);
    if (!thread) {
      const lane = this.out.lane(
        id < 0 ? { kind: 'thread', name: 'thread' } : { kind: 'thread', name: `thread ${id}`, id: String(id) },
      );
      this.threads.set(id, (thread = { stack: this.calls.builder.stack(lane) }));
    }
    return thread;
  }
}

/** Where the comment starts that ends the line; −1 for none. */
function lastComment({ bytes, at: from, end }: LineCursor): number {
  if (bytes[end - 1] !== Byte.Slash || bytes[end - 2] !== Byte.Star) return -1;
  let at = end - 4;
  while (at > from && (bytes[at] !== Byte.Slash || bytes[at + 1] !== Byte.Star)) at--;
  return at > from ? at : -1;
}

/** The bracket that opens a call's arguments, past those that belong to its name. */
function nameEnd(line: LineCursor, start: number): number {
  const { bytes } = line;
  for (let from = start; ;) {
    const bracket = line.find(Byte.OpenParen, from);
    const before = bytes[bracket - 1];
    const isInName =
      before === Byte.R
        ? /[: ]operator$/.test(line.text(Math.max(line.start, bracket - ':operator'.length), bracket))
        : bracket === start || before === Byte.Colon;
    if (bracket === line.end || !isInName) return bracket;
    from = Math.min(line.find(Byte.CloseParen, bracket) + 1, line.end);
    if (bytes[from] !== Byte.Colon) return from;
  }
}
