// What `uftrace replay` and ftrace's function_graph share: calls drawn as indented C, with the duration on the last line.
import { CallBuilder, type CallOptions } from '../shared/calls/callBuilder';
import type { CallStack } from '../shared/calls/callStack';
import type { RunBuilder } from '../shared/runBuilder';

/** A frame's label is its indentation times this, plus its subject. */
const PER_INDENT = 2 ** 23;

/** The length of the shortest pair of lines that makes a call. */
const FEWEST_BYTES_PER_CALL = 32;

export class IndentedCalls {
  readonly builder: CallBuilder;
  private readonly subjects = new Map<string, number>();
  private originSeconds = NaN;

  constructor(
    private readonly out: RunBuilder,
    fileBytes: number,
    options: CallOptions,
  ) {
    this.builder = new CallBuilder(out, { ...options, expectedCalls: Math.ceil(fileBytes / FEWEST_BYTES_PER_CALL) });
  }

  subject(name: string): number {
    let subject = this.subjects.get(name);
    if (subject === undefined) {
      // A slice would keep the whole chunk of text alive that it was cut from.
      const copy = Buffer.from(name).toString();
      subject = this.out.subject(copy, '', name.startsWith('linux:schedule') ? { kind: 'offCpu' } : {});
      this.subjects.set(copy, subject);
    }
    return subject;
  }

  /** A timestamp in seconds, given the digits before and after its point, as ns since the first one's second. */
  time(seconds: string, fraction: string): number {
    if (Number.isNaN(this.originSeconds)) this.originSeconds = Number(seconds);
    return (Number(seconds) - this.originSeconds) * 1e9 + Math.round(Number(fraction) * 10 ** (9 - fraction.length));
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

  /** Ends the call at this indentation. False if there is none, or if the line gives it another name. */
  close(stack: CallStack, indent: number, duration: number, name?: string): boolean {
    abandonFrom(stack, indent + 1);
    const subject = stack.label - indent * PER_INDENT;
    if (subject < 0) return false;
    const isSame = name === undefined || name === this.out.subjects[subject].name;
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
