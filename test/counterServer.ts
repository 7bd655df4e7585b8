// A statsrv-style server on this machine, for the tests of live counters.
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export type Answer = (response: ServerResponse, poll: number, path: string) => void;

/** By its own clock each poll is 2 s after the last: `requests` grows by 100, and `queue` swings between 3 and 7. */
export const steadily: Answer = (response, poll) =>
  response.end(
    JSON.stringify({
      status: 'ok',
      sample_time: poll * 2e9,
      sample: { requests: poll * 100, queue: poll % 2 ? 3 : 7 },
    }),
  );

export async function startCounterServer(answer: Answer = steadily) {
  const server = createServer((request, response) => state.answer(response, ++state.polls, request.url!));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const state = {
    answer,
    polls: 0,
    host,
    url: new URL(`http://${host}/sample`),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return state;
}
