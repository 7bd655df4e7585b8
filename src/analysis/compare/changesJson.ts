// The JSON of `compare`; docs/comparing.md describes it.
import type { Figures, Options } from '../../protocol';
import { pValueOf } from '../../stats/welch';
import type { Series } from '../select/series';
import { exportedStats } from '../summary/seriesJson';
import type { ViewContext } from '../view';
import type { Change } from './change';
import { type Comparison, comparisonsOf, matching } from './comparison';
import { gateOf } from './gate';
import { type Basis, changeInterval, isLikely, type Judgement, type Verdict } from './judgement';
import { whyNothingInCommon } from './notes';
import { commonShift, geomeanOf } from './overall';
import { withChosenVerdict } from './tables';

interface JsonSide extends Figures {
  /** The figure that `change` is computed from, in the row's unit. */
  compared?: number;
  share?: number;
  runs?: number;
  /** Each only where it differs from the row's. */
  name?: string;
  metric?: string;
  unit?: string;
  reported?: string;
}

interface JsonVerdict {
  change?: number;
  interval?: [number, number];
  pValue?: number;
  verdict: Verdict;
  likely?: boolean;
}

export interface JsonChange extends JsonVerdict {
  name: string;
  metric: string;
  param?: string;
  unit?: string;
  side?: string;
  leading: boolean;
  better?: string;
  base?: JsonSide;
  new?: JsonSide;
  basis?: Basis;
  inherited?: true;
  tail?: JsonVerdict & { base?: number; new?: number };
  calls?: { base?: number; new?: number; verdict: 'more' | 'fewer' | 'same' };
}

export function changesJson(context: ViewContext): object {
  const comparisons = comparisonsOf(context);
  const { options, choices } = context.query;
  // Asked for first, the exported figures come from the same pass over the values as those that are judged.
  for (const { changes } of comparisons) {
    for (const { base, next } of matching(context, changes))
      for (const series of [base, next]) series?.prepare(exportedStats(series, options));
  }
  const sideOf = ({ label }: Comparison): string | undefined => (comparisons.length > 1 ? label : undefined);
  return {
    rows: comparisons.flatMap((comparison) => {
      const all = new Set(comparison.shown(context));
      for (const change of matching(context, comparison.changes)) all.add(change);
      return withChosenVerdict(context, [...all]).map((change) => rowJson(change, options, sideOf(comparison)));
    }),
    overall: comparisons.map((comparison) => {
      const rows = comparison.primary(context);
      return {
        side: comparison.label,
        geomean: geomeanOf(rows)?.change,
        commonShift: commonShift(rows, comparison.setting.threshold)?.change,
        note: comparison.hasRowsInCommon ? undefined : whyNothingInCommon(comparison),
      };
    }),
    gate: choices?.gate ? gateOf(context) : undefined,
  };
}

function rowJson(change: Change, options: Options, side: string | undefined): JsonChange {
  const { series, result, leading, better, isMatched } = change;
  const { tail, calls } = result;
  const sideJson = (own: Series | undefined, compared: number | undefined): JsonSide | undefined => {
    if (!own) return undefined;
    const json: JsonSide = own.figures(exportedStats(own, options));
    json[own.grain === 'sample' ? 'share' : 'compared'] = compared;
    json.runs = own.parts.length > 1 ? own.perRun().length : 1;
    json.reported = own.reported;
    for (const field of ['name', 'metric', 'unit'] as const) if (own[field] !== series[field]) json[field] = own[field];
    return json;
  };
  const verdictJson = (judgement: Judgement): JsonVerdict => ({
    change: judgement.change,
    interval: changeInterval(judgement, options.confidence),
    pValue: judgement.test && pValueOf(judgement.test),
    verdict: judgement.verdict,
    likely: isMatched ? isLikely(judgement) : undefined,
  });
  return {
    name: series.name,
    metric: series.metric,
    param: series.param || undefined,
    unit: series.unit || undefined,
    side,
    leading,
    better,
    base: sideJson(change.base, result.base),
    new: sideJson(change.next, result.next),
    ...verdictJson(result),
    basis: isMatched ? result.basis : undefined,
    inherited: change.isInherited || undefined,
    tail: tail && { base: tail.base, new: tail.next, ...verdictJson(tail) },
    calls:
      calls && isMatched && calls.base !== undefined && calls.next !== undefined
        ? { base: calls.base, new: calls.next, verdict: (['fewer', 'same', 'more'] as const)[calls.moved + 1] }
        : undefined,
  };
}
