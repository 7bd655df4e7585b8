// Each side's own summary. Row keys are the same on every side, so selecting a row selects it in all of them.
import { choiceControl } from '../controls';
import { SUMMARY_VIEWS, summaryView, summaryViewsOf } from '../summary/summaryView';
import type { View, ViewContext } from '../view';

function eachAlone(context: ViewContext): ViewContext[] {
  return context.sides.map((side) => ({ ...context, sides: [side] }));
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
    const contents = alone.map((each) => (kind ?? summaryViewsOf(each).at(0))?.build(each) ?? { blocks: [] });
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
