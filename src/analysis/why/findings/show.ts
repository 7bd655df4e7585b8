import type { Grain } from '../../../model';
import type { QueryPatch, Sentence } from '../../../protocol';
import type { Series } from '../../select/series';
import type { Finding } from '../../view';
import { nameSpan, patching } from '../spans';

const TABS: Record<Grain, string> = { call: 'functions', sample: 'profile', trial: 'results', interval: 'counters' };

/** A finding that ends in a link to the row of `series`, whatever tab and filter are on show. */
export function show(series: Series, sentence: Sentence, patch: QueryPatch = {}, label = 'Show'): Finding {
  const action = patching({ view: TABS[series.grain], focus: series.key, filter: null, ...patch });
  return { focus: series.key, sentence: [...sentence, ' ', { text: label, action }] };
}

/** The series by name, with its metric where the name alone would leave that open. */
export function seriesName(series: Series): Sentence {
  const isPlain = series.unit === 'ns' || series.metric === 'value';
  return isPlain ? [nameSpan(series)] : [nameSpan(series), ` (${series.metric})`];
}
