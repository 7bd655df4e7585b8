import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

/** Field numbers and their values. A list is a repeated field, and a fraction a double. */
export type Message = { [field: number]: Value | Value[] };
type Value = number | bigint | string | Uint8Array | Message;

export function encode(message: Message): Uint8Array {
  const writer = new BinaryWriter();
  for (const [key, values] of Object.entries(message)) {
    const field = Number(key);
    for (const value of [values].flat()) {
      if (typeof value === 'string') writer.tag(field, WireType.LengthDelimited).string(value);
      else if (typeof value === 'object') {
        writer.tag(field, WireType.LengthDelimited).bytes(value instanceof Uint8Array ? value : encode(value));
      } else if (typeof value === 'number' && !Number.isInteger(value)) writer.tag(field, WireType.Bit64).double(value);
      else writer.tag(field, WireType.Varint).uint64(BigInt.asUintN(64, BigInt(value)));
    }
  }
  return writer.finish();
}

// Perfetto's messages.
export const trace = (...packets: Message[]) => encode({ 1: packets.map((packet) => ({ 10: 1, ...packet })) });
export const thread = (uuid: number | bigint, tid: number, name: string) => ({
  60: { 1: uuid, 4: { 1: 1, 2: tid, 5: name } },
});
export const begin = (time: number | bigint, track: number | bigint, name: string, more: Message = {}) => ({
  8: time,
  11: { 9: 1, 11: track, 23: name, ...more },
});
export const end = (time: number | bigint, track: number | bigint) => ({ 8: time, 11: { 9: 2, 11: track } });
