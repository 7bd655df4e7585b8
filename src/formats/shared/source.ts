/** A file's bytes as stored. */
export interface Source {
  name: string;
  size: number;
  /**
   * Starts from the beginning on every call. Chunks may be cut anywhere, and each is valid only until the next is
   * asked for: copy what must outlive it.
   */
  chunks(): AsyncIterable<Uint8Array>;
}

export interface Folder {
  name: string;
  list(): Promise<{ files: Source[]; folders: Folder[] }>;
}

const CHUNK_BYTES = 1 << 18;

export function memorySource(name: string, parts: readonly Uint8Array[], chunkBytes = CHUNK_BYTES): Source {
  return {
    name,
    size: parts.reduce((size, part) => size + part.length, 0),
    async *chunks() {
      for (const part of parts)
        for (let at = 0; at < part.length; at += chunkBytes) yield part.subarray(at, at + chunkBytes);
    },
  };
}
