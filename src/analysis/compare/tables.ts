// One table of changes for each kind of data that the sides hold.
import type { Grain } from '../../model';
import { groupsByName, nameTitle } from '../summary/functionsView';
import { defineTable, type Table, type TableColumn } from '../table';
import type { ViewContext } from '../view';
import type { Change } from './change';
import * as columns from './columns';
import { type Comparison, comparisonsOf, GRAINS, joined, thresholdOf } from './comparison';
import { inOrder, type Standing, standingOf } from './order';

const TITLES: Record<Grain, [table: string, name: string]> = {
  call: ['Functions', 'Function'],
  sample: ['Profile', 'Function'],
  trial: ['Results', 'Benchmark'],
  interval: ['Counters', 'Counter'],
};

const among =
  (...standings: Standing[]) =>
  (change: Change): boolean =>
    standings.includes(standingOf(change));

/** The choices of the `show` control. */
export const VERDICT_FILTERS: Record<string, { label: string; keeps(change: Change): boolean }> = {
  all: { label: 'All verdicts', keeps: () => true },
  changed: { label: 'Changed', keeps: (change) => !among('same', 'unsure')(change) },
  worse: { label: 'Worse', keeps: among('cause', 'inherited') },
  better: { label: 'Better', keeps: ({ result }) => result.verdict === 'better' || result.tail?.verdict === 'better' },
  unsure: { label: 'Can’t tell', keeps: ({ result }) => result.verdict === 'unsure' },
  matched: { label: 'On both sides', keeps: (change) => change.isMatched },
  unmatched: { label: 'Added or removed', keeps: (change) => !change.isMatched },
};

export function withChosenVerdict({ query }: ViewContext, rows: Change[]): Change[] {
  const { show = 'all' } = query.choices ?? {};
  return show !== 'all' && Object.hasOwn(VERDICT_FILTERS, show) ? rows.filter(VERDICT_FILTERS[show].keeps) : rows;
}

export function changeTables(context: ViewContext): Table[] {
  const comparisons = comparisonsOf(context);
  const grains = GRAINS.filter((grain) => comparisons.some((each) => each.rows(context, grain).length > 0));
  const isFiltered = context.matches ?? (context.query.choices?.show ?? 'all') !== 'all';
  return (grains.length > 0 ? grains : GRAINS.slice(0, 1)).map((grain) => {
    const holdsFunctions = grain === 'call' || grain === 'sample';
    const [title, name] = TITLES[grain];
    const all = joined(comparisons.map((each) => each.rows(context, grain)));
    const rows = withChosenVerdict(context, joined(comparisons.map((each) => each.matchingRows(context, grain))));
    const isPair = comparisons.length === 1;
    const shape = {
      grain,
      threshold: thresholdOf(context),
      confidence: context.query.options.confidence ?? 95,
      totals: !groupsByName(context) || context.query.choices?.totals === 'shown',
    };
    return defineTable<Change>({
      id: grain === grains[0] ? 'changes' : `changes.${grain}`,
      title: grains.length > 1 ? title : undefined,
      functions: holdsFunctions && groupsByName(context),
      items: isPair ? rows : firstOfEachRow(inOrder(rows, context.checkCancelled)),
      key: (change) => change.key,
      columns: [
        ...columns.nameColumns(holdsFunctions ? nameTitle(context) : name, all),
        ...(isPair ? columns.pairColumns(all, shape) : columnsOfSides(comparisons, all, shape.threshold)),
      ],
      empty: isFiltered ? 'Nothing matches the filter.' : 'Nothing was measured in this scope.',
    });
  });
}

function firstOfEachRow(changes: Change[]): Change[] {
  const seen = new Set<string>();
  return changes.filter(({ key }) => !seen.has(key) && seen.add(key));
}

/** Three or more sides: the base's figure, then each side's figure, change and verdict. */
function columnsOfSides(comparisons: Comparison[], all: Change[], threshold: number): TableColumn<Change>[] {
  const identity = ({ key, series }: Change): string => `${series.grain} ${series.metric}\0${key}`;
  const stat = columns.statTitle(all);
  const labels = shortLabels(comparisons.map(({ label }) => label));
  const ofSides = comparisons.flatMap(({ changes }, i) => {
    const byRow = new Map(changes.map((change) => [identity(change), change]));
    return [
      columns.figureColumn('next', labels[i] + stat),
      columns.changeColumn(),
      columns.verdictColumn('Verdict'),
      ...(columns.hasTails(all) ? [columns.tailVerdictColumn(threshold)] : []),
    ].map((column): TableColumn<Change> => {
      const { cell, sortKey } = column;
      const own = (row: Change): Change | undefined => byRow.get(identity(row));
      return {
        ...column,
        id: `${column.id}${i + 1}`,
        cell: (row) => {
          const change = own(row);
          return change ? cell(change) : { missing: 'not on this side' };
        },
        sortKey: sortKey && ((row) => sortKey(own(row) ?? row)),
      };
    });
  });
  return [columns.figureColumn('base', `Base${stat}`), ...ofSides];
}

/** File names, where they alone tell the sides apart. */
export function shortLabels(labels: string[]): string[] {
  const names = labels.map((label) => label.split(/[\\/]/).filter(Boolean).pop() ?? label);
  return new Set(names).size === names.length ? names : labels;
}
