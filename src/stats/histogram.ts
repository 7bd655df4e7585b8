/** Keeps a double's sign, exponent and first eight bits of mantissa, of its high word. */
const CELL_SHIFT = 12;
/** The cells of 16 octaves. */
const REMEMBERED = 4096;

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
  const binOf = (value: number): number => {
    const position = ((log ? Math.log(value) : value) - start) * scale;
    return position > 0 ? (position < count ? position | 0 : count - 1) : 0;
  };
  if (log && values.length > REMEMBERED) countByCell(values, binOf, counts);
  else for (let i = 0; i < values.length; i++) counts[binOf(values[i])]++;
  return Array.from(counts);
}

/**
 * Logarithms are slow. Doubles that share their leading bits form a cell, and nearly every cell lies within one bin,
 * so two logarithms serve all of its values.
 */
function countByCell(values: Float64Array, binOf: (value: number) => number, counts: Uint32Array): void {
  const cells = new Int32Array(REMEMBERED).fill(-1);
  /** −1 for a cell that lies in several bins. */
  const bins = new Int32Array(REMEMBERED);
  const bits = new DataView(new ArrayBuffer(8));
  const binAtEdge = (cell: number): number => {
    bits.setUint32(0, cell << CELL_SHIFT);
    bits.setUint32(4, 0);
    return binOf(bits.getFloat64(0));
  };
  for (let i = 0; i < values.length; i++) {
    bits.setFloat64(0, values[i]);
    const cell = bits.getUint32(0) >>> CELL_SHIFT;
    const slot = cell & (REMEMBERED - 1);
    if (cells[slot] !== cell) {
      const bin = binAtEdge(cell);
      cells[slot] = cell;
      bins[slot] = bin === binAtEdge(cell + 1) ? bin : -1;
    }
    counts[bins[slot] < 0 ? binOf(values[i]) : bins[slot]]++;
  }
}
