import type { JsonSeries } from '../../protocol';
import { resultsView } from '../benchmarks/resultsView';
import { countersView } from '../counters/countersView';
import type { View, ViewContext } from '../view';
import { summaryFindings } from '../why';
import { functionsView } from './functionsView';
import { profileView } from './profileView';

/** One per kind of data. A trace with counter tracks has two of them. */
export const SUMMARY_VIEWS: View[] = [functionsView, profileView, resultsView, countersView];

/** The summary views that a single side has. */
export function summaryViewsOf(context: ViewContext): View[] {
  return SUMMARY_VIEWS.filter((view) => view.available(context));
}

/** Every summary table at once, for the command line, which has no tabs. */
export const summaryView: View = {
  id: 'summary',
  title: 'Summary',
  hidden: true,
  available: ({ sides }) => sides.length === 1,
  findings: summaryFindings,

  build(context) {
    const views = summaryViewsOf(context);
    const contents = views.map((view) => view.build(context));
    return {
      blocks: contents.flatMap(({ blocks }, i) =>
        blocks.map((block) => (views.length > 1 ? { title: views[i].title, ...block } : block)),
      ),
      controls: contents.flatMap(({ controls = [] }) => controls),
      notes: contents.flatMap(({ notes = [] }) => notes),
    };
  },

  detail: (context, key) => summaryViewsOf(context)[0].detail?.(context, key),

  json: (context) => ({
    series: summaryViewsOf(context).flatMap((view) => (view.json(context) as { series: JsonSeries[] }).series),
  }),
};
