// What the reports of mpiperf, OSU and IMB have in common: fixed-width rows of summary figures, one per message size.
import type { Metric } from '../../../model';
import type { Figures, StatId } from '../../../protocol';
import { decimalsIn, parseNumber } from '../../shared/localeNumber';
import { noteCutOff, noteUnreadable } from '../../shared/resultProblems';
import type { RunBuilder } from '../../shared/runBuilder';

export const BANDWIDTH: Metric = { metric: 'bandwidth', unit: 'MB/s', better: 'higher' };
export const MESSAGE_RATE: Metric = { metric: 'message_rate', unit: 'msg/s', better: 'higher' };
export const OVERLAP: Metric = { metric: 'overlap', unit: '%', better: 'higher' };

/** Where a figure stands in a row, and what to multiply it by. */
export interface FigureColumn {
  index: number;
  metric: Metric;
  figure: StatId;
  scale: number;
}

export interface ReportedRow {
  name: string;
  size?: string;
  /** Such as the process count. Each joins the param only if it differs between the rows of this name. */
  settings: Record<string, string | undefined>;
  /** Always in the param, such as "rank=1". */
  qualifiers?: string[];
  line: number;
  cells: string[];
  columns: FigureColumn[];
  /** How the times are defined. */
  definition: string;
  help?: string;
  note?: string;
}

export const numberIn = (cell = ''): number => parseNumber(cell, 'either');

export class ReportedRows {
  private readonly rows: ReportedRow[] = [];
  private previous = '';

  constructor(private readonly out: RunBuilder) {}

  /** The cells of a line that starts with a number. Undefined for any other, and for a damaged row, which is noted. */
  cellsOf(text: string, width: number, line: number, ended: boolean): string[] | undefined {
    const cells = text.trim().split(/\s+/);
    if (Number.isNaN(numberIn(cells[0]))) return undefined;
    const previous = this.previous;
    this.previous = text.trimEnd();
    if (!ended && (cells.length < width || endsEarly(this.previous, previous))) noteCutOff(this.out, line);
    else if (cells.length === width) return cells;
    // A log line may start with a number too.
    else if (cells.length === 1 || !Number.isNaN(numberIn(cells[1]))) noteUnreadable(this.out, line);
    return undefined;
  }

  add(row: ReportedRow): void {
    if (row.columns.some(({ index }) => !Number.isNaN(numberIn(row.cells[index])))) this.rows.push(row);
    else noteUnreadable(this.out, row.line);
  }

  finish(): void {
    const firstSettings = new Map<string, ReportedRow['settings']>();
    const varying = new Set<string>();
    for (const { name, settings } of this.rows) {
      const first = firstSettings.get(name) ?? settings;
      firstSettings.set(name, first);
      for (const key in settings) if (settings[key] !== first[key]) varying.add(`${name}\0${key}`);
    }
    for (const { name, size, settings, qualifiers = [], line, cells, columns, definition, help, note } of this.rows) {
      const told = Object.entries(settings).filter(([key, value]) => value && varying.has(`${name}\0${key}`));
      const param = [size, ...told.map(([key, value]) => `${key}=${value}`), ...qualifiers].filter(Boolean).join(' ');
      const subject = this.out.subject(name, param, { help, note });
      this.out.foundAt(subject, line);
      const byMetric = new Map<string, { metric: Metric; figures: Figures }>();
      for (const { index, metric, figure, scale } of columns) {
        const entry = byMetric.get(metric.metric) ?? { metric, figures: {} };
        byMetric.set(metric.metric, entry);
        entry.figures[figure] = numberIn(cells[index]) * scale;
      }
      for (const { metric, figures } of byMetric.values())
        this.out.report('trial', subject, metric, figures, metric.metric === 'time' ? definition : undefined);
    }
  }
}

/** Rows have a fixed number of decimals, and whole numbers are right-aligned. */
function endsEarly(row: string, previous: string): boolean {
  if (decimalsIn(previous) > 0) return decimalsIn(row) < decimalsIn(previous);
  return /\d$/.test(previous) && previous.includes('    ') && row.length < previous.length;
}

/** "Pure Comm." → `pure_comm`. */
export function metricName(title: string): string {
  return (title.toLowerCase().match(/[a-z\d]+/g) ?? []).join('_');
}

/** What OSU and IMB mean by their figures. */
export function averageDefinition(columns: FigureColumn[]): string {
  return columns.some(({ figure }) => figure === 'min')
    ? 'min and max are of the ranks’ averages'
    : 'average of a loop';
}
