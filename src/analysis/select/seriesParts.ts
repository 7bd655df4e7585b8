// Splits a scoped dataset by subject and metric.
import { groupRows, type Metric, type Stacks } from '../../model';
import type { ScopedDataset, SeriesPart } from './series';
import { callTotals, sampleTotals } from './totals';

export type PartVisitor = (subjectId: number, metric: Metric, part: SeriesPart) => void;

const NO_ROWS = new Uint32Array(0);
const NO_VALUES = new Float64Array(0);

export function forEachPart(source: ScopedDataset, subjectCount: number, visit: PartVisitor): void {
  const { stacks, reported } = source.dataset;
  if (stacks) sampleParts(source, stacks, subjectCount, visit);
  else rowParts(source, subjectCount, visit);
  for (const entry of reported) {
    const { figures, definition = 'as the file reports' } = entry;
    visit(source.subjectIds[entry.subject], entry, {
      source,
      rows: NO_ROWS,
      values: NO_VALUES,
      figures,
      reported: definition,
    });
  }
}

function sampleParts(source: ScopedDataset, stacks: Stacks, subjectCount: number, visit: PartVisitor): void {
  for (const { metric, unit, values } of source.dataset.measures) {
    const totals = sampleTotals(source, stacks, values, subjectCount);
    for (const kind of ['self', 'total'] as const) {
      const named: Metric = { metric: `${kind}_${metric}`, unit, better: 'lower' };
      totals[kind].forEach((sum, id) => {
        if (totals.total[id] !== 0) visit(id, named, { source, rows: NO_ROWS, values: NO_VALUES, figures: { sum } });
      });
    }
  }
}

function rowParts(source: ScopedDataset, subjectCount: number, visit: PartVisitor): void {
  const { measures, depth } = source.dataset;
  if (measures.length === 0) return;
  const { starts, order } = groupRows(source.dataset.subject, subjectCount, source.subjectIds, source.picked);
  let totals: Float64Array | undefined;
  for (let id = 0; id < subjectCount; id++) {
    if (starts[id] === starts[id + 1]) continue;
    const rows = order.subarray(starts[id], starts[id + 1]);
    for (const measure of measures) {
      const { values } = measure;
      if (!hasValue(rows, values)) continue;
      const nests = depth && measure.metric === 'duration';
      const total = nests ? (): number => (totals ??= callTotals(source, depth, values, subjectCount))[id] : undefined;
      visit(id, measure, { source, rows, values, total });
    }
  }
}

function hasValue(rows: Uint32Array, values: Float64Array): boolean {
  for (let i = 0; i < rows.length; i++) if (!Number.isNaN(values[rows[i]])) return true;
  return false;
}
