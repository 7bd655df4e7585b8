import { type Block, type Detail, rowKey, type Sentence, type StatId } from '../../protocol';
import { Selection } from '../select/selection';
import type { Series } from '../select/series';
import { statColumn } from '../seriesColumns';
import { seriesDetail } from '../summary/seriesDetail';
import { trimmedFigures } from '../summary/seriesJson';
import { defineTable, SortedTable, type Table } from '../table';
import type { ViewContext } from '../view';

const MOST_ROWS = 256;
const LANE_STATS: StatId[] = ['count', 'p50', 'mean', 'min', 'max'];

/** A detail's tables are sent whole, so a long one says in its title that it is only the start. */
export function detailTable(table: Table): Block {
  const { items, title } = table;
  const part = items.length > MOST_ROWS ? ` (the first ${MOST_ROWS} of ${items.length.toLocaleString('en-US')})` : '';
  return new SortedTable({ ...table, title: title + part, items: items.slice(0, MOST_ROWS) }).block(MOST_ROWS);
}

export function resultDetail(context: ViewContext, series: Series): Detail {
  const detail = seriesDetail(series);
  return {
    ...detail,
    facts: [...detail.facts, ...trimmedFacts(context, series)],
    blocks: [...detail.blocks, ...laneBlocks(context, series), ...trialBlocks(context, series)],
  };
}

function trimmedFacts({ query: { options } }: ViewContext, series: Series): Sentence[] {
  const { mean, err } = trimmedFigures(series, options) ?? {};
  if (mean === undefined || err === undefined) return [];
  const { unit } = series;
  const how = ` at ${options.confidence ?? 95}% confidence${options.trim ? `, after trimming ${options.trim}%` : ''}`;
  return [
    [
      { text: options.trim ? 'trimmed mean ' : 'mean ', tone: 'muted' },
      { value: mean, unit },
      ' ± ',
      { value: err, unit },
      { text: how, tone: 'muted' },
    ],
  ];
}

function trialBlocks({ query: { options } }: ViewContext, series: Series): Block[] {
  if (!series.hasValues || (series.stat('count') ?? 0) < 2) return [];
  const values = series.values();
  const { min = -Infinity, max = Infinity } = trimmedFigures(series, options) ?? {};
  const table = defineTable<number>({
    id: 'trials',
    title: 'Each trial',
    items: Array.from(values.keys()),
    key: (i) => `trial ${i}`,
    columns: [
      { id: 'trial', title: 'Trial', role: 'name', cell: (i) => String(i + 1) },
      {
        id: 'value',
        title: 'Value',
        role: 'number',
        cell: (i) => ({
          value: values[i],
          unit: series.unit,
          ...((values[i] < min || values[i] > max) && { tone: 'muted', note: 'Left out of the trimmed mean.' }),
        }),
      },
    ],
  });
  return [detailTable(table)];
}

/** Each rank or fork alone, under a row that combines them. */
function laneBlocks({ sides: [side] }: ViewContext, { name, param, metric }: Series): Block[] {
  const lanes = side.runs.flatMap((run) => run.lanes);
  if (lanes.length < 2 || side.scope.acrossLanes === 'each' || side.has('call') || side.has('sample')) return [];
  const { label, runs, scope, options } = side;
  const apart = side.memo('lanes apart', () => new Selection(label, runs, { ...scope, acrossLanes: 'each' }, options));
  const items = [...new Set(lanes.map((lane) => lane.name))].flatMap((lane) => {
    const series = apart.find(rowKey({ name, param: `${param} ${lane}`.trim(), metric }));
    return series ? { lane, series } : [];
  });
  if (items.length < 2) return [];
  const { kind } = lanes[0];
  const table = defineTable<(typeof items)[number]>({
    id: 'lanes',
    title: `Each ${kind}`,
    items,
    key: ({ series }) => series.key,
    columns: [
      { id: 'lane', title: kind[0].toUpperCase() + kind.slice(1), role: 'name', cell: ({ lane }) => lane },
      ...LANE_STATS.map((id) => statColumn<(typeof items)[number]>(id, ({ series }) => series, LANE_STATS)),
    ],
  });
  return [detailTable(table)];
}
