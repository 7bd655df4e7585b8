// The rows of the base against each other side, kept from one question to the next.
import type { Grain } from '../../model';
import { parseRowKey } from '../../protocol';
import type { NameTest, Selection } from '../select/selection';
import type { Series } from '../select/series';
import type { ViewContext } from '../view';
import { Change, type Setting } from './change';
import { DEFAULT_THRESHOLD, isFlagged } from './judgement';
import { pairUp } from './matching';
import { inOrder } from './order';

/** The value of the query's `metric` that lists every metric. */
export const ALL_METRICS = 'all';

/** The kinds of table, in the order in which they stand. */
export const GRAINS: Grain[] = ['call', 'sample', 'trial', 'interval'];

export class Comparison {
  /** Every metric of every subject, in the order of the inputs. */
  readonly changes: Change[];
  readonly hasRowsInCommon: boolean;
  private readonly metrics = new Map<Grain, Set<string>>(GRAINS.map((grain) => [grain, new Set()]));
  private readonly filtered = new Map<Grain, { test: NameTest; from: Change[]; rows: Change[] }>();
  private readonly lists = new Map<string, Change[]>();
  private latestFound?: { key: string; found: Change[] };

  constructor(readonly setting: Setting) {
    this.changes = pairUp(...setting.sides).map((pair) => new Change(pair, setting));
    this.changes.forEach((change, i) => {
      const { grain, metric, subject } = change.series;
      this.metrics.get(grain)?.add(metric);
      const previous = this.changes[i - 1];
      const isOwn =
        metric === 'self' && previous?.series.subject === subject && previous.isMatched === change.isMatched;
      if (isOwn) previous.own = change;
    });
    this.hasRowsInCommon = this.changes.some((change) => change.isMatched);
  }

  get label(): string {
    return this.setting.sides[1].label;
  }

  metricsOf(grain: Grain): string[] {
    return [...(this.metrics.get(grain) ?? [])];
  }

  /** The metric that `wanted` names in this kind of table; undefined stands for each subject's leading one. */
  metricFor(grain: Grain, wanted: string | undefined): string | undefined {
    // The metrics of a function share a row, so they can only be shown one at a time.
    if (wanted === ALL_METRICS) return grain === 'trial' || grain === 'interval' ? wanted : undefined;
    return [wanted, `self_${wanted}`].find((name) => name !== undefined && this.metrics.get(grain)?.has(name));
  }

  /** The rows of one table, with what matters most first. */
  rows({ query, checkCancelled }: ViewContext, grain: Grain): Change[] {
    const metric = this.metricFor(grain, query.metric);
    const key = `${grain} ${metric ?? ''}`;
    let rows = this.lists.get(key);
    if (!rows) {
      const isShown = (change: Change): boolean =>
        metric === undefined
          ? change.leading || isChangedCost(change)
          : metric === ALL_METRICS || change.series.metric === metric;
      rows = inOrder(
        this.changes.filter((change) => change.grain === grain && isShown(change)),
        checkCancelled,
      );
      this.lists.set(key, rows);
    }
    return rows;
  }

  /** Of those, the ones that pass the filter, which every part of one answer asks for. */
  matchingRows(context: ViewContext, grain: Grain): Change[] {
    const rows = this.rows(context, grain);
    if (!context.matches || rows.length === 0) return rows;
    let filtered = this.filtered.get(grain);
    if (filtered?.test !== context.matches || filtered.from !== rows)
      this.filtered.set(grain, (filtered = { test: context.matches, from: rows, rows: matching(context, rows) }));
    return filtered.rows;
  }

  /** The rows of every table that pass the filter. */
  shown(context: ViewContext): Change[] {
    return joined(GRAINS.map((grain) => this.matchingRows(context, grain)));
  }

  /** Of those, one for each subject: its leading metric, unless the query names another. */
  primary(context: ViewContext): Change[] {
    return this.shown(context).filter(
      ({ leading, grain, series }) => leading || series.metric === this.metricFor(grain, context.query.metric),
    );
  }

  /** The row that has this key on either side: of `metric` where the row has it. */
  find(key: string, wanted: string | undefined): Change | undefined {
    if (this.latestFound?.key !== key) {
      const { name } = parseRowKey(key);
      const has = (series?: Series): boolean => series?.name === name && series.key === key;
      this.latestFound = { key, found: this.changes.filter(({ base, next }) => has(base) || has(next)) };
    }
    const { found } = this.latestFound;
    return (
      found.find(({ grain, series }) => series.metric === this.metricFor(grain, wanted)) ??
      found.find(({ leading }) => leading) ??
      found[0]
    );
  }
}

/** Allocations and memory are news beside the time. Other times and rates mostly repeat it, with more noise. */
function isChangedCost(change: Change): boolean {
  const { grain, exact, unit } = change.series;
  return grain === 'trial' && change.isMatched && (exact || unit === 'bytes') && isFlagged(change.result);
}

/** As `flat`, which is many times slower on long lists. */
export function joined(lists: Change[][]): Change[] {
  return ([] as Change[]).concat(...lists);
}

export function matching({ matches }: ViewContext, changes: Change[]): Change[] {
  return matches
    ? changes.filter(({ series, next }) => matches(series) || (next && next.name !== series.name && matches(next)))
    : changes;
}

export function thresholdOf({ query }: ViewContext): number {
  const { threshold } = query.options;
  return threshold === undefined ? DEFAULT_THRESHOLD : threshold / 100;
}

const latest = new WeakMap<Selection, Comparison>();

/** One for each side after the base. */
export function comparisonsOf(context: ViewContext): Comparison[] {
  const [base, ...others] = context.sides;
  const threshold = thresholdOf(context);
  return others.map((side) => {
    let comparison = latest.get(side);
    if (comparison?.setting.sides[0] !== base || comparison.setting.threshold !== threshold)
      latest.set(side, (comparison = new Comparison({ sides: [base, side], threshold })));
    return comparison;
  });
}
