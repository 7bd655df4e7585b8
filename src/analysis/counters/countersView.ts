import type { Control, Detail, Sentence, StatId } from '../../protocol';
import { acrossLanesControls, control, metricControl } from '../controls';
import type { Series } from '../select/series';
import { seriesDetail } from '../summary/seriesDetail';
import { seriesJson } from '../summary/seriesJson';
import { seriesTable } from '../summary/seriesTable';
import type { TableColumn } from '../table';
import type { View, ViewContext } from '../view';
import { summaryFindings } from '../why';
import { counterSetsOf } from './counterSets';
import { CPUS, cpuNamed, likeliestCpus } from './cpuChoice';
import { withGaps } from './gaps';
import { laneHeatMap } from './laneHeatMap';
import { cpuList, RATIO_CATEGORY } from './ratios';

const USUAL_STATS: StatId[] = ['count', 'geomean', 'p10', 'p50', 'p90', 'p95', 'p99', 'p99.9', 'max'];
const CHART_ORDER = ['overTime', 'lanes', 'histogram'];
const LEADING = 'leading';
const EVERY = 'all';

function countersOf({ sides: [side], matches }: ViewContext): Series[] {
  return side.series(matches).filter(({ grain }) => grain === 'interval');
}

export const countersView: View = {
  id: 'counters',
  title: 'Counters',
  available: ({ sides }) => sides.length === 1 && sides[0].has('interval'),
  findings: summaryFindings,

  build(context) {
    const { items, controls } = ofChosenMetric(context, countersOf(context));
    // One run of perf gives one value of each counter, which every percentile would only repeat.
    const isOneValue = items.length > 0 && items.every((series) => series.hasValues && hasOneRow(series));
    const { table, stats } = seriesTable(context, items, {
      id: 'counters',
      nameTitle: 'Counter',
      countTitle: 'Values',
      usualStats: isOneValue ? ['mean'] : USUAL_STATS,
      moreColumns: meaningColumns(items),
    });
    const columns = table.columns.map((column) =>
      isOneValue && !context.query.options.stats && column.id === 'mean'
        ? { ...column, title: 'Value', help: undefined }
        : column,
    );
    const cpu = cpuChoice(context);
    return {
      blocks: [{ ...table, columns }],
      stats,
      filterLabel: 'Filter counters',
      controls: [...controls, ...acrossLanesControls(context), ...cpu.controls],
      notes: cpu.notes,
    };
  },

  detail({ sides: [side] }, key) {
    const series = side.find(key);
    return series && counterDetail(series);
  },

  json: (context) => ({ series: countersOf(context).map((series) => seriesJson(series, context.query.options)) }),
};

function hasOneRow({ parts }: Series): boolean {
  return parts.length === 1 && parts[0].rows.length === 1 && !parts[0].source.dataset.sumOnly?.[parts[0].rows[0]];
}

/** Live counters have a value, a delta and a rate, of which each starts with the one that suits it. */
function ofChosenMetric(context: ViewContext, all: Series[]): { items: Series[]; controls: Control[] } {
  const measures = context.sides[0].datasets.flatMap(({ dataset }) =>
    dataset.grain === 'interval' ? dataset.measures : [],
  );
  const metrics = [...new Set(measures.map(({ metric }) => metric))];
  if (metrics.length < 2) return { items: all, controls: [] };
  const choice = metricControl(context, [
    [LEADING, 'Rate, or value of gauges'],
    ...metrics.map((metric): [string, string] => [metric, metric[0].toUpperCase() + metric.slice(1)]),
    [EVERY, 'All metrics'],
  ]);
  const keyOf = ({ name, param }: Series): string => `${name}\0${param}`;
  const leading = new Map<string, Series>();
  for (const series of all) {
    if (!leading.has(keyOf(series)) || series.metric === series.subject.leadingMetric)
      leading.set(keyOf(series), series);
  }
  const isShown = (series: Series): boolean =>
    choice.value === EVERY || series.metric === choice.value || series.subject.category === RATIO_CATEGORY;
  return { items: choice.value === LEADING ? [...leading.values()] : all.filter(isShown), controls: [choice] };
}

function meaningColumns(items: Series[]): TableColumn<Series>[] {
  const better: TableColumn<Series> = {
    id: 'better',
    title: 'Better',
    help: 'The direction in which a change is an improvement.',
    role: 'text',
    cell: (series) => ({ text: series.better ?? '', tone: 'muted' }),
  };
  const meaning: TableColumn<Series> = {
    id: 'meaning',
    title: 'Meaning',
    role: 'text',
    cell: ({ subject }) => ({ text: subject.help ?? '', tone: 'muted' }),
  };
  return [
    ...(items.some((series) => series.better) ? [better] : []),
    ...(items.some(({ subject }) => subject.help) ? [meaning] : []),
  ];
}

/** Says whose ratios are on show, where the counters are those of a particular CPU. */
function cpuChoice({ sides: [side], query }: ViewContext): { controls: Control[]; notes: Sentence[] } {
  const detected = side.memo('cpus', () => likeliestCpus(side.runs.flatMap(counterSetsOf)));
  if (detected.length === 0) return { controls: [], notes: [] };
  const chosen = query.options.cpu ? cpuNamed(query.options.cpu).name : '';
  const choices = CPUS.map(({ name }): [string, string] => [name, `Ratios of ${name}`]);
  return {
    controls: [
      control('cpu', 'CPU model', chosen, [['', 'Detect the CPU'], ...choices], (cpu) => ({ options: { cpu } })),
    ],
    notes: [
      [
        chosen
          ? `The ratios are those of ${chosen}.`
          : `Going by the counter names, the ratios are those of ${cpuList(detected)}.`,
      ],
    ],
  };
}

function counterDetail(series: Series): Detail {
  const detail = seriesDetail(series);
  const lanes = laneHeatMap(series);
  const rank = ({ id }: { id: string }): number =>
    CHART_ORDER.includes(id) ? CHART_ORDER.indexOf(id) : CHART_ORDER.length;
  const sum = series.subject.category === RATIO_CATEGORY || !isCount(series) ? undefined : series.stat('sum');
  const total: Sentence[] =
    sum === undefined
      ? []
      : [
          [
            { text: 'sum ', tone: 'muted' },
            { value: sum, unit: series.unit },
          ],
        ];
  return {
    ...detail,
    facts: [...total, ...(lanes?.facts ?? []), ...detail.facts],
    blocks: [...(isPolled(series) ? detail.blocks.map(withGaps) : detail.blocks), ...(lanes ? [lanes.block] : [])].sort(
      (a, b) => rank(a) - rank(b),
    ),
  };
}

function isPolled({ parts: [{ source }] }: Series): boolean {
  return source.dataset.measures.some(({ metric }) => metric === 'delta');
}

/** Its values are amounts per interval, which add up, and not levels. */
function isCount({ metric, parts: [{ source }] }: Series): boolean {
  const { elapsed, at, measures } = source.dataset;
  return metric === 'delta' || (measures.length === 1 && at !== undefined && elapsed !== undefined);
}
