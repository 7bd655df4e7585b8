// One answer of a statsrv-style /sample address, which is also one line of a recording.

/** A whole number past 2^53 is a bigint, so that differences stay exact. */
export type Exact = number | bigint;

export interface Sample {
  /** The server's monotonic clock in ns, if it sent one. */
  time?: Exact;
  names: string[];
  values: Exact[];
  /** The names whose value is not a number. */
  others: string[];
}

/** `failure` is a few words without a full stop. */
export type Reply = Sample | { failure: string };

const STRING_OR_LONG_WHOLE = /"(?:[^"\\]|\\.)*"?|(?<![\d.eE+-])(-?\d{16,40})(?![\d.eE])/g;

export function parseReply(text: string): Reply {
  const reply = readReply(text);
  const isRounded = (value?: Exact): boolean => typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if ('failure' in reply || !(isRounded(reply.time) || reply.values.some(isRounded))) return reply;
  return readReply(text.replace(STRING_OR_LONG_WHOLE, (match, whole?: string) => (whole ? `"${whole}"` : match)));
}

function readReply(text: string): Reply {
  let reply: unknown;
  try {
    reply = JSON.parse(text);
  } catch {
    return { failure: 'the reply is not valid JSON' };
  }
  if (!isObject(reply)) return { failure: 'the reply is not a JSON object' };
  const { status = 'ok', error, sample: counters, sample_time: time } = reply;
  if (typeof status !== 'string' || status.toLowerCase() !== 'ok') {
    return { failure: typeof error === 'string' ? error.slice(0, 200) : 'the server reported a failure' };
  }
  if (!isObject(counters)) return { failure: 'the reply has no "sample" object of counters' };
  const sample: Sample = { time: exactOf(time), names: [], values: [], others: [] };
  for (const name of Object.keys(counters)) {
    const value = exactOf(counters[name]);
    if (value === undefined) sample.others.push(name);
    else {
      sample.names.push(name);
      sample.values.push(value);
    }
  }
  return sample;
}

/** The line that `parseReply` reads back as `reply`, without its end. */
export function replyLine(reply: Reply): string {
  if ('failure' in reply) return JSON.stringify({ status: 'failed', error: reply.failure });
  const members = reply.names.map((name, i) => `${JSON.stringify(name)}:${reply.values[i]}`);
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
  return typeof value === 'string' && /^-?\d{1,40}$/.test(value) ? BigInt(value) : undefined;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
