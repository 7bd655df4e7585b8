import type { Grain } from '../../model';
import type { Direction } from '../../protocol';
import type { Selection } from '../select/selection';
import type { Series } from '../select/series';
import { type Judgement, shiftOf } from './judgement';
import { judgeShares } from './judgeShares';
import { type Assessment, judgeValues, runsOf, typical } from './judgeValues';
import type { Pair } from './matching';

/** What all the rows of one comparison share. */
export interface Setting {
  /** The base and the side that is set against it. */
  sides: [Selection, Selection];
  /** As a fraction. */
  threshold: number;
}

/** One row of a comparison. It is judged when first asked, since most metrics of most rows are never shown. */
export class Change implements Pair {
  readonly base?: Series;
  readonly next?: Series;
  readonly leading: boolean;
  /** The series that names the row: the base's, unless the row was added. */
  readonly series: Series;
  /** The same function's row for its self time, where that is known; set on its row for the duration. */
  own: Change = this;
  private assessment?: Assessment;
  private inheritance?: boolean;

  constructor(
    { base, next, leading }: Pair,
    readonly setting: Setting,
  ) {
    this.base = base;
    this.next = next;
    this.leading = leading;
    this.series = (base ?? next) as Series;
  }

  get key(): string {
    return this.series.key;
  }

  get grain(): Grain {
    return this.series.grain;
  }

  get better(): Direction | undefined {
    return this.base?.better ?? this.next?.better;
  }

  get isMatched(): boolean {
    return this.base !== undefined && this.next !== undefined;
  }

  /** The unit of the figures that were compared. */
  get unit(): string {
    return this.grain === 'sample' ? 'share' : this.series.unit;
  }

  get result(): Assessment {
    const { sides, threshold } = this.setting;
    return (this.assessment ??=
      this.grain === 'sample' ? judgeShares(this, this.series.metric, sides, threshold) : judgeValues(this, threshold));
  }

  /** The time in the function per run, on each side. */
  totals(): [base?: number, next?: number] {
    const [before, after] = runsOf(this);
    return [typical(before, 'total'), typical(after, 'total')];
  }

  /** It regressed mostly in the functions that it calls, so the cause is another row. */
  get isInherited(): boolean {
    return (this.inheritance ??= this.inherits());
  }

  private inherits(): boolean {
    const { result } = this;
    if (this.grain !== 'call' || this.series.metric !== 'duration') return false;
    if (result.verdict !== 'worse' && result.tail?.verdict !== 'worse') return false;
    const [before, after] = runsOf(this.own);
    const owns = (judgement: Judgement | undefined, stat: Assessment['stat']): boolean => {
      if (judgement?.verdict !== 'worse' || stat === 'share') return false;
      const [base, next] = [typical(before, stat), typical(after, stat)];
      return base === undefined || next === undefined || next - base >= shiftOf(judgement) / 2;
    };
    return !owns(result, result.stat) && !owns(result.tail, 'p99');
  }
}
