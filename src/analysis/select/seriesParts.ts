// Splits a scoped dataset by subject and metric.
import type { Metric, Stacks } from '../../model';
import { GroupedColumn } from './groupedColumn';
import { Grouping, WholePart } from './grouping';
import type { ScopedDataset, SeriesPart } from './series';
import { sampleTotals } from './totals';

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
  const grouping = new Grouping(source, subjectCount);
  for (const measure of source.dataset.measures) {
    const column = new GroupedColumn(source, measure.values, subjectCount);
    for (let id = 0; id < subjectCount; id++)
      if (column.has(id)) visit(id, measure, new WholePart(grouping, column, id));
  }
}
