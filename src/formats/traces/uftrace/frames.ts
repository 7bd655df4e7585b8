import type { CallBuilder } from '../../shared/calls/callBuilder';
import type { CallStack } from '../../shared/calls/callStack';
import { grown } from '../../shared/rowTable';
import type { TracedFunction } from './functions';

/** The places within a frame. */
const enum Frame {
  Depth,
  Address,
  /** The subject if the function is a PLT stub, FOLDED for the function behind a stub, else PLAIN. */
  Role,
  Size = 4,
}
const PLAIN = -1;
const FOLDED = -2;

/**
 * Pairs a thread's entries and exits by the depth and address in their records. They do not always balance: `longjmp`
 * and `exec` leave frames behind, and a forked child returns from calls that its parent made.
 */
export class Frames {
  /** Frame 0 stands for the thread. */
  private frames = new Int32Array(64 * Frame.Size).fill(-1, 0, Frame.Size);
  private top = 0;

  constructor(
    private readonly calls: CallBuilder,
    private readonly stack: CallStack,
  ) {}

  /** The recorded depth of the innermost open call; −1 when there is none. */
  get depth(): number {
    return this.frames[this.top + Frame.Depth];
  }

  /** `address` is any 32 bits of it. `subject` may differ from the function's own by an argument. */
  enter(depth: number, address: number, time: number, callee: TracedFunction, subject: number): void {
    if (this.depth >= depth) this.abandonFrom(depth);
    // A call into a traced library is recorded twice: at its PLT stub and in the function itself.
    const isFolded = this.frames[this.top + Frame.Role] === callee.subject && !callee.isStub;
    const top = (this.top += Frame.Size);
    if (top === this.frames.length) this.frames = grown(this.frames, 2 * top);
    const { frames } = this;
    frames[top + Frame.Depth] = depth;
    frames[top + Frame.Address] = address;
    frames[top + Frame.Role] = isFolded ? FOLDED : callee.isStub ? callee.subject : PLAIN;
    if (!isFolded) this.stack.open(subject, time);
    else if (subject !== callee.subject) this.stack.rename(subject);
  }

  /** `subject` replaces the one given at the entry, unless it is −1. */
  exit(depth: number, address: number, time: number, subject: number): void {
    if (this.depth > depth) this.abandonFrom(depth + 1);
    const { frames, top } = this;
    if (frames[top + Frame.Depth] !== depth || frames[top + Frame.Address] !== address) {
      this.abandonFrom(depth);
      this.calls.strayEnd();
      return;
    }
    if (subject >= 0) this.stack.rename(subject);
    if (frames[top + Frame.Role] !== FOLDED) this.stack.close(time);
    this.top = top - Frame.Size;
  }

  /** Time off the CPU is a callee of the innermost call. Outside all calls it is of no interest. */
  pause(subject: number, start: number, end: number): void {
    this.stack.open(subject, start);
    this.stack.close(end);
  }

  abandonFrom(depth: number): void {
    for (; this.depth >= depth; this.top -= Frame.Size) {
      if (this.frames[this.top + Frame.Role] !== FOLDED) this.stack.abandon();
    }
  }
}
