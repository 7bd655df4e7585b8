import { BOOT_CLOCK, type Clock } from './clocks';
import { Defaults, Event, Interned, InternedEntry } from './tags';
import type { Track, Tracks } from './tracks';
import type { Wire } from './wire';

/** What the packets of one writer may leave out because an earlier one said it. The writer clears it now and then. */
export class SequenceState {
  clock = BOOT_CLOCK;
  track?: Track;
  /** The counters whose values come with each event: whole numbers, and doubles. */
  extraTracks: Track[] = [];
  extraDoubleTracks: Track[] = [];
  /** Where an older trace's clock stands. */
  microseconds = 0;
  /** The sums of incremental counters. */
  readonly totals = new Map<Track, number>();
  readonly categories = new Map<number, string>();
  readonly eventNames = new Map<number, string>();
  readonly annotationNames = new Map<number, string>();
  readonly annotationTexts = new Map<number, string>();

  /** Reads the current field, the TracePacketDefaults, which replace any before them. */
  readDefaults(wire: Wire, tracks: Tracks): void {
    Object.assign(this, { clock: BOOT_CLOCK, track: undefined, extraTracks: [], extraDoubleTracks: [] });
    for (const end = wire.enter(); wire.next(end);) {
      if (wire.tag === Defaults.Clock) this.clock = wire.low;
      else if (wire.tag === Defaults.TrackEvent) this.readEventDefaults(wire, tracks);
    }
  }

  /** Reads the current field, the InternedData. */
  readInterned(wire: Wire): void {
    for (const end = wire.enter(); wire.next(end);) {
      const { tag } = wire;
      if (tag === Interned.Category) readEntry(wire, this.categories);
      else if (tag === Interned.EventName) readEntry(wire, this.eventNames);
      else if (tag === Interned.AnnotationName) readEntry(wire, this.annotationNames);
      else if (tag === Interned.AnnotationText) readEntry(wire, this.annotationTexts);
    }
  }

  private readEventDefaults(wire: Wire, tracks: Tracks): void {
    for (const end = wire.enter(); wire.next(end);) {
      const { tag } = wire;
      if (tag === Event.Track) this.track = tracks.at(wire);
      else if (tag === Event.ExtraDoubleTrack) this.extraDoubleTracks.push(tracks.at(wire));
      else if (tag === Event.ExtraTrack || tag === Event.ExtraTracks) {
        wire.forEachVarint(() => this.extraTracks.push(tracks.at(wire)));
      }
    }
  }
}

/** One writer's packets. */
export class Sequence {
  state = new SequenceState();
  /** The state is whole: it was cleared, and no packet has been lost since. */
  isIntact = false;
  hasEvents = false;
  readonly clocks = new Map<number, Clock>();
  /** In older traces, the thread that writes it. */
  thread?: Track;
}

function readEntry(wire: Wire, into: Map<number, string>): void {
  let id = 0;
  let text = '';
  for (const end = wire.enter(); wire.next(end);) {
    if (wire.tag === InternedEntry.Id) id = wire.unsigned;
    else if (wire.tag === InternedEntry.Text) text = wire.text;
  }
  into.set(id, text);
}
