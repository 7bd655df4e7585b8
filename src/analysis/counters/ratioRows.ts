// Computes ratios row by row, from counts of the same tick and lane.
import { type Dataset, groupRows, type Run } from '../../model';
import type { Counter } from './counterSets';
import type { Formula } from './cpuChoice';

/** One counter's values in order of `key`, which stands for a tick and a lane. */
interface Column {
  key: Float64Array;
  value: Float64Array;
  /** Where each came from: an index into `sources`, and a row or a reported entry there. */
  source: Uint32Array;
  row: Uint32Array;
}

function canPair({ grain, reported, measures, tick, at }: Dataset): boolean {
  return grain === 'interval' && (reported.length > 0 || (measures.length > 0 && (tick ?? at) !== undefined));
}

export class RatioRows {
  private readonly sources: Dataset[];
  private readonly grouped: ReturnType<typeof groupRows>[];
  private readonly columns = new Map<string, Column>();

  constructor(private readonly run: Run) {
    this.sources = run.datasets.filter(canPair);
    this.grouped = this.sources.map(({ subject }) => groupRows(subject, run.subjects.length));
  }

  /** The values of a formula as the subject `id`. A pair with a missing side or a zero denominator gives none. */
  datasetsOf(formula: Formula, id: number, unit: string): Dataset[] {
    const [first, ...factors] = formula.above.map((counters) => this.columnOf(counters));
    const values = first.value.slice();
    for (let i = 0; i < values.length; i++) values[i] *= formula.scale;
    for (const factor of factors) combine(values, first.key, factor, false);
    for (const counters of formula.below) combine(values, first.key, this.columnOf(counters), true);

    const fromRows = this.sources.flatMap((source, index): Dataset | [] => {
      if (!first.source.includes(index)) return [];
      const { lane, at, tick, ownProcess } = source;
      const kept = finiteOf(values, first, index, formula.below.length === 0 ? (source.elapsed ?? []) : undefined);
      if (kept.length === 0) return [];
      const rows = taken(first.row, kept);
      return {
        grain: 'interval',
        subject: new Uint32Array(kept.length).fill(id),
        measures: [{ metric: 'value', unit, values: taken(values, kept) }],
        reported: [],
        lane: lane && taken(lane, rows),
        at: at && taken(at, rows),
        tick: tick && taken(tick, rows),
        ownProcess,
      };
    });
    return fromRows.length > 0 ? fromRows : this.reportedOf(formula, id, unit);
  }

  /** Figures of `perf stat -r` pair in order, provided that no run lacks one. */
  private reportedOf({ above, below, scale }: Formula, subject: number, unit: string): Dataset[] {
    const all = this.sources.flatMap(({ reported }) => reported);
    const meansOf = (counters: Counter[]): number[] =>
      all
        .filter((entry) => counters.some((each) => each.subject === entry.subject))
        .map(({ figures }) => figures.mean ?? NaN);
    const [tops, bottoms] = [above.map(meansOf), below.map(meansOf)];
    if (below.length === 0 || [...tops, ...bottoms].some(({ length }) => length !== tops[0].length)) return [];
    const product = (lists: number[][], i: number): number => lists.reduce((total, list) => total * list[i], 1);
    const reported = tops[0]
      .map((_, i) => (scale * product(tops, i)) / product(bottoms, i))
      .filter(Number.isFinite)
      .map((mean) => ({
        subject,
        metric: 'value',
        unit,
        figures: { mean },
        definition: 'from the figures of perf stat -r',
      }));
    return [{ grain: 'interval', subject: new Uint32Array(0), measures: [], reported }];
  }

  private columnOf(counters: Counter[]): Column {
    const name = counters.map(({ subject }) => subject).join();
    let column = this.columns.get(name);
    if (!column) {
      // The runbook repeats an event once per mesh. Elsewhere a repeat is a second reading of the same thing.
      const repeatsAdd = counters.some(({ group, pmu }) => group !== '' || /^(arm_cmn|uncore)/.test(pmu));
      this.columns.set(name, (column = merged(this.gathered(counters), repeatsAdd)));
    }
    return column;
  }

  private gathered(counters: Counter[]): Column {
    const lists = this.grouped.flatMap(({ starts, order }, source) =>
      counters.map(({ subject }) => ({ source, rows: order.subarray(starts[subject], starts[subject + 1]) })),
    );
    const column = emptyColumn(lists.reduce((count, { rows }) => count + rows.length, 0));
    const laneCount = this.sources.some(({ lane }) => lane) ? this.run.lanes.length + 1 : 1;
    let next = 0;
    for (const { source, rows } of lists) {
      if (rows.length === 0) continue;
      const { tick, at, lane, measures } = this.sources[source];
      // The counter tracks of a trace have no ticks, and pair where they were sampled at the same instant.
      const moment = (tick ?? at) as Uint32Array | Float64Array;
      // A live counter's value is a running total; its delta is what was counted in the interval.
      const { values } = measures.find(({ metric }) => metric === 'delta') ?? measures[0];
      const isTotal = measures.length > 1;
      for (let i = 0; i < rows.length; i++, next++) {
        const row = rows[i];
        column.key[next] = moment[row] * laneCount + (lane ? lane[row] + 1 : 0);
        column.value[next] = isTotal && values[row] < 0 ? NaN : values[row];
        column.source[next] = source;
        column.row[next] = row;
      }
    }
    return column;
  }
}

/** The places of the values from one source that are numbers. With `elapsed`, it first makes them rates. */
function finiteOf(values: Float64Array, column: Column, source: number, elapsed?: ArrayLike<number>): Uint32Array {
  const kept = new Uint32Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    if (column.source[i] !== source) continue;
    if (elapsed) values[i] *= 1e9 / elapsed[column.row[i]];
    if (Number.isFinite(values[i])) kept[count++] = i;
  }
  return kept.subarray(0, count);
}

function taken<T extends Uint32Array | Float64Array>(column: T, places: Uint32Array): T {
  const copy = new (column.constructor as new (length: number) => T)(places.length);
  for (let i = 0; i < places.length; i++) copy[i] = column[places[i]];
  return copy;
}

function emptyColumn(length: number): Column {
  return {
    key: new Float64Array(length),
    value: new Float64Array(length),
    source: new Uint32Array(length),
    row: new Uint32Array(length),
  };
}

/** Sorted by key, with the values of one key added or averaged. */
function merged(column: Column, add: boolean): Column {
  const { key } = column;
  if (key.every((each, i) => i === 0 || each > key[i - 1])) return column;
  // A plain array's sort merges the stretches that are in order already, as each group's rows are.
  const order = Array.from(key.keys()).sort((a, b) => key[a] - key[b]);
  const result = emptyColumn(key.length);
  let length = 0;
  for (let start = 0, end = 0; start < order.length; start = end, length++) {
    const first = order[start];
    let sum = 0;
    for (; end < order.length && key[order[end]] === key[first]; end++) sum += column.value[order[end]];
    result.key[length] = key[first];
    result.value[length] = add ? sum : sum / (end - start);
    result.source[length] = column.source[first];
    result.row[length] = column.row[first];
  }
  return {
    key: result.key.subarray(0, length),
    value: result.value.subarray(0, length),
    source: result.source.subarray(0, length),
    row: result.row.subarray(0, length),
  };
}

/** Multiplies or divides each value by the other column's of the same key, or makes it NaN if there is none. */
function combine(values: Float64Array, keys: Float64Array, other: Column, divide: boolean): void {
  for (let i = 0, j = 0; i < keys.length; i++) {
    while (j < other.key.length && other.key[j] < keys[i]) j++;
    const partner = j < other.key.length && other.key[j] === keys[i] ? other.value[j] : NaN;
    values[i] = divide ? values[i] / partner : values[i] * partner;
  }
}
