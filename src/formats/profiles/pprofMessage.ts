// The parts of profile.proto that matter here. Strings are indexes into `strings`.
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';

/** Ids are 64 bits wide, and some producers use hashes or addresses, which a double cannot hold. */
type Id = number | string;

export interface Profile {
  types: { name: number; unit: number }[];
  defaultType: number;
  /** Still encoded, since the tables that they refer to may come later. */
  samples: Uint8Array[];
  /** The functions at a location are innermost first, where some were inlined. */
  locations: Map<Id, { functions: Id[]; mapping: Id }>;
  functions: Map<Id, { name: number; file: number; line: number }>;
  /** The file of each mapping. */
  mappings: Map<Id, number>;
  strings: string[];
  damaged: boolean;
}

export function decodeProfile(bytes: Uint8Array): Profile {
  const profile: Profile = {
    types: [],
    defaultType: 0,
    samples: [],
    locations: new Map(),
    functions: new Map(),
    mappings: new Map(),
    strings: [],
    damaged: false,
  };
  const reader = new BinaryReader(bytes);
  const decoder = new TextDecoder();
  try {
    while (reader.pos < reader.len) {
      const [field, type] = reader.tag();
      if (field === 14 && type === WireType.Varint) profile.defaultType = reader.uint32();
      else if (field > 6 || type !== WireType.LengthDelimited) reader.skip(type);
      else if (field === 2) profile.samples.push(reader.bytes());
      else if (field === 6) profile.strings.push(decoder.decode(reader.bytes()));
      else addEntry(profile, field, reader.bytes());
    }
  } catch {
    profile.damaged = true;
  }
  return profile;
}

/** The locations of a sample, leaf first, and its value for each type. Undefined when it is damaged. */
export function decodeSample(bytes: Uint8Array): { locations: Id[]; values: Id[] } | undefined {
  const locations: Id[] = [];
  const values: Id[] = [];
  const reader = new BinaryReader(bytes);
  try {
    while (reader.pos < reader.len) {
      const [field, type] = reader.tag();
      const list = field === 1 ? locations : values;
      if (field > 2) reader.skip(type);
      else if (type === WireType.Varint) list.push(integer(reader));
      else for (const end = reader.uint32() + reader.pos; reader.pos < end;) list.push(integer(reader));
    }
  } catch {
    return undefined;
  }
  return { locations, values };
}

function addEntry(profile: Profile, field: number, bytes: Uint8Array): void {
  const lines: Id[][] = [];
  const fields = integerFields(bytes, (inner, message) => {
    if (field === 4 && inner === 4) lines.push(integerFields(message));
  });
  const number = (index: number): number => Number(fields[index] ?? 0);
  if (field === 1) profile.types.push({ name: number(1), unit: number(2) });
  if (field === 3) profile.mappings.set(fields[1], number(5));
  if (field === 4) profile.locations.set(fields[1], { functions: lines.map((line) => line[1]), mapping: fields[2] });
  if (field === 5) profile.functions.set(fields[1], { name: number(2) || number(3), file: number(4), line: number(5) });
}

/** A message's integers, by field number. */
function integerFields(bytes: Uint8Array, onMessage?: (field: number, message: Uint8Array) => void): Id[] {
  const fields: Id[] = [];
  for (const reader = new BinaryReader(bytes); reader.pos < reader.len;) {
    const [field, type] = reader.tag();
    if (type === WireType.Varint) fields[field] = integer(reader);
    else if (type === WireType.LengthDelimited && onMessage) onMessage(field, reader.bytes());
    else reader.skip(type);
  }
  return fields;
}

/** Up to four bytes hold 28 bits, which need no BigInt. */
function integer(reader: BinaryReader): Id {
  const start = reader.pos;
  const small = reader.uint32();
  if (reader.pos - start <= 4) return small;
  reader.pos = start;
  const wide = reader.int64();
  return Number.isSafeInteger(Number(wide)) ? Number(wide) : String(wide);
}
