// The layout of TID.dat: a 64-bit time, then a 64-bit word of type (2 bits), "more" (1), magic (3), depth (10) and
// address (48). A payload follows when "more" is set.
import type { ByteWindow } from '../../shared/byteWindow';
import { type Field, skipFields } from './payload';
import type { Clock } from './tasks';

export const enum Type {
  Entry,
  Exit,
  Lost,
  Event,
}

export const enum Record {
  Bytes = 16,
  TypeMask = 3,
  More = 4,
  MagicMask = 0x38,
  Magic = 0x28,
  DepthShift = 6,
  DepthMask = 1023,
}

/** uftrace's buffer for the arguments of one call. */
const MAX_PAYLOAD_BYTES = 1024;
/** The most that a record can take, along with the header of the next. */
export const LOOKAHEAD_BYTES = 2 * Record.Bytes + MAX_PAYLOAD_BYTES;

/** Finds where the payloads in a window end. */
export class Payloads {
  /** The last payload was as its specs describe it. */
  matchedSpecs = false;

  constructor(
    private readonly window: ByteWindow,
    private readonly clock: Clock,
    private readonly littleEndian: boolean,
    /** No record is further than this from the one before it, in ns. */
    private readonly longestGap: number,
  ) {}

  /** The index after an event, which states its length. */
  eventEnd(record: number): number {
    const start = record + Record.Bytes;
    return start + padded(2 + this.window.view.getUint16(start, this.littleEndian));
  }

  /**
   * The index after the payload of an entry or exit; −1 if there is no telling. Where the specs are unknown or lead to no
   * record, it is the first place that looks like one, so that a pattern read differently costs no calls.
   */
  callEnd(record: number, fields: readonly Field[], time: number, depth: number): number {
    const { window } = this;
    const start = record + Record.Bytes;
    const end = start + padded(skipFields(fields, fields.length, window, start, this.littleEndian) - start);
    this.matchedSpecs =
      fields.length > 0 && end <= window.end && (end + Record.Bytes > window.end || this.isRecord(end, time, -1));
    if (this.matchedSpecs) return end;
    for (let at = start; at <= Math.min(start + MAX_PAYLOAD_BYTES, window.end); at += 8) {
      if (at === window.end || (at + Record.Bytes <= window.end && this.isRecord(at, time, depth))) return at;
    }
    return -1;
  }

  /** Whether a record could start here that follows one at `time` and, unless it is −1, at `depth`. */
  private isRecord(at: number, time: number, depth: number): boolean {
    const { view } = this.window;
    const word = view.getInt32(at + (this.littleEndian ? 8 : 12), this.littleEndian);
    if ((word & Record.MagicMask) !== Record.Magic) return false;
    const type = word & Record.TypeMask;
    if (type === Type.Lost) return view.getBigUint64(at) === 0n;
    const gap = this.clock.timeAt(view, at) - time;
    if (type === Type.Event) return Math.abs(gap) <= this.longestGap;
    const step = ((word >>> Record.DepthShift) - depth + 1) & Record.DepthMask;
    return gap >= 0 && gap <= this.longestGap && (depth < 0 || step <= 2);
  }
}

function padded(size: number): number {
  return Math.ceil(size / 8) * 8;
}
