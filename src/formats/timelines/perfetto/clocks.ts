import { ClockField, Snapshot } from './tags';
import type { Wire } from './wire';

export const BOOT_CLOCK = 6;
const MONOTONIC_CLOCK = 3;
/** The ids in this range mean something else in each sequence. */
const isPrivate = (id: number): boolean => id >= 64 && id < 128;

/** A clock, tied to the trace's time by one reading. */
export class Clock {
  private readonly high: number;
  private readonly low: number;

  constructor(
    reading: bigint,
    private time: number,
    private readonly nanoseconds = 1,
    private readonly isIncremental = false,
  ) {
    this.high = Number(reading >> 32n);
    this.low = Number(reading & 0xffffffffn);
  }

  /** The trace's time at a reading, given as halves. An incremental clock advances by it. */
  read(high: number, low: number): number {
    if (this.isIncremental) return (this.time += (high * 2 ** 32 + low) * this.nanoseconds);
    return this.time + ((high - this.high) * 2 ** 32 + (low - this.low)) * this.nanoseconds;
  }
}

/** Brings every clock to one time line: whole ns since the first reading in the trace. */
export class Clocks {
  private readonly shared = new Map<number, Clock>();
  private origin?: bigint;

  /** NaN on a private clock that no snapshot has defined. `own` holds the private clocks of the packet's sequence. */
  time(id: number, high: number, low: number, own: Map<number, Clock>): number {
    if (isPrivate(id)) return own.get(id)?.read(high, low) ?? NaN;
    return (this.shared.get(id) ?? this.start(id, (BigInt(high) << 32n) | BigInt(low))).read(high, low);
  }

  /** The same, for the microseconds of older traces. */
  timeOfMicroseconds(microseconds: number, own: Map<number, Clock>): number {
    const reading = BigInt(microseconds) * 1000n;
    return this.time(MONOTONIC_CLOCK, Number(reading >> 32n), Number(reading & 0xffffffffn), own);
  }

  /** Reads the current field, which holds readings of several clocks at one moment. */
  readSnapshot(wire: Wire, own: Map<number, Clock>): void {
    const readings = [];
    for (const end = wire.enter(); wire.next(end);) if (wire.tag === Snapshot.Clock) readings.push(readReading(wire));
    const shared = readings.filter(({ id }) => !isPrivate(id));
    const known = shared.find(({ id }) => this.shared.has(id)) ?? shared[0] ?? readings[0];
    if (!known) return;
    const time = isPrivate(known.id)
      ? this.sinceOrigin(known.value * BigInt(known.nanoseconds))
      : this.time(known.id, Number(known.value >> 32n), Number(known.value & 0xffffffffn), own);
    for (const { id, value, nanoseconds, isIncremental } of readings) {
      // A shared clock keeps its first tie: the jitter between snapshots would show up in durations.
      if (isPrivate(id)) own.set(id, new Clock(value, time, nanoseconds, isIncremental));
      else if (!this.shared.has(id)) this.shared.set(id, new Clock(value, time, nanoseconds));
    }
  }

  private start(id: number, reading: bigint): Clock {
    const clock = new Clock(reading, this.sinceOrigin(reading));
    this.shared.set(id, clock);
    return clock;
  }

  /** A clock so far from the others that its nanoseconds would be rounded starts at 0 too. */
  private sinceOrigin(nanoseconds: bigint): number {
    const time = Number(nanoseconds - (this.origin ??= nanoseconds));
    return Math.abs(time) < 2 ** 52 ? time : 0;
  }
}

function readReading(wire: Wire): { id: number; value: bigint; nanoseconds: number; isIncremental: boolean } {
  const reading = { id: 0, value: 0n, nanoseconds: 1, isIncremental: false };
  for (const end = wire.enter(); wire.next(end);) {
    if (wire.tag === ClockField.Id) reading.id = wire.low;
    else if (wire.tag === ClockField.Value) reading.value = wire.exact;
    else if (wire.tag === ClockField.Incremental) reading.isIncremental = wire.low !== 0;
    else if (wire.tag === ClockField.Nanoseconds) reading.nanoseconds = wire.unsigned || 1;
  }
  return reading;
}
