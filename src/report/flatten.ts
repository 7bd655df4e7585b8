// The text form of each block, shared by the terminal, Markdown and CSV.
import {
  type Block,
  type Cell,
  type ChartBlock,
  type Column,
  type FlameBlock,
  type HeatMapBlock,
  type ListBlock,
  type Document,
  type Sentence,
  type SideHeader,
  narrowings,
} from '../protocol';

export interface FlatTable {
  kind: 'table';
  title?: string;
  caption?: Sentence;
  columns: Column[];
  rows: Cell[][];
  empty?: string;
}

export type FlatBlock = FlatTable | ListBlock;

export function flatten(block: Block): FlatBlock[] {
  switch (block.kind) {
    case 'list':
      return [block];
    case 'table': {
      const hasText = block.columns.map(({ role }) => role !== 'graphic');
      const kept = <T>(all: T[]): T[] => (hasText.includes(false) ? all.filter((_, i) => hasText[i]) : all);
      return [
        {
          kind: 'table',
          title: block.title,
          empty: block.empty,
          columns: kept(block.columns),
          rows: block.rows.map(({ cells }) => kept(cells)),
        },
      ];
    }
    case 'chart':
      return [chartTable(block)];
    case 'heatMap':
      return [heatMapTable(block)];
    case 'flame':
      return flameTables(block);
  }
}

function columnsOf(name: string, ...numbers: string[]): Column[] {
  return [
    { id: name, title: name, role: 'name' },
    ...numbers.map((title): Column => ({ id: title, title, role: 'number' })),
  ];
}

function numberCell(value: number | null | undefined, unit: string): Cell {
  return value === null || value === undefined ? { missing: 'no value' } : { value, unit };
}

function chartTable({ title, x, y, plots }: ChartBlock): FlatTable {
  const hasRange = plots.some(({ points }) => points.some(({ low }) => low !== undefined));
  const rows = plots.flatMap(({ label, points }) =>
    points.map((point) => [
      label,
      x.labels?.[point.x] ?? numberCell(point.x, x.unit),
      ...[point.y, ...(hasRange ? [point.low, point.high] : [])].map((value) => numberCell(value, y.unit)),
    ]),
  );
  return {
    kind: 'table',
    title,
    columns: columnsOf('Series', x.title ?? 'x', y.title ?? 'y', ...(hasRange ? ['Low', 'High'] : [])),
    rows,
  };
}

function heatMapTable({ title, rowLabels, columns, columnUnit, values, unit }: HeatMapBlock): FlatTable {
  const rows = columns.map((start, column) => [
    numberCell(start, columnUnit),
    ...values.map((row) => numberCell(row[column], unit)),
  ]);
  return { kind: 'table', title, columns: columnsOf('At', ...rowLabels), rows };
}

/** Deeper frames say their depth, as indenting 100,000 levels would take gigabytes. */
const DEEPEST_INDENT = 40;

function flameTables({ title, panes, unit, total }: FlameBlock): FlatTable[] {
  return panes.map(({ title: caption, frames }, pane) => {
    const differential = frames.some(({ baseValue }) => baseValue !== undefined);
    const rows = frames.map(({ name, depth, value, self, baseValue }) => [
      (depth > DEEPEST_INDENT ? `(${depth}) ` : '') + '· '.repeat(Math.min(depth, DEEPEST_INDENT)) + name,
      ...[value, self, ...(differential ? [baseValue] : [])].map((amount) => numberCell(amount, unit)),
      numberCell(total > 0 ? value / total : undefined, 'share'),
    ]);
    const columns = columnsOf('Call path', 'Total', 'Self', ...(differential ? ['Base total'] : []), 'Share');
    return { kind: 'table', title: pane === 0 ? title : undefined, caption, columns, rows };
  });
}

/** One line per side: its role in a comparison, its label and its facts. Then how the figures are narrowed. */
export function headingLines({ report: { sides, scopeChoices }, query }: Document): Sentence[] {
  const line = ({ label, facts }: SideHeader, index: number): Sentence => [
    sides.length === 1 ? '' : index === 0 ? 'Base: ' : 'New: ',
    { text: label, code: true },
    ...facts.flatMap((fact) => [' · ', ...fact]),
  ];
  const narrowed = narrowings(query?.scope ?? {}, scopeChoices.laneNoun);
  return [...sides.map(line), ...narrowed.map(({ text }) => text)];
}

/** Numbers the distinct notes of a table's cells. Weak figures share one mark, since each only lacks values. */
export class Footnotes {
  private readonly marks = new Map<string, string>();
  private numbered = 0;

  markOf(cell: Cell): string {
    if (typeof cell === 'string' || !('note' in cell) || !cell.note) return '';
    const weak = 'weak' in cell && cell.weak;
    const note = weak ? 'Rests on too few values to be trusted.' : cell.note;
    if (!this.marks.has(note)) this.marks.set(note, weak ? '?' : `(${++this.numbered})`);
    return this.marks.get(note) ?? '';
  }

  lines(): string[] {
    return [...this.marks].map(([note, mark]) => `${mark} ${note}`);
  }
}
