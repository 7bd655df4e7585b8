// One answer of a statsrv-style /sample address, which is also one line of a recording.

/** A whole number past 2^53 is a bigint, so that differences stay exact. */
export type Exact = number | bigint;

export interface Sample {
  /** The server's monotonic clock in ns, if it sent one. */
  time?: Exact;
  values: Map<string, Exact>;
  /** The names whose value is not a number. */
  others: string[];
}

/** `failure` is a few words without a full stop. */
export type Reply = Sample | { failure: string };

/** Marks a long whole number that was turned into a string to keep its digits. */
const WHOLE = '\u0001';
const STRING_OR_LONG_WHOLE = /"(?:[^"\\]|\\.)*"?|(?<![\d.eE+-])(-?\d{16,40})(?![\d.eE])/g;

export function parseReply(text: string): Reply {
  let reply: unknown;
  try {
    const marked = /\d{16}/.test(text)
      ? text.replace(STRING_OR_LONG_WHOLE, (match, whole?: string) => (whole ? `"\\u0001${whole}"` : match))
      : text;
    reply = JSON.parse(marked);
  } catch {
    return { failure: 'the reply is not valid JSON' };
  }
  if (!isObject(reply)) return { failure: 'the reply is not a JSON object' };
  if (reply.status !== undefined && !(typeof reply.status === 'string' && reply.status.toLowerCase() === 'ok')) {
    return { failure: typeof reply.error === 'string' ? reply.error.slice(0, 200) : 'the server reported a failure' };
  }
  if (!isObject(reply.sample)) return { failure: 'the reply has no "sample" object of counters' };
  const sample: Sample = { time: exactOf(reply.sample_time), values: new Map(), others: [] };
  for (const name of Object.keys(reply.sample)) {
    const value = exactOf(reply.sample[name]);
    if (value === undefined) sample.others.push(name);
    else sample.values.set(name, value);
  }
  return sample;
}

/** The line that `parseReply` reads back as `reply`, without its end. */
export function replyLine(reply: Reply): string {
  if ('failure' in reply) return JSON.stringify({ status: 'failed', error: reply.failure });
  const members = [...reply.values].map(([name, value]) => `${JSON.stringify(name)}:${value}`);
  const time = reply.time === undefined ? '' : `"sample_time":${reply.time},`;
  return `{"status":"ok",${time}"sample":{${members.join(',')}}}`;
}

export function difference(a: Exact, b: Exact): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  const isWhole = (value: Exact): boolean => typeof value === 'bigint' || Number.isInteger(value);
  return isWhole(a) && isWhole(b) ? Number(BigInt(a) - BigInt(b)) : Number(a) - Number(b);
}

function exactOf(value: unknown): Exact | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  if (typeof value !== 'string') return undefined;
  const digits = value.startsWith(WHOLE) ? value.slice(1) : value;
  return /^-?\d{1,40}$/.test(digits) ? BigInt(digits) : undefined;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
