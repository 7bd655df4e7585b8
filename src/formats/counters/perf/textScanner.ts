import { Byte } from '../../shared/byte';
import type { Piece } from './pieces';
import { MOST_EXACT_DIGITS, nextLineFeed, NOT_COUNTED, Scanner, shareAt, startsWith } from './scanner';

export class TextScanner extends Scanner {
  protected canFollow(): boolean {
    return true;
  }

  protected scanRows(start: number, end: number): number {
    const { bytes, view } = this.window;
    const { placeFields, places, events } = this;
    while (start < end) {
      const stampLength = this.readStamp(start);
      if (stampLength < 0) break;
      let at = start + stampLength;

      let place: Piece<number> | undefined;
      if (placeFields > 0) {
        place = places.expected(view, at, end) ?? places.found(view, at, this.endOfWords(at, placeFields));
        if (place === undefined) break;
        at += place.length;
      }

      while (bytes[at] === Byte.Space) at++;
      const first = at;
      let value = 0;
      let digits = 0;
      let lastMark = -1;
      for (; ; at++) {
        const digit = bytes[at] - Byte.Zero;
        if (digit >>> 0 < 10) {
          value = value * 10 + digit;
          digits++;
        } else if (at > first && (bytes[at] === Byte.Comma || bytes[at] === Byte.Point)) lastMark = at;
        else break;
      }
      const lastGroup = lastMark < 0 ? 0 : at - lastMark - 1;
      if (at === first) {
        if (!startsWith(bytes, at, NOT_COUNTED)) break;
        value = NaN;
        at += NOT_COUNTED.length;
      } else if (lastGroup === 2) value /= 100;
      else if (lastMark >= 0 && lastGroup !== 3) break;
      if (digits > MOST_EXACT_DIGITS || bytes[at] !== Byte.Space || (bytes[at + 1] - Byte.Zero) >>> 0 < 10) break;

      const event = events.expected(view, at, end) ?? this.unexpectedEvent(at, end);
      if (event === undefined) break;
      const slot = event.meaning;
      const lane = place === undefined ? -1 : place.meaning;
      if (slot === undefined || lane === undefined) {
        this.untaught = { place, event, value };
        break;
      }
      const lineFeed = nextLineFeed(view, at + event.length - 1);
      const running = this.runningBefore(lineFeed);
      if (running < 0 || (lastGroup === 3 && slot.ns > 1)) break;

      this.line++;
      this.keep(slot, lane, value, running);
      start = lineFeed + 1;
    }
    return start;
  }

  /** The index after the blank that ends the next `count` words; −1 if the line ends first. */
  private endOfWords(at: number, count: number): number {
    const { bytes } = this.window;
    for (; bytes[at] !== Byte.Newline; at++) {
      if (bytes[at] === Byte.Space && bytes[at - 1] !== Byte.Space && --count === 0) return at + 1;
    }
    return -1;
  }

  /** The index after the byte that ends the unit, event and cgroup: a metric's `#`, a share's bracket or the line feed. */
  protected endOfLabel(at: number): number {
    const { bytes } = this.window;
    const endsLabel = (byte: number, next: number): boolean =>
      byte === Byte.Newline || byte === Byte.Hash || (byte === Byte.OpenParen && next <= Byte.Zero + 9);
    while (!endsLabel(bytes[at], bytes[at + 1])) at++;
    return at + 1;
  }

  /** The running share that ends the line, 100 if there is none, or −1 if it has an unusual form. */
  private runningBefore(lineFeed: number): number {
    const { bytes } = this.window;
    let last = lineFeed;
    while (bytes[last] <= Byte.Space) last--;
    if ((bytes[last] !== Byte.CloseParen && bytes[last] !== Byte.CloseBracket) || bytes[last - 1] !== Byte.Percent)
      return 100;
    let first = last - 5;
    while ((bytes[first - 1] - Byte.Zero) >>> 0 < 10) first--;
    return bytes[first - 1] === Byte.OpenParen ? shareAt(bytes, first) : -1;
  }
}
