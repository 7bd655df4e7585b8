import { decompressed } from './decompress';
import { MAX_RECORD_BYTES } from './limits';
import { memorySource } from './source';

/** A block within a file that is compressed on its own, with zlib or zstd. Undefined when it is damaged or too large. */
export async function inflateBlock(block: Uint8Array, codec: 'zlib' | 'zstd'): Promise<Buffer | undefined> {
  if (codec === 'zlib') {
    const { inflateSync } = await import('node:zlib');
    try {
      return inflateSync(block, { maxOutputLength: MAX_RECORD_BYTES, chunkSize: 1 << 18 });
    } catch {
      return undefined;
    }
  }
  const parts: Uint8Array[] = [];
  let size = 0;
  let isDamaged = false;
  for await (const part of decompressed(memorySource('block', [block]), block, () => (isDamaged = true))) {
    if ((size += part.length) > MAX_RECORD_BYTES) return undefined;
    parts.push(Buffer.from(part));
  }
  return isDamaged ? undefined : Buffer.concat(parts);
}
