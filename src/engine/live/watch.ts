import { setTimeout as sleep } from 'node:timers/promises';
import { LiveBoard, type LiveReading } from '../../analysis/counters/live/board';
import { liveDetail, liveReport, liveTable } from '../../analysis/counters/live/liveView';
import { type Reply, replyLine } from '../../formats/counters/live/reply';
import { Steps } from '../../formats/counters/live/steps';
import type { Detail, Problem, Query, Report, Row } from '../../protocol';
import { addressLabel } from './address';
import { requestSample } from './request';

const NOT_A_NUMBER = 'not-a-number';

/** Polls one address, one request at a time, and answers questions about what it has seen lately. */
export class Watch {
  readonly board = new LiveBoard();
  /** Shown with every report. */
  readonly problems: Problem[] = [];
  private readonly steps = new Steps();
  private readonly startMs = performance.now();

  constructor(
    private readonly address: URL,
    private readonly intervalMs: number,
    /** Gets each poll as a line of the recording, with its end. */
    private readonly onPoll: (line: string) => void,
  ) {}

  /** Polls at once and then on the beat, until `stop` or `count` polls. A slow reply skips the beats that it spans. */
  async run(stop: AbortSignal, count = Infinity): Promise<void> {
    for (let dueMs = performance.now(); !stop.aborted;) {
      const reply = await requestSample(this.address, stop);
      if (stop.aborted) return;
      this.take(reply);
      if (--count <= 0) return;
      dueMs += this.intervalMs * Math.max(1, Math.ceil((performance.now() - dueMs) / this.intervalMs));
      await sleep(Math.max(0, dueMs - performance.now()), undefined, { signal: stop }).catch(() => undefined);
    }
  }

  report(query: Query, rowCount?: number): Report {
    const source = { label: addressLabel(this.address), intervalNs: this.intervalMs * 1e6, problems: this.problems };
    return liveReport(this.board, source, query, rowCount);
  }

  rows(query: Query, start: number, end: number): Row[] {
    return liveTable(this.board, query).rows(start, end);
  }

  detail(query: Query): Detail | undefined {
    return liveDetail(this.board, query);
  }

  private take(reply: Reply): void {
    const at = Math.round((performance.now() - this.startMs) * 1e6);
    if ('failure' in reply) this.board.addFailure(at, reply.failure);
    else {
      // Our own clock stands in for a server that sends none, so that there are rates.
      reply.time ??= process.hrtime.bigint();
      const readings: LiveReading[] = [];
      this.steps.advance(reply, (name, reading) => readings.push({ name, ...reading }));
      this.board.add(at, readings);
      if (this.steps.restarted) this.board.restarts++;
      if (reply.others.length > 0 && !this.problems.some(({ code }) => code === NOT_A_NUMBER)) {
        const message = `Values that are not numbers are left out, such as that of ${reply.others[0]}.`;
        this.problems.push({ code: NOT_A_NUMBER, severity: 'info', message, count: 1, lines: [] });
      }
    }
    this.onPoll(`${replyLine(reply)}\n`);
  }
}
