import { Byte } from '../../shared/byte';
import type { Slot } from './counts';
import type { Piece } from './pieces';
import {
  endOfDigits,
  hundredthsAt,
  MOST_EXACT_DIGITS,
  nextLineFeed,
  NOT_COUNTED,
  Scanner,
  shareAt,
  startsWith,
} from './scanner';

export class CsvScanner extends Scanner {
  protected canFollow(separator: string): boolean {
    return /^[\t!-\-/:-@|~^]$/.test(separator);
  }

  /** The usual case is written out here, as the compiler inlines only so much; whatever is rare has a function. */
  protected scanRows(start: number, end: number): number {
    const { bytes, view } = this.window;
    const { separator, placeFields, counts, places, events } = this;
    // Of the last count in this interval.
    let lastSlot: Slot | undefined;
    let stampLength = 0;
    // The bytes of the last time stamp, as three doubles that may overlap.
    let stampHead = NaN;
    let stampMiddle = NaN;
    let stampTail = NaN;
    while (start < end) {
      if (
        view.getFloat64(start, true) !== stampHead ||
        view.getFloat64(start + (stampLength >> 1) - 4, true) !== stampMiddle ||
        view.getFloat64(start + stampLength - 8, true) !== stampTail
      ) {
        stampLength = this.readStamp(start);
        if (stampLength < 0) break;
        lastSlot = undefined;
        stampHead = view.getFloat64(start, true);
        stampMiddle = view.getFloat64(start + (stampLength >> 1) - 4, true);
        stampTail = view.getFloat64(start + stampLength - 8, true);
      }
      let at = start + stampLength;

      let place: Piece<number> | undefined;
      if (placeFields > 0) {
        place = places.expected(view, at, end) ?? places.found(view, at, this.endOfFields(at, placeFields));
        if (place === undefined) break;
        at += place.length;
      }

      const first = at;
      let value = 0;
      for (; ; at += 4) {
        const word = view.getInt32(at, true) ^ 0x30303030;
        if (((word | (word + 0x06060606)) & 0xf0f0f0f0) !== 0) break;
        const pairs = (Math.imul(word, 10) + (word >>> 8)) & 0x00ff00ff;
        value = value * 10000 + ((pairs & 255) * 100 + (pairs >>> 16));
      }
      for (let digit; (digit = bytes[at] - Byte.Zero) >>> 0 < 10; at++) value = value * 10 + digit;
      if (at === first) {
        if (!startsWith(bytes, at, NOT_COUNTED)) break;
        value = NaN;
        at += NOT_COUNTED.length;
      } else if (bytes[at] !== separator || (separator === Byte.Comma && bytes[at + 1] !== Byte.Comma)) {
        const hundredths = hundredthsAt(bytes, at);
        if (hundredths >= 0) {
          value = (value * 100 + hundredths) / 100;
          at += 3;
        }
      }
      if (at - first > MOST_EXACT_DIGITS || bytes[at] !== separator) break;

      const event = events.expected(view, at, end) ?? this.unexpectedEvent(at, end);
      if (event === undefined) break;
      const slot = event.meaning;
      const lane = place === undefined ? -1 : place.meaning;
      if (slot === undefined || lane === undefined) {
        this.untaught = { place, event, value };
        break;
      }

      at = endOfDigits(view, at + event.length);
      if (bytes[at] !== separator) break;
      // "100.00", with either decimal mark.
      const isWhole = (view.getInt32(at + 1, true) & 0xfdffffff) === 0x2c303031 && view.getInt16(at + 5) === 0x3030;
      const running = isWhole ? 100 : shareAt(bytes, at + 1);
      if (running < 0) break;

      this.line++;
      if (slot === lastSlot && isWhole && value === value) counts.append(slot, lane, value, this.line);
      else this.keep(slot, lane, value, running);
      lastSlot = value === value ? slot : undefined;
      start = nextLineFeed(view, at + 5) + 1;
    }
    return start;
  }

  /** The index after the separator that ends the next `count` fields; −1 if the line ends first. */
  private endOfFields(at: number, count: number): number {
    const { bytes } = this.window;
    for (; bytes[at] !== Byte.Newline; at++) if (bytes[at] === this.separator && --count === 0) return at + 1;
    return -1;
  }

  /** From the separator after the value: the start of the runtime, the next field that is all digits. */
  protected endOfLabel(at: number): number {
    const { bytes, view } = this.window;
    while ((at = this.endOfFields(at, 1)) >= 0) {
      const end = endOfDigits(view, at);
      if (end > at && bytes[end] === this.separator) break;
    }
    return at;
  }
}
