import type { ReadOptions } from '../../shared/format';
import type { RunBuilder } from '../../shared/runBuilder';
import { Clocks } from './clocks';
import { Sequence, SequenceState } from './sequence';
import { Packet } from './tags';
import { TrackEvents } from './trackEvents';
import { readThread, Tracks } from './tracks';
import type { Wire } from './wire';

const enum Flag {
  StateCleared = 1,
  NeedsState = 2,
}

const FEWEST_BYTES_PER_EVENT = 12;

/** Measurements that are not read, by their field in a packet. */
const OTHER_DATA = new Map([
  [1, 'kernel and atrace events (ftrace)'],
  [7, 'system counters'],
  [9, 'process memory counters'],
  [37, 'heap profiles'],
  [38, 'battery counters'],
  [39, 'Android logs'],
  [40, 'power counters'],
  [52, 'GPU counters'],
  [53, 'GPU render stages'],
  [54, 'CPU samples'],
  [56, 'heap dumps'],
  [66, 'CPU samples'],
  [73, 'memory snapshots'],
  [76, 'frame timelines'],
  [95, 'Windows events (ETW)'],
  [117, 'scheduler events'],
  [135, 'CPU samples'],
]);

export interface CompressedPackets {
  bytes: Buffer;
  codec: 'zlib' | 'zstd';
}

/** Applies each TracePacket to the state of its sequence. */
export class Packets {
  private readonly sequences = new Map<number, Sequence>();
  private readonly clocks = new Clocks();
  private readonly tracks: Tracks;
  private readonly events: TrackEvents;
  private readonly otherData = new Set<string>();

  constructor(
    private readonly out: RunBuilder,
    options: ReadOptions,
    fileBytes: number,
  ) {
    this.tracks = new Tracks(out);
    this.events = new TrackEvents(
      out,
      this.tracks,
      this.clocks,
      options,
      Math.ceil(fileBytes / FEWEST_BYTES_PER_EVENT),
    );
  }

  /** Reads the current field. Returns the packets that it holds compressed, if any. */
  read(wire: Wire): CompressedPackets | undefined {
    // The fields come in any order, and apply in a fixed one. So first note where they are.
    let id = 0;
    let flags = 0;
    let clock = -1;
    let high = -1;
    let low = 0;
    let wasDropped = false;
    let defaults = -1;
    let interned = -1;
    let data = -1;
    const end = wire.enter();
    for (let field = wire.at; wire.next(end); field = wire.at) {
      const { tag } = wire;
      if (tag === Packet.Timestamp) ({ high, low } = wire);
      else if (tag === Packet.Sequence) id = wire.low;
      else if (tag === Packet.Flags) flags |= wire.low;
      else if (tag === Packet.TrackEvent || tag === Packet.TrackDescriptor) data = field;
      else if (tag === Packet.InternedData) interned = interned < 0 ? field : interned;
      else if (tag === Packet.Clock) clock = wire.low;
      else if (tag === Packet.ClockSnapshot || tag === Packet.ThreadDescriptor) data = field;
      else if (tag === Packet.Defaults) defaults = field;
      else if (tag === Packet.StateCleared) flags |= wire.low & Flag.StateCleared;
      else if (tag === Packet.PreviousDropped) wasDropped = wire.low !== 0;
      else if (tag === Packet.ZlibPackets || tag === Packet.ZstdPackets) {
        const bytes = wire.bytes.subarray(wire.start, wire.at);
        wire.at = end;
        return { bytes, codec: tag === Packet.ZlibPackets ? 'zlib' : 'zstd' };
      } else if (OTHER_DATA.has(tag >> 3)) this.otherData.add(OTHER_DATA.get(tag >> 3) ?? '');
    }
    if (wire.failed) return undefined;

    const sequence = this.sequenceWith(id, flags, wasDropped);
    const { state } = sequence;
    if (defaults >= 0 && moveTo(wire, defaults, end)) state.readDefaults(wire, this.tracks);
    if (interned >= 0) {
      for (wire.at = interned; wire.next(end);) if (wire.tag === Packet.InternedData) state.readInterned(wire);
    }
    const tag = data >= 0 && moveTo(wire, data, end) ? wire.tag : 0;
    if (tag === Packet.ClockSnapshot) this.clocks.readSnapshot(wire, sequence.clocks);
    else {
      // An incremental clock advances with every packet, whatever it holds.
      const time = high < 0 ? NaN : this.clocks.time(clock < 0 ? state.clock : clock, high, low, sequence.clocks);
      if (tag === Packet.TrackEvent) this.readEvent(wire, sequence, flags, time);
      else if (tag === Packet.TrackDescriptor) this.tracks.readDescriptor(wire);
      else if (tag === Packet.ThreadDescriptor) this.readThread(wire, sequence);
    }
    wire.at = end;
    return undefined;
  }

  finish(): void {
    this.events.finish();
    if (this.otherData.size === 0) return;
    const message =
      `The trace holds ${[...this.otherData].join(', ')}, which Tracestat does not read: ` +
      'it reads the slices and counters of the track_event data source.';
    this.out.problem('other-data', 'loss', message);
  }

  private sequenceWith(id: number, flags: number, wasDropped: boolean): Sequence {
    let sequence = this.sequences.get(id);
    if (!sequence) this.sequences.set(id, (sequence = new Sequence()));
    // The first packet of every sequence claims a loss.
    if (wasDropped && sequence.hasEvents) {
      const track = sequence.state.track ?? sequence.thread;
      if (track) this.tracks.interrupt(track);
      sequence.isIntact = false;
      const message = 'The tracer dropped packets in {n} {place|places}, so slices are missing. Use a larger buffer.';
      this.out.problem('records-lost', 'loss', message);
    }
    if (flags & Flag.StateCleared) {
      sequence.state = new SequenceState();
      sequence.isIntact = true;
    }
    return sequence;
  }

  private readEvent(wire: Wire, sequence: Sequence, flags: number, time: number): void {
    sequence.hasEvents = true;
    if (sequence.isIntact || !(flags & Flag.NeedsState)) return this.events.read(wire, sequence, time);
    const message = '{n} {event depends|events depend} on packets that are not in the trace, and {is|are} left out.';
    this.out.problem('state-lost', 'loss', message);
  }

  private readThread(wire: Wire, sequence: Sequence): void {
    const { details, microseconds } = readThread(wire);
    sequence.thread = Object.assign(this.tracks.implied(`thread ${details.pid} ${details.tid}`), details);
    sequence.state.microseconds = microseconds;
  }
}

function moveTo(wire: Wire, field: number, end: number): boolean {
  wire.at = field;
  return wire.next(end);
}
