export interface Extent {
  sum: number;
  min: number;
  max: number;
}

export function extentOf(values: Float64Array): Extent {
  let sum = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    sum += value;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { sum, min, max };
}

export function mean(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

/** The sample standard deviation (n − 1), or undefined below two values. Two passes, since one cancels badly. */
export function stddev(values: Float64Array, centre = mean(values)): number | undefined {
  if (values.length < 2) return undefined;
  let squares = 0;
  let drift = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] - centre;
    squares += deviation * deviation;
    drift += deviation;
  }
  // The drift term cancels the rounding in `centre`, so equal values give exactly 0.
  return Math.sqrt(Math.max(0, squares - (drift * drift) / values.length) / (values.length - 1));
}

/** The geometric mean, or undefined unless every value is above 0. */
export function geomean(values: Float64Array): number | undefined {
  let logs = 0;
  let product = 1;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!(value > 0)) return undefined;
    const next = product * value;
    // Logarithms are slow, so take one only when the running product is about to leave the range of a double.
    if (next > 1e-280 && next < 1e280) product = next;
    else {
      logs += Math.log(product);
      product = value;
    }
  }
  if (values.length <= 1) return values[0];
  return Math.exp((logs + Math.log(product)) / values.length);
}
