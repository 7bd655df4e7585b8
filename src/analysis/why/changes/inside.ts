// What runs beneath the selected function on one side of a comparison.
import { groupRows } from '../../../model';
import type { Selection } from '../../select/selection';
import type { Series, SeriesPart } from '../../select/series';
import { type Beneath, callsBeneath, type NestedPart, nestedParts, outermost, rowCount } from '../tree/callRows';

/** What one function does there. */
export interface Use {
  calls: number;
  /** Per call of the selected function: how often it runs, its self time, and whether it runs at all. */
  rate: number;
  time: number;
  presence: number;
}

export class Inside {
  /** The number and the mean duration of the selected function's outermost calls. */
  readonly calls: number;
  readonly mean: number;
  private readonly parts: (NestedPart & { beneath: Beneath; grouped?: ReturnType<typeof groupRows> })[];
  /** By subject. */
  private readonly counts: Float64Array;
  private readonly times: Float64Array;
  private readonly presentIn: Float64Array;

  constructor({ subjects }: Selection, series: Series | undefined) {
    this.parts = nestedParts(series)
      .map(outermost)
      .map((part) => ({ ...part, beneath: callsBeneath(part) }));
    this.calls = rowCount(this.parts);
    const duration = this.parts.reduce((all, { rows, values }) => rows.reduce((sum, row) => sum + values[row], all), 0);
    this.mean = duration / this.calls;
    [this.counts, this.times, this.presentIn] = [0, 1, 2].map(() => new Float64Array(subjects.length));
    for (const { beneath, self } of this.parts) this.addUp(beneath, self);
  }

  /** A callee's self time per call of the selected function. */
  timeOf(callee: Series | undefined): number {
    return callee ? this.times[callee.subjectId] / this.calls : 0;
  }

  useOf(callee: Series | undefined): Use {
    const [calls, presentIn] = callee ? [this.counts[callee.subjectId], this.presentIn[callee.subjectId]] : [0, 0];
    return { calls, rate: calls / this.calls, time: this.timeOf(callee), presence: presentIn / this.calls };
  }

  /** Those of a callee's self times that lie here. When that is all of them it is `whole`, with what that knows. */
  selfTimes(whole: Series | undefined): Series | undefined {
    const { calls } = this.useOf(whole);
    if (!whole || calls === 0) return undefined;
    if (calls === whole.stat('count')) return whole;
    const parts = this.parts.map((part): SeriesPart => {
      const { source, self, beneath } = part;
      const { order, starts } = (part.grouped ??= groupRows(beneath.ids, this.counts.length));
      const places = order.subarray(starts[whole.subjectId], starts[whole.subjectId + 1]);
      return { source, values: self, rows: places.map((place) => beneath.rows[place]) };
    });
    return whole.withParts(parts.filter(({ rows }) => rows.length > 0));
  }

  private addUp({ rows, ids, holders }: Beneath, self: Float64Array): void {
    const { counts, times, presentIn } = this;
    const lastHolder = new Int32Array(counts.length).fill(-1);
    for (let i = 0; i < rows.length; i++) {
      const id = ids[i];
      counts[id]++;
      times[id] += self[rows[i]];
      presentIn[id] += +(lastHolder[id] !== holders[i]);
      lastHolder[id] = holders[i];
    }
  }
}
