// A sampled profile: shares of samples, never per-call percentiles.
import type { Cell, Quantity } from '../../protocol';
import { groupByControls, metricControl } from '../controls';
import type { Selection } from '../select/selection';
import type { Series } from '../select/series';
import { nameCell } from '../seriesColumns';
import { defineTable, type TableColumn } from '../table';
import type { View, ViewContext } from '../view';
import { summaryFindings, whyBlocks } from '../why';
import { groupsByName, nameTitle } from './functionsView';
import { detailHeading } from './seriesDetail';
import { seriesJson } from './seriesJson';

type Kind = 'self' | 'total';

/** The weights that a side's samples carry: `samples`, and perhaps others such as `cpu`. */
export function weightsOf(side: Selection): string[] {
  return side.memo('weights', () => {
    const sampled = side.datasets.filter(({ dataset }) => dataset.grain === 'sample');
    return [...new Set(sampled.flatMap(({ dataset }) => dataset.measures.map(({ metric }) => metric)))];
  });
}

export function weightOf({ sides, query }: ViewContext): string {
  const weights = weightsOf(sides[0]);
  return weights.find((weight) => weight === query.metric) ?? weights[0];
}

/** The weight of all samples in scope. */
function wholeWeight(side: Selection, weight: string): number {
  return side.memo(`whole ${weight}`, () =>
    side
      .series()
      .reduce((sum, series) => sum + (series.metric === `self_${weight}` ? (series.stat('sum') ?? 0) : 0), 0),
  );
}

function figuresOf(context: ViewContext, row: Series, kind: Kind): { amount: Quantity; share: Quantity } | undefined {
  const [side] = context.sides;
  const weight = weightOf(context);
  const series = side.sibling(row, `${kind}_${weight}`);
  const value = series?.stat('sum');
  if (!series || value === undefined) return undefined;
  return {
    amount: { value, unit: series.unit },
    share: { value: value / wholeWeight(side, weight), unit: 'share' },
  };
}

function columnsFor(context: ViewContext, kind: Kind, title: string, help: string): TableColumn<Series>[] {
  const cell =
    (figure: 'amount' | 'share') =>
    (series: Series): Cell =>
      figuresOf(context, series, kind)?.[figure] ?? { missing: 'no samples' };
  return [
    { id: kind, title, help, role: 'number', cell: cell('amount') },
    { id: `${kind}Share`, title: `${title} share`, help, role: 'number', cell: cell('share') },
  ];
}

function functionsOf(context: ViewContext): Series[] {
  const metric = `total_${weightOf(context)}`;
  return context.sides[0]
    .series(context.matches)
    .filter((series) => series.grain === 'sample' && series.metric === metric);
}

export const profileView: View = {
  id: 'profile',
  title: 'Profile',
  available: ({ sides }) => sides.length === 1 && sides[0].has('sample'),
  findings: summaryFindings,

  build(context) {
    const weights = weightsOf(context.sides[0]);
    const table = defineTable<Series>({
      id: 'profile',
      functions: groupsByName(context),
      items: functionsOf(context),
      key: (series) => series.key,
      columns: [
        { id: 'name', title: nameTitle(context), role: 'name', cell: (series) => nameCell(series.subject) },
        ...columnsFor(context, 'self', 'Self', 'Samples taken in the function’s own code.'),
        ...columnsFor(
          context,
          'total',
          'Total',
          'Samples with the function anywhere on the stack. Recursion counts once.',
        ),
      ],
      defaultSort: { column: 'self', descending: true },
      empty: context.matches ? 'No function matches the filter.' : 'No samples are in this scope.',
    });
    const weightControl = metricControl(
      context,
      weights.map((weight) => [weight, `Weigh by ${weight}`]),
    );
    return {
      blocks: [table],
      filterLabel: 'Filter functions',
      controls: [...groupByControls(context), ...(weights.length > 1 ? [weightControl] : [])],
    };
  },

  detail(context, key) {
    const series = context.sides[0].find(key, `total_${weightOf(context)}`);
    if (!series) return undefined;
    const facts = (['self', 'total'] as const).flatMap((kind) => {
      const figures = figuresOf(context, series, kind);
      return figures ? [[{ text: `${kind} `, tone: 'muted' as const }, figures.share]] : [];
    });
    return {
      ...detailHeading(series.subject, groupsByName(context)),
      facts,
      controls: [],
      blocks: whyBlocks(context, series),
    };
  },

  json: ({ sides: [side], matches, query }) => ({
    series: side
      .series(matches)
      .filter(({ grain }) => grain === 'sample')
      .map((series) => seriesJson(series, query.options)),
  }),

  hints: (context) =>
    functionsOf(context).flatMap((series) => {
      const { name, key, subject } = series;
      const [self, total] = [figuresOf(context, series, 'self'), figuresOf(context, series, 'total')];
      if (!self || !total) return [];
      const figures = Object.entries({ self, total }).map(([label, { amount, share }]) => ({
        label,
        value: [share, ' (', amount, ')'],
      }));
      return { name, key, code: subject.code, summary: ['self ', self.share, ' · total ', total.share], figures };
    }),
};
