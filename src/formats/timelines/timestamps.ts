/** Turns timestamps that may be too large for a double into exact ns since the first one. */
export class Timestamps {
  private originSeconds = NaN;

  /** `text` counts units of `nanoseconds` each; NaN unless it is all digits. */
  ofDigits(text: string, nanoseconds: number): number {
    const split = text.length - (nanoseconds === 1 ? 9 : nanoseconds === 1000 ? 6 : text.length);
    let seconds = 0;
    let rest = 0;
    for (let at = 0; at < text.length; at++) {
      const digit = text.charCodeAt(at) - 48;
      if (digit < 0 || digit > 9) return NaN;
      if (at < split) seconds = seconds * 10 + digit;
      else rest = rest * 10 + digit;
    }
    if (text === '') return NaN;
    return split > 0 ? this.sinceOrigin(seconds, rest * nanoseconds) : this.of(rest, nanoseconds);
  }

  /** The same for a number, which is only as exact as it is. */
  of(value: number, nanoseconds: number): number {
    const perSecond = 1e9 / nanoseconds;
    const seconds = Math.floor(value / perSecond);
    return this.sinceOrigin(seconds, Math.round((value - seconds * perSecond) * nanoseconds));
  }

  private sinceOrigin(seconds: number, rest: number): number {
    if (!Number.isFinite(seconds)) return NaN;
    if (Number.isNaN(this.originSeconds)) this.originSeconds = seconds;
    return (seconds - this.originSeconds) * 1e9 + rest;
  }
}
