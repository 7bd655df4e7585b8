import type { CallBuilder } from '../../shared/calls/callBuilder';
import type { CallStack } from '../../shared/calls/callStack';
import type { TracedFunction } from './functions';

/** A frame's label is its recorded depth times this, plus the low 16 bits of its address. */
export const enum Label {
  PerDepth = 0x10000,
}

/**
 * Pairs a thread's entries and exits by their labels. They do not always balance: `longjmp` and `exec` leave frames
 * behind, and a forked child returns from calls that its parent made.
 */
export class Frames {
  /** The subject of the PLT stub that the last record entered; −1 after any other record. */
  enteredStub = -1;
  /** A call into a traced library is recorded at its stub and again in the function, whose label waits here. */
  private readonly folded: number[] = [];

  constructor(
    private readonly calls: CallBuilder,
    readonly stack: CallStack,
  ) {}

  /** The recorded depth of the innermost open call; −1 when there is none. */
  get depth(): number {
    return Math.floor(this.stack.label / Label.PerDepth);
  }

  /** `subject` is −1 unless an argument makes it differ from the function's own. */
  enter(depth: number, low: number, time: number, callee: TracedFunction, subject: number): void {
    const label = depth * Label.PerDepth + low;
    const isBehindStub = this.enteredStub === callee.subject && !callee.isStub && depth === this.depth + 1;
    this.abandonFrom(depth);
    if (isBehindStub) this.folded.push(label);
    else this.stack.open(callee.subject, time, label);
    if (subject >= 0) this.stack.rename(subject);
    this.enteredStub = callee.isStub ? callee.subject : -1;
  }

  exit(depth: number, low: number, time: number, subject: number): void {
    const { stack, folded } = this;
    const label = depth * Label.PerDepth + low;
    this.abandonFrom(depth + 1);
    const isOpen = stack.label === label;
    if (isOpen || (folded.at(-1) === label && stack.depth > 0)) {
      if (subject >= 0) stack.rename(subject);
      if (isOpen) stack.close(time);
    } else this.calls.strayEnd();
    this.abandonFrom(depth);
  }

  abandonFrom(depth: number): void {
    const { stack, folded } = this;
    const first = depth * Label.PerDepth;
    while (stack.label >= first) stack.abandon();
    while (folded.length > 0 && folded[folded.length - 1] >= first) folded.pop();
    this.enteredStub = -1;
  }
}
