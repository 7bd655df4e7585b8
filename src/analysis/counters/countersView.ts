import { acrossLanesControls } from '../controls';
import type { Series } from '../select/series';
import { seriesDetail } from '../summary/seriesDetail';
import { seriesJson } from '../summary/seriesJson';
import { seriesTable } from '../summary/seriesTable';
import type { View, ViewContext } from '../view';
import { summaryFindings } from '../why';

function countersOf({ sides: [side], matches }: ViewContext): Series[] {
  return side.series(matches).filter(({ grain }) => grain === 'interval');
}

export const countersView: View = {
  id: 'counters',
  title: 'Counters',
  available: ({ sides }) => sides.length === 1 && sides[0].has('interval'),
  findings: summaryFindings,

  build(context) {
    const { table, stats } = seriesTable(context, countersOf(context), {
      id: 'counters',
      nameTitle: 'Counter',
      countTitle: 'Values',
      usualStats: ['count', 'geomean', 'p10', 'p50', 'p90', 'p95', 'p99', 'p99.9', 'max'],
    });
    return { blocks: [table], stats, filterLabel: 'Filter counters', controls: acrossLanesControls(context) };
  },

  detail({ sides: [side] }, key) {
    const series = side.find(key);
    return series && seriesDetail(series);
  },

  json: (context) => ({ series: countersOf(context).map((series) => seriesJson(series, context.query.options)) }),
};
