// A counter on each CPU or thread over time, so that one that is hot or idle stands out.
import type { HeatMapBlock, Sentence } from '../../protocol';
import type { Series } from '../select/series';

const MOST_COLUMNS = 200;
const MOST_ROWS = 256;

interface LaneTotal {
  name: string;
  sum: number;
  count: number;
}

/** Lanes match across runs by name. `moment` is the row's time, or the number of its run of perf. */
function forEachValue(
  series: Series,
  visit: (lane: LaneTotal, moment: number, value: number) => void,
  lanes: Map<string, LaneTotal>,
): void {
  for (const { source, rows, values } of series.parts) {
    const { lane, at, tick, sumOnly } = source.dataset;
    if (!lane) continue;
    const totals = source.run.lanes.map(({ name }) => {
      if (!lanes.has(name)) lanes.set(name, { name, sum: 0, count: 0 });
      return lanes.get(name) as LaneTotal;
    });
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      if (!Number.isNaN(values[row]) && !sumOnly?.[row])
        visit(totals[lane[row]], at ? at[row] : (tick?.[row] ?? 0) + 1, values[row]);
    }
  }
}

/** Undefined unless the series has values on several lanes. */
export function laneHeatMap(series: Series): { block: HeatMapBlock; facts: Sentence[] } | undefined {
  const lanes = new Map<string, LaneTotal>();
  const moments = new Set<number>();
  forEachValue(
    series,
    (lane, moment, value) => {
      lane.sum += value;
      lane.count++;
      moments.add(moment);
    },
    lanes,
  );
  const mean = ({ sum, count }: LaneTotal): number => sum / count;
  const ranked = [...lanes.values()].filter(({ count }) => count > 0).sort((a, b) => mean(b) - mean(a));
  if (ranked.length < 2) return undefined;

  const { compare } = new Intl.Collator('en', { numeric: true });
  const extremes = ranked.filter((_, i) => i < MOST_ROWS / 2 || i >= ranked.length - MOST_ROWS / 2);
  const shown = extremes.sort((a, b) => compare(a.name, b.name));
  // Every column gets equally many moments: bins of equal time would leave stripes between a group's turns.
  const ordered = Float64Array.from(moments).sort();
  const perColumn = Math.ceil(ordered.length / MOST_COLUMNS);
  const columns = [...ordered.filter((_, i) => i % perColumn === 0)];
  const cells = new Map(
    shown.map((lane) => [lane, { sums: new Float64Array(columns.length), counts: new Uint32Array(columns.length) }]),
  );
  let column = 0;
  forEachValue(
    series,
    (lane, moment, value) => {
      if (moment < columns[column]) column = 0;
      while (moment >= columns[column + 1]) column++;
      const cell = cells.get(lane);
      if (!cell) return;
      cell.sums[column] += value;
      cell.counts[column]++;
    },
    lanes,
  );

  const { run, dataset } = series.parts[0].source;
  const { kind } = run.lanes[0];
  const remarks = [
    perColumn > 1 ? `means of ${perColumn} intervals` : '',
    shown.length < ranked.length ? `the ${MOST_ROWS / 2} highest and lowest of ${ranked.length}` : '',
  ].filter(Boolean);
  const fact = (label: string, lane: LaneTotal): Sentence => [
    { text: `${label} mean `, tone: 'muted' },
    { value: mean(lane), unit: series.unit },
    ` on ${lane.name}`,
  ];
  return {
    facts: [fact('highest', ranked[0]), fact('lowest', ranked[ranked.length - 1])],
    block: {
      kind: 'heatMap',
      id: 'lanes',
      title: `Each ${kind}${dataset.at ? ' over time' : ''}${remarks.length ? ` (${remarks.join('; ')})` : ''}`,
      unit: series.unit,
      rowLabels: shown.map(({ name }) => name),
      columns,
      columnUnit: dataset.at ? 'ns' : 'count',
      values: [...cells.values()].map(({ sums, counts }) =>
        Array.from(sums, (sum, i) => (counts[i] ? sum / counts[i] : null)),
      ),
    },
  };
}
