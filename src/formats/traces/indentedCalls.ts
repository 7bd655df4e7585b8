// What `uftrace replay` and ftrace's function_graph share: calls drawn as indented C, with the duration on the last line.
import { CallBuilder, type CallOptions } from '../shared/calls/callBuilder';
import type { CallStack } from '../shared/calls/callStack';
import { Interner } from '../shared/interner';
import type { RunBuilder } from '../shared/runBuilder';
import type { LineCursor } from './lineCursor';

/** A frame's label is its indentation times this, plus its subject. */
const PER_INDENT = 2 ** 23;

/** The length of the shortest pair of lines that makes a call. */
const FEWEST_BYTES_PER_CALL = 32;

export class IndentedCalls {
  readonly builder: CallBuilder;
  private readonly names = new Interner();
  private readonly subjects: number[] = [];
  private originSeconds = NaN;

  constructor(
    private readonly out: RunBuilder,
    fileBytes: number,
    options: CallOptions,
  ) {
    this.builder = new CallBuilder(out, { ...options, expectedCalls: Math.ceil(fileBytes / FEWEST_BYTES_PER_CALL) });
  }

  /** Of the name at [start, end) of the line. */
  subject(line: LineCursor, start: number, end: number): number {
    const id = this.names.id(line.view, start, end);
    return (this.subjects[id] ??= this.out.subject(this.names.text(id)));
  }

  /** A timestamp as ns since the first one's second. */
  time(seconds: number, nanoseconds: number): number {
    if (Number.isNaN(this.originSeconds)) this.originSeconds = seconds;
    return (seconds - this.originSeconds) * 1e9 + nanoseconds;
  }

  open(stack: CallStack, indent: number, subject: number, start: number): void {
    abandonFrom(stack, indent);
    stack.open(subject, start, indent * PER_INDENT + subject);
  }

  /** A call with no callees, which is one line. */
  leaf(stack: CallStack, indent: number, subject: number, start: number, duration: number): void {
    this.open(stack, indent, subject, start);
    stack.closeAfter(duration);
  }

  /** Ends the call at this indentation. False if there is none, or if the line names another subject than it (−1: none). */
  close(stack: CallStack, indent: number, duration: number, named: number): boolean {
    abandonFrom(stack, indent + 1);
    const subject = stack.label - indent * PER_INDENT;
    if (subject < 0) return false;
    const isSame = named < 0 || named === subject;
    if (isSame) stack.closeAfter(duration);
    else stack.abandon();
    return isSame;
  }

  /** For a line that is neither a call nor part of the format. */
  skip(line: string, number: number): void {
    if (!/[\p{L}\p{N}]/u.test(line)) return;
    this.out.problem('other-lines', 'info', '{n} {line is|lines are} not a call and {is|are} skipped.', number);
  }
}

function abandonFrom(stack: CallStack, indent: number): void {
  while (stack.label >= indent * PER_INDENT) stack.abandon();
}
