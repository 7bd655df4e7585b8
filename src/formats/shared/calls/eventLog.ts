import { groupRows } from '../../../model';
import { checkMemory } from '../limits';
import { grown } from '../rowTable';
import type { CallBuilder } from './callBuilder';
import { ANY_LABEL, type CallStack } from './callStack';
import { sortByStart } from './rowOrder';

const END = -1;
const BYTES_PER_EVENT = 56;
const MOST_EVENTS_EXPECTED = 2 ** 27;

/** Begins and ends that may arrive in any order. They pair within a track: a small number, such as a lane. */
export class EventLog {
  private length = 0;
  private trackCount = 0;
  private track = new Uint32Array(0);
  private lane = new Uint32Array(0);
  private subject = new Int32Array(0);
  private label = new Int32Array(0);
  private time = new Float64Array(0);

  constructor(
    private readonly memoryBudget: number,
    expectedEvents = 0,
  ) {
    this.resize(Math.min(expectedEvents, MOST_EVENTS_EXPECTED));
  }

  begin(track: number, lane: number, subject: number, time: number, label = subject): void {
    const event = this.length++;
    if (event === this.track.length) {
      checkMemory(event + 1, BYTES_PER_EVENT, this.memoryBudget);
      this.resize(2 * event);
    }
    if (track >= this.trackCount) this.trackCount = track + 1;
    this.track[event] = track;
    this.lane[event] = lane;
    this.subject[event] = subject;
    this.label[event] = label;
    this.time[event] = time;
  }

  end(track: number, time: number, label = ANY_LABEL): void {
    this.begin(track, 0, END, time, label);
  }

  /**
   * Pairs each track's events in order of time, and of arrival at a tie. A track's stack is `stackOf` the track; it may
   * be the same one for all of them.
   */
  replay(calls: CallBuilder, stackOf: (track: number) => CallStack): void {
    const { lane, subject, label, time } = this;
    const { order, starts } = groupRows(this.track.subarray(0, this.length), this.trackCount);
    for (let track = 0; track < this.trackCount; track++) {
      if (starts[track] === starts[track + 1]) continue;
      const events = order.subarray(starts[track], starts[track + 1]);
      sortByStart(events, time);
      const stack = stackOf(track);
      for (let next = 0; next < events.length; next++) {
        const event = events[next];
        if (subject[event] !== END) {
          stack.lane = lane[event];
          stack.open(subject[event], time[event], label[event]);
        } else if (!stack.closeLabelled(time[event], label[event])) calls.strayEnd();
      }
      stack.abandonAll();
    }
  }

  private resize(wanted: number): void {
    const length = Math.floor(Math.max(64, Math.min(wanted, this.memoryBudget / BYTES_PER_EVENT)));
    for (const name of ['track', 'lane', 'subject', 'label', 'time'] as const) {
      Object.assign(this, { [name]: grown(this[name], length) });
    }
  }
}
