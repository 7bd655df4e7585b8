// What a live tab knows. It keeps a fixed number of polls, so an update costs the same however long it has run.

/** NaN is "none". */
export interface LiveCounter {
  name: string;
  value: number;
  delta: number;
  rate: number;
  /** The deltas since the baseline, added up. */
  sinceBaseline: number;
  /** It has fallen since the baseline, so it is a gauge or was reset. */
  fell: boolean;
}

const LIVE_METRICS = ['value', 'delta', 'rate'] as const;
export type LiveMetric = (typeof LIVE_METRICS)[number];
export type LiveReading = Pick<LiveCounter, 'name' | LiveMetric>;

interface Moment {
  /** Ns since watching began. */
  at: number;
  /** Each name's place in `figures`. Moments share it while the names stay the same. A gap has none. */
  places?: ReadonlyMap<string, number>;
  figures?: Float64Array;
  failed?: boolean;
}

export const KEPT_POLLS = 300;

export class LiveBoard {
  /** As of the last poll that succeeded. */
  counters: LiveCounter[] = [];
  polls = 0;
  failures = 0;
  restarts = 0;
  /** Why the last poll failed, if it did. */
  failure?: string;
  baselineAt = 0;
  isPaused = false;
  private readonly moments: Moment[] = [];
  private places: ReadonlyMap<string, number> = new Map();

  /** The time of the latest poll. */
  get now(): number {
    return this.moments.at(-1)?.at ?? 0;
  }

  add(at: number, readings: LiveReading[]): void {
    const { counters: before, places } = this;
    this.counters = readings.map((reading) => {
      const { sinceBaseline = 0, fell = false } = before[places.get(reading.name) ?? -1] ?? {};
      return { ...reading, sinceBaseline: sinceBaseline + (reading.delta || 0), fell: fell || reading.delta < 0 };
    });
    if (readings.length !== places.size || readings.some(({ name }, i) => places.get(name) !== i)) {
      this.places = new Map(readings.map(({ name }, i) => [name, i]));
    }
    const figures = new Float64Array(readings.length * LIVE_METRICS.length);
    readings.forEach((reading, i) =>
      LIVE_METRICS.forEach((metric, k) => (figures[i * LIVE_METRICS.length + k] = reading[metric])),
    );
    this.polls++;
    this.failure = undefined;
    this.keep({ at, places: this.places, figures });
  }

  addFailure(at: number, failure: string): void {
    this.polls++;
    this.failures++;
    this.failure = failure;
    this.keep({ at, failed: true });
  }

  setPaused(isPaused: boolean): void {
    if (this.isPaused && !isPaused) this.keep({ at: this.now });
    this.isPaused = isPaused;
  }

  resetBaseline(): void {
    this.baselineAt = this.now;
    this.counters = this.counters.map((counter) => ({ ...counter, sinceBaseline: 0, fell: false }));
  }

  counter(name: string): LiveCounter | undefined {
    return this.counters[this.places.get(name) ?? -1];
  }

  /** The latest `count` polls; `y` is null in a gap. */
  history(name: string, metric: LiveMetric, count = KEPT_POLLS): { x: number; y: number | null }[] {
    const offset = LIVE_METRICS.indexOf(metric);
    return this.moments.slice(-count).map(({ at, places, figures }) => {
      const figure = figures?.[(places?.get(name) ?? NaN) * LIVE_METRICS.length + offset] ?? NaN;
      return { x: at, y: Number.isNaN(figure) ? null : figure };
    });
  }

  /** When each kept stretch of failed polls began. */
  gaps(): number[] {
    return this.moments.filter(({ failed }, i) => failed && !this.moments[i - 1]?.failed).map(({ at }) => at);
  }

  private keep(moment: Moment): void {
    if (this.moments.push(moment) > KEPT_POLLS) this.moments.shift();
  }
}
