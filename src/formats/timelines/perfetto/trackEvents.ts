// What each TrackEvent means.
import { CallBuilder, startTogether } from '../../shared/calls/callBuilder';
import { EventLog } from '../../shared/calls/eventLog';
import type { ReadOptions } from '../../shared/format';
import type { RunBuilder } from '../../shared/runBuilder';
import type { Clocks } from './clocks';
import { Counters, isListed } from './counters';
import type { Sequence } from './sequence';
import { SliceSubjects } from './sliceSubjects';
import { Event, Legacy } from './tags';
import type { Track, Tracks } from './tracks';
import type { Wire } from './wire';

const enum Type {
  None,
  Begin,
  End,
  Instant,
  Counter,
}

/** Older traces use the phases of Chrome's JSON. */
const TYPE_OF_PHASE: Record<string, Type | undefined> = {
  B: Type.Begin,
  X: Type.Begin,
  b: Type.Begin,
  S: Type.Begin,
  E: Type.End,
  e: Type.End,
  F: Type.End,
};

interface LegacyEvent {
  phase: string;
  nameId?: number;
  duration?: number;
  /** Of an asynchronous operation. */
  id?: bigint;
  /** The id holds only within the process. */
  isLocal?: boolean;
}

export class TrackEvents {
  private readonly calls: CallBuilder;
  private readonly log: EventLog;
  private readonly counters: Counters;
  private readonly subjects: SliceSubjects;
  private earliest = Infinity;
  private momentCount = 0;

  constructor(
    private readonly out: RunBuilder,
    private readonly tracks: Tracks,
    private readonly clocks: Clocks,
    { filter, argument }: ReadOptions,
    expectedEvents: number,
  ) {
    this.calls = new CallBuilder(out, { filter, expectedCalls: Math.ceil(expectedEvents / 2) });
    this.log = new EventLog(out.memoryBudget, expectedEvents);
    this.counters = new Counters(out, tracks);
    this.subjects = new SliceSubjects(out, argument);
  }

  /** Reads the current field. `time` is that of its packet, or NaN. */
  read(wire: Wire, sequence: Sequence, time: number): void {
    const { state } = sequence;
    const { tracks, subjects } = this;
    let type: number = Type.None;
    let track = state.track ?? sequence.thread;
    let name = '';
    let category = '';
    let value = 0;
    let legacy: LegacyEvent | undefined;
    let hasExtras = false;
    const { start } = wire;
    const end = wire.enter();
    while (wire.next(end)) {
      const { tag } = wire;
      if (tag === Event.Type) type = wire.low;
      else if (tag === Event.NameId) name = state.eventNames.get(wire.unsigned) ?? '';
      else if (tag === Event.CategoryId) category = joined(category, state.categories.get(wire.unsigned));
      else if (tag === Event.ExtraValue) hasExtras ||= state.extraTracks.some(isListed);
      else if (tag === Event.Track) track = tracks.at(wire);
      else if (tag === Event.Name) name = subjects.text(wire);
      else if (tag === Event.Category) category = joined(category, subjects.text(wire));
      else if (tag === Event.Value) value = wire.signed;
      else if (tag === Event.DoubleValue) value = wire.double;
      else if (tag === Event.Legacy) legacy = readLegacy(wire);
      else if (tag === Event.Microseconds) time = this.clocks.timeOfMicroseconds(wire.signed, sequence.clocks);
      else if (tag === Event.DeltaMicroseconds) {
        time = this.clocks.timeOfMicroseconds((state.microseconds += wire.signed), sequence.clocks);
      } else hasExtras ||= EXTRA_TAGS.includes(tag);
    }
    if (wire.failed) return;
    if (time !== time)
      return this.out.problem('no-time', 'loss', '{n} {event has|events have} no time and {is|are} left out.');
    if (hasExtras) this.counters.readExtras(wire, start, end, time, state);

    track ??= tracks.implied('global');
    if (legacy && type === Type.None) {
      type = TYPE_OF_PHASE[legacy.phase] ?? Type.Instant;
      if (legacy.nameId !== undefined) name ||= state.eventNames.get(legacy.nameId) ?? '';
      if (/[bSeF]/.test(legacy.phase)) {
        track = tracks.implied(`${category} ${legacy.id} ${legacy.isLocal ? track.pid : ''}`, { parent: track });
      }
    }
    if (type === Type.End) this.log.end(track.pairing, time);
    else if (type === Type.Counter) this.counters.add(track, value, time, state);
    else if (type !== Type.Begin) this.momentCount++;
    else this.begin(track, subjects.subject(name, category, wire, start, end, state), time, legacy);
  }

  finish(): void {
    const { calls, out } = this;
    // Every lane needs its stack, though one does for pairing all tracks in turn.
    out.lanes.forEach((_, lane) => calls.stack(lane));
    if (this.earliest < Infinity) calls.startAt(this.earliest);
    this.log.replay(calls, () => calls.stack(0));
    this.tracks.nameLanes();
    startTogether([calls], this.counters.tables);
    if (this.momentCount > 0) {
      const message = '{n} {event has|events have} no duration (instants, marks) and {is|are} not listed.';
      out.problem('no-duration', 'info', message, undefined, this.momentCount);
    }
  }

  private begin(track: Track, subject: number, time: number, legacy?: LegacyEvent): void {
    const lane = this.tracks.laneOf(track);
    if (time < this.earliest) this.earliest = time;
    if (legacy?.phase !== 'X') this.log.begin(track.pairing, lane, subject, time);
    else if (legacy.duration === undefined || legacy.duration < 0) this.calls.stack(lane).unfinished++;
    else this.calls.stack(lane).complete(subject, time, legacy.duration);
  }
}

const EXTRA_TAGS = [Event.ExtraValues, Event.ExtraTrack, Event.ExtraTracks, Event.ExtraDoubleValue];

function joined(categories: string, category = ''): string {
  return categories ? `${categories},${category}` : category;
}

function readLegacy(wire: Wire): LegacyEvent {
  const event: LegacyEvent = { phase: '' };
  for (const end = wire.enter(); wire.next(end);) {
    const { tag } = wire;
    if (tag === Legacy.Phase) event.phase = String.fromCharCode(wire.low);
    else if (tag === Legacy.NameId) event.nameId = wire.unsigned;
    else if (tag === Legacy.DurationMicroseconds) event.duration = wire.signed * 1000;
    else if (tag === Legacy.UnscopedId || tag === Legacy.GlobalId) event.id = wire.exact;
    else if (tag === Legacy.LocalId) Object.assign(event, { id: wire.exact, isLocal: true });
  }
  return event;
}
