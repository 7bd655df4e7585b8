import { closeSync, openSync, readSync } from 'node:fs';
import type { InputSpec } from '../protocol';

const SAMPLE_BYTES = 4096;

/**
 * The two ends of a file's first `size` bytes, which stay the same while the file only grows.
 * Undefined for anything but a file that is at least so long.
 */
export function fingerprint(input: InputSpec, size: number): Buffer | undefined {
  if (!('path' in input) || size === 0) return undefined;
  const length = Math.min(size, SAMPLE_BYTES);
  const ends = Buffer.alloc(2 * length);
  let descriptor;
  try {
    descriptor = openSync(input.path, 'r');
    readSync(descriptor, ends, 0, length, 0);
    return readSync(descriptor, ends, length, length, size - length) === length ? ends : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
