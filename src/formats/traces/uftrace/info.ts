import { UserError } from '../../../protocol';
import { Input } from '../../shared/input';
import type { Source } from '../../shared/source';

export const INFO_MAGIC = 'Ftrace!\0';
const HEADER_BYTES = 40;
const VERSIONS = [3, 4];

/** Bits of the header's feature mask. */
export const enum Feature {
  Kernel = 0x4,
  RelativeSymbols = 0x20,
  EstimatedReturns = 0x800,
}

/** How a recording was made. */
export interface Info {
  littleEndian: boolean;
  /** The size of a pointer or a long. */
  wordBytes: 4 | 8;
  features: number;
  /** The `key:value` lines. */
  fields: Map<string, string>;
}

export async function readInfo(file: Source | undefined): Promise<Info> {
  if (!file) {
    throw new UserError('This uftrace recording has no "info" file, which uftrace writes last. Record it again.');
  }
  const bytes = Buffer.from(await (await Input.open(file)).allBytes());
  if (bytes.length < HEADER_BYTES || bytes.toString('latin1', 0, INFO_MAGIC.length) !== INFO_MAGIC) {
    throw new UserError('The "info" file of this uftrace recording is damaged: it lacks its header.');
  }
  const littleEndian = bytes[14] !== 2;
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const version = header.getUint32(8, littleEndian);
  if (!VERSIONS.includes(version)) {
    throw new UserError(
      `This uftrace recording has file version ${version}; Tracestat reads versions ${VERSIONS.join(' and ')}. ` +
        'Convert it with `uftrace dump --chrome > trace.json` and open that.',
    );
  }
  const fields = new Map<string, string>();
  for (const line of bytes.toString('utf8', HEADER_BYTES).split('\n')) {
    // `key:lines=N` only announces a group.
    const [, key, value] = /^([\w-]+):(?!lines=)(.*)/.exec(line) ?? [];
    if (key) fields.set(key, value);
  }
  const features = Number(header.getBigUint64(16, littleEndian) & 0xffffn);
  return { littleEndian, wordBytes: bytes[15] === 1 ? 4 : 8, features, fields };
}
