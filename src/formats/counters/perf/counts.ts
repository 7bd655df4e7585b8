import type { Dataset } from '../../../model';
import { eventMeaning } from '../../../model/counters/eventMeanings';
import { parseEventName } from '../../../model/counters/eventName';
import { nanosecondsIn } from '../../../protocol';
import type { RunBuilder } from '../../shared/runBuilder';
import { Caveats } from './caveats';
import { type CountShape, CountTable } from './countTable';
import { splitLlcEvents } from './llcEvents';
import { type EventLabel, laneAt, type PerfRow, type Uncounted } from './row';
import { type Intervals, intervalsOf } from './timeline';

/** Where the rows of one event go. */
export interface Slot {
  subject: number;
  table: CountTable;
  /** The ns in its unit, or 0 when it is not a time. */
  ns: number;
  /** 0 outside the runbook's groups. */
  group: number;
}

const SHORTEST_USUAL_ROW_BYTES = 40;
const WHOLE_RUN = 'whole run';

/** Turns the rows of perf stat into datasets. A tick is one event group in one interval, or in one whole run. */
export class Counts {
  /** The printed time of the current interval; NaN outside one. */
  time = NaN;
  private readonly caveats: Caveats;
  private readonly tables = new Map<string, CountTable>();
  /** By command, then by label and shape. */
  private readonly slots = new Map<string, Map<string, (Slot | undefined)[]>>();
  private readonly lanes = new Map<string, number>();
  private readonly cgroups: string[] = [];
  private readonly groups = new Map([['', 0]]);
  private readonly times: number[] = [];
  private readonly restarts = new Set<number>();
  /** The elapsed ns of each whole run. */
  private readonly runLengths: number[] = [];
  private readonly stampOfTick: number[] = [];
  private readonly ticksOfGroups: number[] = [];
  private firstTick = 0;
  private group = -1;
  private tick = -1;
  private run?: { command: string; repeated: boolean; announced: boolean; first?: PerfRow };
  /** Whole-run counts now would be the totals that `--summary` adds. */
  private followsIntervals = false;

  constructor(
    private readonly out: RunBuilder,
    private readonly fileBytes: number,
  ) {
    this.caveats = new Caveats(out);
  }

  /** A header says that another invocation of perf begins. */
  startInvocation(): void {
    this.restarts.add(this.times.length);
    this.followsIntervals = false;
    this.startRun(WHOLE_RUN, false);
  }

  /** `announced`: the file marks where each run starts. */
  startRun(command: string, repeated: boolean, announced = true): void {
    this.time = NaN;
    this.run = { command, repeated, announced };
  }

  startInterval(time: number): void {
    this.time = time;
    this.times.push(time);
    this.followsIntervals = true;
    this.startStamp();
  }

  /** Undefined when the row is left out. */
  add(row: PerfRow, line: number): { slot: Slot; lane: number } | undefined {
    const { time, place, label, value, noise } = row;
    if (time === undefined && this.followsIntervals) return void this.skipTotal(line);
    if (time === undefined) this.enterRun(row);
    else if (time !== this.time) this.startInterval(time);
    const repeated = time === undefined && (noise !== undefined || this.run?.repeated === true);
    const slot = this.slotOf(label, time !== undefined, place !== undefined, repeated);
    const lane = place === undefined ? -1 : this.laneOf(place);
    if (repeated) this.caveats.repeated(slot.subject, noise);
    if (typeof value === 'string') this.recordUncounted(slot, lane, value, line);
    else this.record(slot, lane, value, row.running, line);
    if (time === undefined && typeof value === 'number' && /^(time elapsed|duration_time)$/.test(label.event)) {
      this.runLengths[this.runLengths.length - 1] = value * slot.ns || NaN;
    }
    return { slot, lane };
  }

  skipTotal(line: number): void {
    const message = '{n} {row holds|rows hold} totals over the intervals, and {is|are} not counted again.';
    this.out.problem('totals-skipped', 'info', message, line);
  }

  /** For a slot and a lane that `add` has returned. */
  record(slot: Slot, lane: number, value: number, running: number, line: number): void {
    if (slot.group !== this.group || slot.table.tick !== this.tick) this.enterTick(slot);
    if (running < 100) this.caveats.multiplexed(slot.subject, running, line);
    this.append(slot, lane, value, line);
  }

  /** The hot path: a full count, straight after another of the same slot and interval. */
  append(slot: Slot, lane: number, value: number, line: number): void {
    const rows = slot.table.rows;
    const row = rows.add(slot.subject, slot.ns === 0 ? value : Math.round(value * slot.ns));
    if (lane >= 0) rows.lane[row] = lane;
    this.out.foundAt(slot.subject, line);
  }

  recordUncounted(slot: Slot, lane: number, why: Uncounted, line: number): void {
    this.caveats.uncounted(slot.subject, why, line);
    // A thread that did not run takes nothing from the sum over threads; a CPU without a count spoils it.
    if (lane >= 0 && this.out.lanes[lane].kind === 'thread') this.out.foundAt(slot.subject, line);
    else this.record(slot, lane, NaN, 100, line);
  }

  get isEmpty(): boolean {
    return this.slots.size === 0;
  }

  hasSeen({ key }: EventLabel): boolean {
    return [...this.slots.values()].some((slots) => slots.has(key));
  }

  finish(): void {
    const { out, stampOfTick } = this;
    if (this.slots.size === 1) out.subjects.forEach((subject, id) => (subject.param = this.cgroups[id]));
    this.caveats.finish();
    const intervals = intervalsOf(this.times, this.restarts, this.groups.size > 1);
    const wholeRuns = { elapsed: Float64Array.from(this.runLengths) };
    const tables = [...this.tables.values()];
    // Reported figures never join rows, so beside single runs they must be rows too.
    const reportsRepeats = tables.every(({ shape }) => shape.timed || shape.repeated);
    for (const table of tables) {
      const dataset = table.finish(stampOfTick, table.shape.timed ? intervals : wholeRuns);
      if (this.groups.size > 1) splitLlcEvents(table, dataset, out);
      if (reportsRepeats && table.shape.repeated && !table.shape.placed) this.report(dataset);
      else out.addDataset(dataset);
    }
    this.noteShort(intervals);
  }

  private laneOf(place: string): number {
    let lane = this.lanes.get(place);
    if (lane === undefined) this.lanes.set(place, (lane = this.out.lane(laneAt(place))));
    return lane;
  }

  /** Without headers, a run ends where its first event comes round again. */
  private enterRun(row: PerfRow): void {
    const { first, announced } = this.run ?? {};
    const repeatsFirst = !announced && first?.label.key === row.label.key && first.place === row.place;
    if (!this.run || repeatsFirst) this.startRun(WHOLE_RUN, false, false);
    if (!this.run || this.run.first) return;
    this.run.first = row;
    this.runLengths.push(NaN);
    this.startStamp();
  }

  private startStamp(): void {
    this.firstTick = this.stampOfTick.length;
    this.group = -1;
  }

  private enterTick({ group, table }: Slot): void {
    if (!(this.ticksOfGroups[group] >= this.firstTick)) {
      const stamps = Number.isNaN(this.time) ? this.runLengths : this.times;
      this.ticksOfGroups[group] = this.stampOfTick.push(stamps.length - 1) - 1;
    }
    this.group = group;
    this.tick = this.ticksOfGroups[group];
    if (table.tick !== this.tick) table.startTick(this.tick);
  }

  private slotOf(label: EventLabel, timed: boolean, placed: boolean, repeated: boolean): Slot {
    const command = timed ? '' : (this.run?.command ?? '');
    let ofCommand = this.slots.get(command);
    if (!ofCommand) this.slots.set(command, (ofCommand = new Map()));
    let ofLabel = ofCommand.get(label.key);
    if (!ofLabel) ofCommand.set(label.key, (ofLabel = []));
    return (ofLabel[+placed + 2 * +repeated] ??= this.newSlot(label, command, { timed, placed, repeated }));
  }

  private newSlot({ event, unit, cgroup }: EventLabel, command: string, kind: Omit<CountShape, 'unit'>): Slot {
    const help = eventMeaning(event);
    // Less is better for a whole job. In an interval, or over a whole system, it may only mean that less got done.
    const better = help && !kind.timed && !kind.placed && command !== 'system wide' ? 'lower' : undefined;
    const subject = this.out.subject(event, `${command} ${cgroup}`.trim(), { help, better });
    this.cgroups[subject] = cgroup;
    const { group } = parseEventName(event);
    if (!this.groups.has(group)) this.groups.set(group, this.groups.size);
    const ns = nanosecondsIn(unit) ?? 0;
    const table = this.tableOf({ ...kind, unit: ns ? 'ns' : unit });
    return { subject, table, ns, group: this.groups.get(group) ?? 0 };
  }

  private tableOf(shape: CountShape): CountTable {
    const key = JSON.stringify(shape);
    const { memoryBudget } = this.out;
    const mayBeLarge = shape.timed && (shape.unit === '' || shape.unit === 'ns');
    const rows = mayBeLarge ? Math.min(this.fileBytes / SHORTEST_USUAL_ROW_BYTES, memoryBudget / 48) : 0;
    let table = this.tables.get(key);
    if (!table) this.tables.set(key, (table = new CountTable(shape, rows, memoryBudget)));
    return table;
  }

  private report({ subject, measures: [{ values, ...metric }] }: Dataset): void {
    const definition = 'by perf stat -r';
    subject.forEach((id, row) => this.out.report('interval', id, metric, { mean: values[row] }, definition));
  }

  private noteShort({ short, earlierShort }: Intervals): void {
    if (short !== undefined) {
      const message =
        'The last interval is under half of the usual length, so its counts are part of the sum and of no other figure.';
      this.out.problem('short-interval', 'info', message);
    }
    if (earlierShort > 0) {
      const message =
        '{n} earlier {run of perf ends|runs of perf end} with a short interval, which counts as any other and can pass for a dip.';
      this.out.problem('short-interval-inside', 'info', message, undefined, earlierShort);
    }
  }
}
