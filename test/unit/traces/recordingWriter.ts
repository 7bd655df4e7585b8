// Writes a uftrace.data folder in memory, for what a real recording cannot be made to show on demand.
import { type LoadOptions, readFolder } from '../../../src/formats';
import { memorySource } from '../../../src/formats/shared/source';

const BASE = 0x55d000000000n;
/** 200 days of uptime, which is more ns than a double can count. */
export const BOOT_SECONDS = 17_280_000n;
const TYPES = { entry: 0n, exit: 1n, lost: 2n };

/** `time` is in ns after the program's start. For `lost`, `name` is the count. */
export type TraceRecord = [type: keyof typeof TYPES, time: number, depth: number, name: string, payload?: number[]];

export interface RecordingSpec {
  threads: Record<number, TraceRecord[]>;
  bigEndian?: boolean;
  features?: number;
  info?: string[];
  /** A thread leaves its CPU, and comes back. */
  pauses?: [thread: number, from: number, to: number][];
  edit?: (files: Record<string, Buffer | string>) => void;
}

export async function loadRecording(spec: RecordingSpec, options: LoadOptions = {}, chunkBytes?: number) {
  const { threads, bigEndian, features = 0, info = [], pauses = [] } = spec;
  const integer = (size: number, value: number | bigint) => {
    const bytes = Buffer.alloc(8);
    bytes.writeBigUInt64LE(BigInt(value));
    return bigEndian ? bytes.subarray(0, size).reverse() : bytes.subarray(0, size);
  };
  const clock = (time: number) => integer(8, BOOT_SECONDS * 1_000_000_000n + BigInt(time));
  const names = [...new Set(Object.values(threads).flatMap((records) => records.map((record) => record[3])))];
  const offsetOf = (name: string) => 0x1000 + 0x100 * names.indexOf(name);
  const encode = ([type, time, depth, name, payload]: TraceRecord) => {
    const address = type === 'lost' ? BigInt(name) : BASE + BigInt(offsetOf(name) + 8);
    const word = TYPES[type] + (payload ? 4n : 0n) + (5n << 3n) + (BigInt(depth) << 6n) + (address << 16n);
    const padded = Buffer.alloc(Math.ceil((payload?.length ?? 0) / 8) * 8);
    padded.set(payload ?? []);
    return Buffer.concat([type === 'lost' ? Buffer.alloc(8) : clock(time), integer(8, word), padded]);
  };
  const contextSwitch = (thread: number, time: number, flags: number) =>
    Buffer.concat([integer(4, 14), integer(2, flags), integer(2, 24), integer(4, 1), integer(4, thread), clock(time)]);

  const start = `timestamp=${BOOT_SECONDS}.000000000`;
  const files: Record<string, Buffer | string> = {
    info: Buffer.concat([
      Buffer.from('Ftrace!\0'),
      integer(4, 4),
      integer(2, 40),
      Buffer.from([bigEndian ? 2 : 1, 2]),
      integer(8, 0x22 | features),
      Buffer.alloc(16),
      Buffer.from(['elapsed_time:10.0 sec', ...info, ''].join('\n')),
    ]),
    'task.txt':
      `SESS ${start} pid=1 sid=00ab exename="/bin/app"\n` +
      Object.keys(threads)
        .map((id) => `TASK ${start} tid=${id} pid=1\n`)
        .join(''),
    'sid-00ab.map': `${BASE.toString(16)}-${(BASE + 0x1000000n).toString(16)} r-xp 00000000 00:00 0    /bin/app\n`,
    'app.sym': names.map((name) => `${offsetOf(name).toString(16).padStart(16, '0')} 00000100 T ${name}\n`).join(''),
    'perf-cpu0.dat': Buffer.concat(pauses.map(([thread, from]) => contextSwitch(thread, from, 0x2000))),
    'perf-cpu1.dat': Buffer.concat(pauses.map(([thread, , to]) => contextSwitch(thread, to, 0))),
  };
  for (const [id, records] of Object.entries(threads)) files[`${id}.dat`] = Buffer.concat(records.map(encode));
  spec.edit?.(files);
  const sources = Object.entries(files).map(([name, bytes]) => memorySource(name, [Buffer.from(bytes)], chunkBytes));
  const [run] = await readFolder(
    { name: 'uftrace.data', list: async () => ({ files: sources, folders: [] }) },
    options,
  );
  return run;
}

/** The two records of a call with no callees. */
export const call = (name: string, depth: number, from: number, to: number, args?: number[], returned?: number[]) =>
  [
    ['entry', from, depth, name, args],
    ['exit', to, depth, name, returned],
  ] as TraceRecord[];
