import { UserError } from '../../protocol';
import { checkExpansion } from './limits';
import type { Source } from './source';

type Chunks = AsyncIterable<Uint8Array>;

/** A slice this small bounds what one step can inflate to, and what damage within it can cost. */
const COMPRESSED_STEP_BYTES = 1 << 14;

const CODECS = [
  { name: 'gzip', magic: [0x1f, 0x8b], inflate: gunzip },
  { name: 'zstd', magic: [0x28, 0xb5, 0x2f, 0xfd], inflate: unzstd },
];

export const MAGIC_BYTES = 4;

/** The content of `source`, whose first bytes are `start`. Damaged compressed data ends early, after `onDamage`. */
export function decompressed(source: Source, start: Uint8Array, onDamage: (message: string) => void): Chunks {
  const codec = CODECS.find(({ magic }) => magic.every((byte, i) => start[i] === byte));
  if (!codec) return source.chunks();
  return (async function* () {
    let size = 0;
    try {
      for await (const chunk of codec.inflate(steps(source.chunks()))) {
        checkExpansion((size += chunk.length), source.size);
        yield chunk;
      }
    } catch (error) {
      if (error instanceof UserError) throw error;
      onDamage(
        `The ${codec.name} data is damaged or cut off (${(error as Error).message}); what follows that point is lost.`,
      );
    }
  })();
}

async function* steps(chunks: Chunks): Chunks {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += COMPRESSED_STEP_BYTES)
      yield chunk.subarray(at, at + COMPRESSED_STEP_BYTES);
  }
}

/** Feeds zlib by hand: piping would discard the output still buffered when it meets damage. */
async function* gunzip(input: Chunks): Chunks {
  const { createGunzip } = await import('node:zlib');
  const stream = createGunzip({ chunkSize: 1 << 18 });
  const output: Uint8Array[] = [];
  stream.on('data', (chunk: Uint8Array) => output.push(chunk));
  let settle: (error?: Error | null) => void = () => undefined;
  let ended = false;
  stream.on('error', (error) => settle(error));
  stream.on('end', () => {
    ended = true;
    settle();
  });
  async function* run(step: () => void): Chunks {
    const error = await new Promise<Error | null | undefined>((resolve) => {
      settle = resolve;
      step();
    });
    yield* output.splice(0);
    if (error) throw error;
  }
  try {
    for await (const chunk of input) if (!ended) yield* run(() => stream.write(chunk, settle));
    if (!ended) yield* run(() => stream.end());
  } finally {
    stream.destroy();
  }
}

async function* unzstd(input: Chunks): Chunks {
  const { Decompress } = await import('fzstd');
  const output: Uint8Array[] = [];
  const stream = new Decompress((chunk) => output.push(chunk));
  try {
    // fzstd keeps the chunks that it is given, and ours are reused. Tiny pushes bound what one call can inflate to.
    for await (const chunk of input) {
      for (let at = 0; at < chunk.length; at += 2048) {
        stream.push(new Uint8Array(chunk.subarray(at, at + 2048)));
        yield* output.splice(0);
      }
    }
    stream.push(new Uint8Array(0), true);
  } finally {
    yield* output.splice(0);
  }
}
