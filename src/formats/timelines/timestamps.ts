/** Turns timestamps that may be too large for a double into exact ns since the first one. */
export class Timestamps {
  private originSeconds = NaN;

  /** `text` is a number of units of `nanoseconds` each; NaN if it is not. */
  read(text: string, nanoseconds: number): number {
    const digitsBelowSecond = nanoseconds === 1 ? 9 : nanoseconds === 1000 ? 6 : 0;
    if (!/^\d+$/.test(text)) return this.of(text.trim() ? Number(text) : NaN, nanoseconds);
    if (digitsBelowSecond === 0) return this.of(Number(text), nanoseconds);
    const split = Math.max(0, text.length - digitsBelowSecond);
    return this.sinceOrigin(Number(text.slice(0, split)), Number(text.slice(split)) * nanoseconds);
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
