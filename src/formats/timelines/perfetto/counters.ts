import type { RowTable } from '../../shared/rowTable';
import type { RunBuilder } from '../../shared/runBuilder';
import type { SequenceState } from './sequence';
import { Event } from './tags';
import type { Track, Tracks } from './tracks';
import type { Wire } from './wire';

export function isListed({ counter }: Track): boolean {
  return !counter?.isBuiltIn;
}

/** One series for each name of a counter track, in the lane of the track's owner. */
export class Counters {
  private readonly series = new Map<Track, { subject: number; lane: number; table: RowTable }>();

  constructor(
    private readonly out: RunBuilder,
    private readonly tracks: Tracks,
  ) {}

  /** Reads the values that ride along with the event at [start, end), for its own list of tracks or the default one. */
  readExtras(wire: Wire, start: number, end: number, time: number, state: SequenceState): void {
    const whole = { values: [] as number[], tracks: [] as Track[], usual: state.extraTracks };
    const doubles = { values: [] as number[], tracks: [] as Track[], usual: state.extraDoubleTracks };
    for (wire.at = start; wire.next(end);) {
      const { tag } = wire;
      if (tag === Event.ExtraDoubleValue) doubles.values.push(wire.double);
      else if (tag === Event.ExtraDoubleTrack) doubles.tracks.push(this.tracks.at(wire));
      else if (tag === Event.ExtraValue || tag === Event.ExtraValues)
        wire.forEachVarint(() => whole.values.push(wire.signed));
      else if (tag === Event.ExtraTrack || tag === Event.ExtraTracks)
        wire.forEachVarint(() => whole.tracks.push(this.tracks.at(wire)));
    }
    for (const { values, tracks, usual } of [whole, doubles]) {
      values.forEach((value, i) => this.add((tracks.length > 0 ? tracks : usual)[i], value, time, state));
    }
  }

  add(track: Track | undefined, value: number, time: number, state: SequenceState): void {
    if (!track || !isListed(track) || !Number.isFinite(value)) return;
    const { unit = '', multiplier = 1, isIncremental = false } = track.counter ?? {};
    if (isIncremental) state.totals.set(track, (value += state.totals.get(track) ?? 0));
    let series = this.series.get(track);
    if (!series) {
      const table = this.out.rows({ grain: 'interval', metric: { metric: 'value', unit }, columns: ['at', 'lane'] });
      series = {
        table,
        subject: this.out.subject(track.name || '(no name)'),
        lane: this.tracks.laneOf(track.parent ?? track),
      };
      this.series.set(track, series);
    }
    const row = series.table.add(series.subject, value * multiplier);
    series.table.at[row] = time;
    series.table.lane[row] = series.lane;
  }

  get tables(): RowTable[] {
    return [...new Set([...this.series.values()].map(({ table }) => table))];
  }
}
