/** A time as uftrace prints it, such as `12.345 us`, in three groups. */
export const PRINTED_TIME = String.raw`(\d{1,3})[.,](\d{3}) +(us|ms|s|m|h)\b`;

/** In ns. The digits after the point count the next smaller unit: `1.030 m` is a minute and 30 seconds. */
export function printedTime(whole: string, part: string, unit: string): number {
  if (unit === 'us') return Number(whole) * 1e3 + Number(part);
  if (unit === 'ms') return Number(whole) * 1e6 + Number(part) * 1e3;
  if (unit === 's') return Number(whole) * 1e9 + Number(part) * 1e6;
  // uftrace starts its next unit at 24 minutes, and calls that an hour.
  return unit === 'm' ? (Number(whole) * 60 + Number(part)) * 1e9 : (Number(whole) * 24 + Number(part)) * 60e9;
}
