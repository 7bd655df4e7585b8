import { Interner } from '../../shared/interner';
import type { RunBuilder } from '../../shared/runBuilder';
import { CounterField, ProcessField, ThreadField, TrackField } from './tags';
import type { Wire } from './wire';

const UNITS = ['', 'ns', '', 'bytes'];
/** Parents may form a circle. */
const MOST_ANCESTORS = 16;

export interface Counter {
  /** A thread's CPU time or instruction count, which comes with nearly every event. */
  isBuiltIn: boolean;
  unit: string;
  multiplier: number;
  isIncremental: boolean;
}

export interface Track {
  /** Begins and ends pair among the events that share this number. */
  pairing: number;
  name?: string;
  parent?: Track;
  processName?: string;
  pid?: number;
  tid?: number;
  counter?: Counter;
  lane?: number;
}

/** The tracks of a trace, which all sequences share. */
export class Tracks {
  private readonly uuids = new Interner(Infinity);
  private readonly byUuid: Track[] = [];
  private readonly byKey = new Map<string, Track>();
  private readonly inUse: Track[] = [];
  private pairings = 0;

  constructor(private readonly out: RunBuilder) {}

  /** The track whose uuid is the current field. Its bytes are the key, since a double cannot hold it. */
  at(wire: Wire): Track {
    return (this.byUuid[this.uuids.id(wire.view, wire.start, wire.at)] ??= { pairing: this.pairings++ });
  }

  /** A track that has no uuid, as in older traces. */
  implied(key: string, details: Partial<Track> = {}): Track {
    let track = this.byKey.get(key);
    if (!track) this.byKey.set(key, (track = { ...details, pairing: this.pairings++ }));
    return track;
  }

  /** After lost packets, no end may close a slice from before them. */
  interrupt(track: Track): void {
    track.pairing = this.pairings++;
  }

  /** Reads the current field, a TrackDescriptor. */
  readDescriptor(wire: Wire): void {
    const details: Partial<Track> = {};
    let track: Track | undefined;
    for (const end = wire.enter(); wire.next(end);) {
      const { tag } = wire;
      if (tag === TrackField.Uuid) track = this.at(wire);
      else if (tag === TrackField.Parent) details.parent = this.at(wire);
      else if (tag === TrackField.Thread) Object.assign(details, readThread(wire).details);
      else if (tag === TrackField.Process) Object.assign(details, readProcess(wire));
      else if (tag === TrackField.Counter) details.counter = readCounter(wire);
      else if (tag === TrackField.Name || tag === TrackField.StaticName || tag === TrackField.AtraceName) {
        details.name = wire.text;
      }
    }
    if (track) Object.assign(track, details);
  }

  /** Chromium gives each asynchronous operation a track, so tracks of one name and parent share a lane. */
  laneOf(track: Track): number {
    if (track.lane === undefined) {
      const { pid, tid, parent, name, pairing } = track;
      const key = tid !== undefined ? `${pid} ${tid}` : parent ? `in ${parent.pairing} ${name}` : `track ${pairing}`;
      track.lane = this.out.lane({ kind: 'thread', name: '' }, key);
      this.inUse.push(track);
    }
    return track.lane;
  }

  /** Last of all, since a name may arrive after the events. */
  nameLanes(): void {
    for (const track of this.inUse) {
      const { tid, name } = track;
      const lane = this.out.lanes[this.laneOf(track)];
      lane.id = tid === undefined ? undefined : String(tid);
      if (name) lane.name = name;
      else lane.name ||= tid === undefined ? `${this.ownerOf(track) || 'global'} tracks` : `thread ${tid}`;
    }
  }

  /** The name of the nearest thread, process or group that the track belongs to; empty for none. */
  private ownerOf(track: Track): string {
    let owner: Track | undefined = track;
    for (let steps = 0; owner && steps < MOST_ANCESTORS; steps++, owner = owner.parent) {
      const { name, processName, tid, pid } = owner;
      if (processName || name) return processName || name || '';
      if (pid !== undefined) return tid === undefined ? `process ${pid}` : `thread ${tid}`;
    }
    return '';
  }
}

/** Reads the current field, a ThreadDescriptor. */
export function readThread(wire: Wire): { details: Partial<Track>; microseconds: number } {
  const details: Partial<Track> = {};
  let microseconds = 0;
  for (const end = wire.enter(); wire.next(end);) {
    if (wire.tag === ThreadField.Pid) details.pid = wire.signed;
    else if (wire.tag === ThreadField.Tid) details.tid = wire.signed;
    else if (wire.tag === ThreadField.Name && wire.text) details.name = wire.text;
    else if (wire.tag === ThreadField.ReferenceMicroseconds) microseconds = wire.signed;
  }
  return { details, microseconds };
}

function readProcess(wire: Wire): Partial<Track> {
  const details: Partial<Track> = {};
  for (const end = wire.enter(); wire.next(end);) {
    if (wire.tag === ProcessField.Pid) details.pid = wire.signed;
    else if (wire.tag === ProcessField.Name) details.processName = wire.text;
  }
  return details;
}

function readCounter(wire: Wire): Counter {
  const counter: Counter = { isBuiltIn: false, unit: '', multiplier: 1, isIncremental: false };
  for (const end = wire.enter(); wire.next(end);) {
    if (wire.tag === CounterField.BuiltIn) counter.isBuiltIn = wire.low !== 0;
    else if (wire.tag === CounterField.Unit) counter.unit ||= UNITS[wire.low] ?? '';
    else if (wire.tag === CounterField.UnitName) counter.unit ||= wire.text;
    else if (wire.tag === CounterField.Multiplier) counter.multiplier = wire.signed || 1;
    else if (wire.tag === CounterField.Incremental) counter.isIncremental = wire.low !== 0;
  }
  return counter;
}
