// One poll. It reaches no server but the one at the address that the user gave.
import type { IncomingMessage } from 'node:http';
import { parseReply, type Reply } from '../../formats/counters/live/reply';

export interface RequestLimits {
  /** For the whole exchange, so that a reply that trickles in ends too. */
  timeoutMs: number;
  mostBytes: number;
  mostCounters: number;
}

export const USUAL_LIMITS: RequestLimits = { timeoutMs: 5000, mostBytes: 2 * 2 ** 20, mostCounters: 10_000 };

const MOST_REDIRECTS = 3;
const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening at that address',
  ECONNRESET: 'the server closed the connection',
  ENOTFOUND: 'there is no host of that name',
  EAI_AGAIN: 'the host’s name could not be looked up',
  EHOSTUNREACH: 'the host cannot be reached',
  ENETUNREACH: 'the network cannot be reached',
};

/** Never rejects: whatever goes wrong is the reply's `failure`. */
export async function requestSample(address: URL, stop: AbortSignal, limits = USUAL_LIMITS): Promise<Reply> {
  // AbortSignal.any would leave an entry on `stop` for every poll.
  const exchange = new AbortController();
  const abort = (): void => exchange.abort();
  const timer = setTimeout(abort, limits.timeoutMs);
  stop.addEventListener('abort', abort);
  try {
    const reply = await follow(address, exchange.signal, limits.mostBytes);
    const isTooMany = 'values' in reply && reply.values.length > limits.mostCounters;
    return isTooMany ? { failure: `the reply has more than ${limits.mostCounters} counters` } : reply;
  } catch (error) {
    if (exchange.signal.aborted) return { failure: `there was no whole reply within ${limits.timeoutMs / 1000} s` };
    const { code = '', message } = error as NodeJS.ErrnoException;
    return { failure: CAUSES[code] ?? (message || code).split('\n')[0] };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', abort);
  }
}

async function follow(address: URL, signal: AbortSignal, mostBytes: number): Promise<Reply> {
  const { get } = address.protocol === 'https:' ? await import('node:https') : await import('node:http');
  let url = address;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      get(url, { signal, agent: false, headers: { accept: 'application/json' } }, resolve).on('error', reject);
    });
    const { statusCode = 0, headers } = response;
    if (statusCode === 200) return replyOf(response, mostBytes);
    response.destroy();
    if (statusCode < 300 || statusCode >= 400 || !headers.location) {
      return { failure: `the server answered with HTTP status ${statusCode}` };
    }
    url = new URL(headers.location, url);
    if (url.origin !== address.origin)
      return { failure: 'the server redirects to another host or port, which is not followed' };
  }
  return { failure: 'the server keeps redirecting' };
}

async function replyOf(response: IncomingMessage, mostBytes: number): Promise<Reply> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > mostBytes) return { failure: `the reply is over ${mostBytes / 2 ** 20} MB` };
    chunks.push(chunk);
  }
  return parseReply(new TextDecoder().decode(Buffer.concat(chunks)));
}
