/** Equal bins from `low` to `high`, on a linear or a logarithmic scale. */
export interface Binning {
  low: number;
  high: number;
  count: number;
  log: boolean;
}

/** Bins that cover min..max: logarithmic where the values allow it. `leastPositive` lets a log scale hold zeros. */
export function binningFor(min: number, max: number, count: number, leastPositive = min): Binning {
  const log = min >= 0 && leastPositive > 0;
  const low = log ? leastPositive : min;
  if (max > low) return { low, high: max, count, log };
  const margin = Math.abs(low) * 0.05 || 1;
  return { low: low - margin, high: low + margin, count, log };
}

/** The lower edge of a bin; `count` gives the upper edge of the last. */
export function binEdge({ low, high, count, log }: Binning, bin: number): number {
  return log ? low * (high / low) ** (bin / count) : low + ((high - low) * bin) / count;
}

/** Counts per bin. Values beyond either end count in the bin at that end. */
export function histogram(values: Float64Array, { low, high, count, log }: Binning): number[] {
  const counts = new Uint32Array(count);
  const start = log ? Math.log(low) : low;
  const scale = count / ((log ? Math.log(high) : high) - start);
  for (let i = 0; i < values.length; i++) {
    const position = ((log ? Math.log(values[i]) : values[i]) - start) * scale;
    counts[position > 0 ? (position < count ? position | 0 : count - 1) : 0]++;
  }
  return Array.from(counts);
}
