import type { Run } from '../../../src/model';
import type { QueryPatch } from '../../../src/protocol';
import { summaryOf } from '../support';

/** [self, total] for each function. */
export function weightsOf(run: Run | Run[], weight = 'samples', patch: QueryPatch = {}) {
  const { series, find } = summaryOf(run, patch);
  return Object.fromEntries(
    series
      .filter(({ metric }) => metric === `total_${weight}`)
      .map(({ name, param = '', sum }) => [`${name} ${param}`.trim(), [find(name, `self_${weight}`, param)!.sum, sum]]),
  );
}
