import { difference, type Exact, type Sample } from './reply';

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

  advance(sample: Sample, visit: (name: string, reading: Reading, index: number) => void): void {
    const { previous } = this;
    const isTimed = sample.time !== undefined && previous?.time !== undefined;
    const step = isTimed ? difference(sample.time ?? 0, previous.time ?? 0) : NaN;
    this.restarted = step <= 0;
    if (step > 0) this.usualStep = step;
    if (previous) this.at += this.usualStep;
    const { names = [], values = [] } = (this.restarted ? undefined : previous) ?? {};
    let byName: Map<string, Exact> | undefined;
    sample.names.forEach((name, i) => {
      const value = sample.values[i];
      // Names mostly keep their places, which saves looking them up.
      const before =
        names[i] === name ? values[i] : (byName ??= new Map(names.map((each, k) => [each, values[k]]))).get(name);
      const delta = before === undefined ? NaN : difference(value, before);
      visit(name, { value: Number(value), delta, rate: delta >= 0 ? (delta * 1e9) / step : NaN }, i);
    });
    this.previous = sample;
  }
}
