import { acrossLanesControls } from '../controls';
import type { Series } from '../select/series';
import { seriesDetail } from '../summary/seriesDetail';
import { seriesJson } from '../summary/seriesJson';
import { seriesTable } from '../summary/seriesTable';
import type { View, ViewContext } from '../view';
import { summaryFindings } from '../why';

function resultsOf({ sides: [side], matches }: ViewContext): Series[] {
  return side.series(matches).filter(({ grain }) => grain === 'trial');
}

export const resultsView: View = {
  id: 'results',
  title: 'Results',
  available: ({ sides }) => sides.length === 1 && sides[0].has('trial'),
  findings: summaryFindings,

  build(context) {
    const { table, stats } = seriesTable(context, resultsOf(context), {
      id: 'results',
      nameTitle: 'Benchmark',
      countTitle: 'Repetitions',
      usualStats: ['count', 'p50', 'mean', 'stddev', 'min', 'max'],
    });
    return { blocks: [table], stats, filterLabel: 'Filter results', controls: acrossLanesControls(context) };
  },

  detail({ sides: [side] }, key) {
    const series = side.find(key);
    return series && seriesDetail(series);
  },

  json: (context) => ({ series: resultsOf(context).map((series) => seriesJson(series, context.query.options)) }),
};
