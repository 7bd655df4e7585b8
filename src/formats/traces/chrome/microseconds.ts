import { Byte } from '../../shared/byte';
import type { ByteWindow } from '../../shared/byteWindow';

/** Past this many µs from the base, whole ns no longer fit a double: 104 days. */
const EXACT_RANGE_US = 2 ** 53 / 1000;
const NS_PER_DIGIT = [100, 10, 1];

/** Reads times in µs, keeping the whole part and the fraction apart: an epoch time has more digits than a double. */
export class Microseconds {
  /** NaN after anything but a number. */
  whole = 0.5;
  nanos = 0;
  /** Some timestamps lay more than 104 days from the first, so they were taken to be on a clock of their own. */
  hasSecondClock = false;
  private base = NaN;
  private secondBase = NaN;

  /** Reads the number at `at` and returns the index after it. */
  read(window: ByteWindow, at: number): number {
    const { bytes, view } = window;
    const start = at;
    let whole = 0;
    for (; ; at = (at + 4) | 0) {
      const digits = view.getInt32(at, true) ^ 0x30303030;
      if (((digits | ((digits + 0x06060606) | 0)) & 0xf0f0f0f0) !== 0) break;
      const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
      whole = whole * 10000 + ((pairs & 0xff) * 100 + (pairs >>> 16));
    }
    let digit: number;
    for (; (digit = bytes[at] - Byte.Zero) >>> 0 < 10; at = (at + 1) | 0) whole = whole * 10 + digit;
    let nanos = 0;
    if (bytes[at] === Byte.Point) {
      const digits = view.getInt32(at + 1, true) ^ 0x30303030;
      const others = (digits | ((digits + 0x06060606) | 0)) & 0xf0f0f0f0;
      // Nearly always, three digits and no more.
      if ((others & 0xffffff) === 0 && others !== 0) {
        nanos = (digits & 15) * 100 + ((digits >> 8) & 15) * 10 + ((digits >> 16) & 15);
        at = (at + 4) | 0;
      } else {
        for (let place = 0; (digit = bytes[(at = (at + 1) | 0)] - Byte.Zero) >>> 0 < 10; place++) {
          if (place < 3) nanos += digit * NS_PER_DIGIT[place];
          else if (place === 3 && digit >= 5) nanos++;
        }
      }
    }
    if (at === start || (bytes[at] | 0x20) === 0x65) return this.readUnusual(bytes, start);
    this.whole = whole;
    this.nanos = nanos;
    return at;
  }

  /** What was last read, as a duration in ns. */
  duration(): number {
    return this.whole * 1000 + this.nanos;
  }

  /** A time in ns since the first one that was asked for. */
  since(whole: number, nanos: number): number {
    const elapsed = whole - this.base;
    return (Math.abs(elapsed) < EXACT_RANGE_US ? elapsed : this.rebased(whole)) * 1000 + nanos;
  }

  private rebased(whole: number): number {
    if (Number.isNaN(this.base)) return whole - (this.base = whole);
    if (!this.hasSecondClock) this.secondBase = whole;
    this.hasSecondClock = true;
    return whole - this.secondBase;
  }

  /** A sign, an exponent, or no number at all. The point moves in the text, so that no digit is lost. */
  private readUnusual(bytes: Buffer, start: number): number {
    const text = bytes.toString('latin1', start, start + 48);
    const [matched = '', sign, whole, fraction = '', exponent = '0'] =
      /^([-+]?)(\d+)(?:\.(\d*))?(?:e([-+]?\d{1,2}))?(?![\w.])/i.exec(text) ?? [];
    if (!matched) {
      this.whole = NaN;
      return start + (/^[-+.\w]*/.exec(text)?.[0].length ?? 0);
    }
    const padding = '0'.repeat(100);
    const digits = padding + whole + fraction + padding;
    const point = padding.length + whole.length + Number(exponent);
    const direction = sign === '-' ? -1 : 1;
    this.whole = direction * Number(digits.slice(0, point));
    this.nanos = direction * Math.round(Number(digits.slice(point, point + 4)) / 10);
    return start + matched.length;
  }
}
