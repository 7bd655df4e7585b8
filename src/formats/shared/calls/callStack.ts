import { grown } from '../rowTable';
import type { CallRows } from './callRows';

/** The places within a frame. */
const enum Frame {
  Row,
  Start,
  InCallees,
  Label,
  Size = 4,
}

/** What an end that names nothing passes for a label. */
export const ANY_LABEL = -1;

/** The open calls of one lane, whose begins and ends must arrive in the order in which they happened. */
export class CallStack {
  /** How many calls are open. */
  depth = 0;
  unfinished = 0;
  /** Depths and self times cannot be told from the order of arrival, and must be worked out from the times. */
  needsNesting = false;
  /** How many of the open calls have rows. */
  private keptDepth = 0;
  /** Frame 0 stands for the lane itself, so that every call has a caller. */
  private frames = new Float64Array(8 * Frame.Size).fill(ANY_LABEL, 0, Frame.Size);
  /** Labels that no open call has. Saves searching a deep stack again for each stray end. */
  private absent?: Set<number>;

  constructor(
    private readonly rows: CallRows,
    public lane: number,
  ) {}

  /** Of the innermost open call; ANY_LABEL when there is none. */
  get label(): number {
    return this.frames[this.depth * Frame.Size + Frame.Label];
  }

  /** `label` is any number from 0 by which the reader will know the call again, such as its name's id or its address. */
  open(subject: number, start: number, label = subject): void {
    const { rows } = this;
    const row = rows.add(this.lane, subject, start);
    if (row >= 0) rows.depth[row] = this.keptDepth++;
    const top = ++this.depth * Frame.Size;
    if (top === this.frames.length) this.frames = grown(this.frames, 2 * top);
    const { frames } = this;
    frames[top + Frame.Row] = row;
    frames[top + Frame.Start] = start;
    frames[top + Frame.InCallees] = 0;
    frames[top + Frame.Label] = label;
    if (this.absent !== undefined) this.absent.delete(label);
  }

  /** Changes the subject of the innermost call, for what is known only at its end. */
  rename(subject: number): void {
    const row = this.frames[this.depth * Frame.Size + Frame.Row];
    if (row >= 0) this.rows.subject[row] = subject;
  }

  /** Ends the innermost call, which must exist. */
  close(end: number): void {
    this.closeAfter(end - this.frames[this.depth * Frame.Size + Frame.Start]);
  }

  /** The same, for formats that give durations. Where those are rounded, callees may add up to more than the call. */
  closeAfter(duration: number, calleesKnown = true): void {
    const { frames, rows } = this;
    const top = this.depth-- * Frame.Size;
    frames[top - Frame.Size + Frame.InCallees] += duration;
    const row = frames[top + Frame.Row] | 0;
    if (row < 0) return;
    this.keptDepth--;
    const self = calleesKnown ? duration - frames[top + Frame.InCallees] : NaN;
    rows.duration[row] = duration;
    rows.self[row] = self < 0 ? 0 : self;
  }

  /** Gives up the innermost call, which has no end. The time in its finished callees is not its caller's own. */
  abandon(): void {
    const { frames } = this;
    const top = this.depth * Frame.Size;
    const inCallees = frames[top - Frame.Size + Frame.InCallees] + frames[top + Frame.InCallees];
    if (frames[top + Frame.Row] >= 0) this.unfinished++;
    this.closeAfter(NaN);
    frames[top - Frame.Size + Frame.InCallees] = inCallees;
  }

  abandonAll(): void {
    while (this.depth > 0) this.abandon();
  }

  /** Ends the innermost call with this label, leaving open any inside it. False when there is none. */
  closeLabelled(end: number, label: number): boolean {
    if (this.depth === 0) return false;
    if (label !== ANY_LABEL && label !== this.label && !this.raise(label)) return false;
    this.close(end);
    return true;
  }

  /** A call that is known whole, at any time. */
  complete(subject: number, start: number, duration: number): void {
    this.needsNesting = true;
    const row = this.rows.add(this.lane, subject, start);
    if (row >= 0) this.rows.duration[row] = duration;
  }

  private raise(label: number): boolean {
    if (this.absent?.has(label)) return false;
    const { frames } = this;
    const top = this.depth * Frame.Size;
    let found = top;
    while (found > 0 && frames[found + Frame.Label] !== label) found -= Frame.Size;
    if (found === 0) {
      if (this.depth > 32) (this.absent ??= new Set()).add(label);
      return false;
    }
    const frame = frames.slice(found, found + Frame.Size);
    frames.copyWithin(found, found + Frame.Size, top + Frame.Size).set(frame, top);
    return (this.needsNesting = true);
  }
}
