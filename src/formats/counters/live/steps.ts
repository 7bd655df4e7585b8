import { difference, type Sample } from './reply';

/** NaN is "none". */
export interface Reading {
  value: number;
  delta: number;
  /** Per second. A fall has none: it is a reset or a gauge. */
  rate: number;
}

/** Follows the good samples of one address, and tells how each differs from the one before. */
export class Steps {
  /** The ns from the first sample to the latest, by the server's clock. */
  at = 0;
  /** The server's clock did not advance to the latest sample, as after a restart. */
  restarted = false;
  private previous?: Sample;
  private usualStep = 1e9;

  advance(sample: Sample, visit: (name: string, reading: Reading) => void): void {
    const { previous } = this;
    const isTimed = sample.time !== undefined && previous?.time !== undefined;
    const step = isTimed ? difference(sample.time ?? 0, previous.time ?? 0) : NaN;
    this.restarted = step <= 0;
    if (step > 0) this.usualStep = step;
    if (previous) this.at += this.usualStep;
    for (const [name, value] of sample.values) {
      const before = this.restarted ? undefined : previous?.values.get(name);
      const delta = before === undefined ? NaN : difference(value, before);
      visit(name, { value: Number(value), delta, rate: delta >= 0 ? (delta * 1e9) / step : NaN });
    }
    this.previous = sample;
  }
}
