// The arguments or return value that follow a record. Their length is not stored, but follows from their specs.

/** One recorded value. */
export interface Field {
  /** `arg1`, `fparg2` or `retval`. */
  name: string;
  /** Where it was read from. A later spec for the same place replaces an earlier one. */
  place: string;
  /** uftrace's format letter. */
  format: string;
  /** In bytes; a string has its own length. */
  size: number;
}

const SPEC = /^(arg\d+|fparg\d+|retval)(?:\/([a-zA-Z]?)(\d*)(?::[^%]*)?)?(?:%(.*))?$/;

/** The field of a spec such as `arg2/i32%RSI`; undefined for other text. */
export function parseField(spec: string, wordBytes: number): Field | undefined {
  const [, name, letter, digits, source] = SPEC.exec(spec) ?? [];
  if (!name) return undefined;
  const format = letter || (name.startsWith('fp') ? 'f' : 'd');
  const place = source?.toLowerCase() ?? (format === 'f' ? name.replace(/^(fp)?/, 'fp') : name);
  if (format === 't') return { name, place, format, size: Number(digits) };
  const usualSize = format === 'c' ? 1 : format === 'f' ? 8 : wordBytes;
  return { name, place, format, size: digits ? Number(digits) >> 3 : usualSize };
}

const isString = ({ format }: Field): boolean => format === 's' || format === 'S';

/** The index after the first `count` fields, each padded to 4 bytes. Past `end` when the data runs out. */
export function skipFields(
  fields: readonly Field[],
  count: number,
  { view, end }: { view: DataView; end: number },
  at: number,
  littleEndian: boolean,
): number {
  for (let i = 0; i < count && at <= end; i++) {
    const size = isString(fields[i]) ? 2 + view.getUint16(at, littleEndian) : fields[i].size;
    at += Math.ceil(size / 4) * 4;
  }
  return at;
}

/** The value at `at` as text; undefined for a struct or a long double. */
export function fieldText(field: Field, bytes: Buffer, at: number, littleEndian: boolean): string | undefined {
  const { format, size } = field;
  const view = new DataView(bytes.buffer, bytes.byteOffset + at);
  if (isString(field)) {
    const text = bytes.subarray(at + 2, at + 2 + view.getUint16(0, littleEndian));
    return text.length === 4 && text.every((byte) => byte === 0xff) ? 'NULL' : `"${text}"`;
  }
  if (format === 't' || size > 8 || size === 0) return undefined;
  if (format === 'c') return String.fromCharCode(bytes[at]);
  if (format === 'f') {
    return String(
      size === 4 ? Number(view.getFloat32(0, littleEndian).toPrecision(7)) : view.getFloat64(0, littleEndian),
    );
  }
  let value = 0n;
  for (let i = 0; i < size; i++) value = (value << 8n) | BigInt(bytes[at + (littleEndian ? size - 1 - i : i)]);
  if (format === 'x' || format === 'p') return `0x${value.toString(16)}`;
  if (format === 'o') return `0${value.toString(8)}`;
  if (format === 'u') return String(value);
  // With no stated type, a small negative int arrives without its sign in the upper half of the register.
  const isNegativeInt = format !== 'i' && value >> 16n === 0xffffn;
  return String(BigInt.asIntN(isNegativeInt ? 32 : 8 * size, value));
}
