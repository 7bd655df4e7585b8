// Each side's own summary. Row keys are the same on every side, so selecting a row selects it in all of them.
import type { StatId } from '../../protocol';
import { choiceControl } from '../controls';
import { functionsView } from '../summary/functionsView';
import { SUMMARY_VIEWS, summaryView, summaryViewsOf } from '../summary/summaryView';
import type { Table } from '../table';
import type { View, ViewContext } from '../view';

/** Half a panel shows only a few, so they are the ones that a comparison judges. */
const CALL_STATS: StatId[] = ['count', 'p50', 'p99', 'total'];

function eachAlone(context: ViewContext): ViewContext[] {
  return context.sides.map((side) => ({ ...context, sides: [side] }));
}

/** The name, then the figure that a comparison judges, then the rest. */
function withCentreFirst([name, ...rest]: Table['columns']): Table['columns'] {
  const centre = rest.find(({ id }) => id === 'p50') ?? rest.find(({ id }) => id === 'mean');
  return centre ? [name, centre, ...rest.filter((column) => column !== centre)] : [name, ...rest];
}

export const sideBySideView: View = {
  id: 'sideBySide',
  title: 'Side by side',
  available: ({ sides }) => sides.length > 1,
  unavailable: 'A comparison needs two sides.',

  build(context) {
    const alone = eachAlone(context);
    const kinds = SUMMARY_VIEWS.filter((view) => alone.every((each) => view.available(each)));
    const kind = kinds.find(({ id }) => id === context.query.choices?.summary) ?? kinds.at(0);
    const { options } = context.query;
    const query = {
      ...context.query,
      options: { ...options, stats: options.stats ?? (kind === functionsView ? CALL_STATS : undefined) },
    };
    const contents = alone.map(
      (each) => (kind ?? summaryViewsOf(each).at(0))?.build({ ...each, query }) ?? { blocks: [] },
    );
    const [{ controls = [], notes, filterLabel, stats }] = contents;
    const choices = kinds.map(({ id, title }): [string, string] => [id, title]);
    return {
      sideBySide: true,
      blocks: contents.flatMap(({ blocks }, i) =>
        blocks
          .filter((block) => block.kind === 'items')
          .slice(0, 1)
          .map((table) => ({
            ...table,
            columns: kind === functionsView ? table.columns : withCentreFirst(table.columns),
            id: `side${i}`,
            title: `${i === 0 ? 'Base' : 'New'}: ${context.sides[i].label}`,
          })),
      ),
      controls: [...(kinds.length > 1 ? [choiceControl(context, 'summary', 'Summary', choices)] : []), ...controls],
      notes,
      filterLabel,
      stats,
    };
  },

  json: (context) => ({
    sides: eachAlone(context).map((each) => ({ label: each.sides[0].label, ...summaryView.json(each) })),
  }),
};
