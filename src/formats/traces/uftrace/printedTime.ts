import { Byte } from '../../shared/byte';
import { type LineCursor } from '../lineCursor';

/**
 * Reads a time as uftrace prints it, such as `12.345 us`, in ns; NaN when there is none. The digits after the point count
 * the next smaller unit: `1.030 m` is a minute and 30 seconds.
 */
export function readPrintedTime(line: LineCursor): number {
  const whole = line.number();
  if (whole < 0 || line.decimals !== 3 || line.skipSpaces() === 0) return NaN;
  const part = line.fraction;
  if (line.take(Byte.U)) return line.take(Byte.S) ? whole * 1e3 + part : NaN;
  if (line.take(Byte.M)) return line.take(Byte.S) ? whole * 1e6 + part * 1e3 : (whole * 60 + part) * 1e9;
  if (line.take(Byte.S)) return whole * 1e9 + part * 1e6;
  // uftrace starts its next unit at 24 minutes, and calls that an hour.
  return line.take(Byte.H) ? (whole * 24 + part) * 60e9 : NaN;
}
