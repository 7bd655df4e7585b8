// Kernels by cases: which implementation of one job is best, and by how much the others trail it.
import type { Subject } from '../../../model';
import type { Direction } from '../../../protocol';
import type { Series } from '../../select/series';
import { centreOf } from '../results';

export const USUAL_MARKER = 'ukernel';
/** A ratio below the first limit is in band 0, and so on; from the last on, in band 4. */
export const BAND_LIMITS = [1.01, 1.1, 1.25, 2];

export interface Place {
  /** The kernel's text before the marker. */
  group: string;
  kernel: string;
  column: string;
  /** The segments before the kernel. */
  prefix: string;
}

export interface RankedKernel {
  kernel: string;
  production: boolean;
  /** By column. A time of 0 and a failed benchmark have no entry. */
  cells: Map<string, { value: number; ratio: number }>;
  /** Undefined when it has no cell. */
  geomeanRatio?: number;
  missing: number;
}

export interface Matrix {
  group: string;
  metric: string;
  unit: string;
  better?: Direction;
  columns: string[];
  best: Map<string, { value: number; kernel: string }>;
  /** Best first; kernels with gaps after all that have none. */
  rows: RankedKernel[];
}

export function bandOf(ratio: number): number {
  return BAND_LIMITS.filter((limit) => ratio >= limit).length;
}

/** Without a marker the kernel is the first segment of the name. With one, a name that lacks it has no place. */
export function placeOf({ name, param }: Pick<Subject, 'name' | 'param'>, marker?: string): Place | undefined {
  const segments = name.split('/');
  const at = marker ? segments.findLastIndex((segment) => segment.includes(marker)) : 0;
  if (at < 0) return undefined;
  const kernel = marker ? segments[at].replace(/^BM_/, '') : segments[at];
  return {
    group: marker ? kernel.slice(0, Math.max(0, kernel.indexOf(marker))) : '',
    kernel,
    column: `${segments.slice(at + 1).join('/')} ${param}`.trim(),
    prefix: segments.slice(0, at).join('/'),
  };
}

type Placed = Place & { series: Series };

/** One matrix for each group, and within it for each metric, in order of first appearance. */
export function matricesOf(results: Series[], marker: string | undefined, production: readonly string[]): Matrix[] {
  const groups = new Map<string, Placed[]>();
  for (const series of results) {
    const place = placeOf(series.subject, marker);
    if (!place) continue;
    const key = `${place.group}\0${series.metric}\0${series.unit}`;
    if (!groups.get(key)?.push({ ...place, series })) groups.set(key, [{ ...place, series }]);
  }
  const identifiers = new Set(production);
  // XNNPACK's GEMM benchmarks drop the prefix of the function that they time.
  const isProduction = (kernel: string): boolean =>
    [kernel, `xnn_${kernel}`, kernel.replace(/^BM_/, '')].some((name) => identifiers.has(name));
  return [...groups.values()].map((placed) => matrixOf(withColumnsApart(placed), isProduction));
}

/** Where one kernel has the same case under two prefixes, the prefix becomes part of that column's name. */
function withColumnsApart(placed: Placed[]): Placed[] {
  const taken = new Set<string>();
  const clashing = new Set<string>();
  for (const { kernel, column } of placed) {
    if (taken.has(`${kernel}\0${column}`)) clashing.add(column);
    taken.add(`${kernel}\0${column}`);
  }
  return placed.map((each) =>
    clashing.has(each.column) ? { ...each, column: [each.prefix, each.column].filter(Boolean).join('/') } : each,
  );
}

function matrixOf(placed: Placed[], isProduction: (kernel: string) => boolean): Matrix {
  const { metric, unit, better } = placed[0].series;
  const behind = (value: number, best: number): number => (better === 'higher' ? best / value : value / best);
  const columns = [...new Set(placed.map(({ column }) => column))];
  const best: Matrix['best'] = new Map();
  const rows = new Map<string, RankedKernel>();
  for (const { kernel, column, series } of placed) {
    const row = rows.get(kernel) ?? { kernel, production: isProduction(kernel), cells: new Map(), missing: 0 };
    rows.set(kernel, row);
    const value = centreOf(series) ?? 0;
    if (value <= 0 || series.subject.failed) continue;
    row.cells.set(column, { value, ratio: 1 });
    const leader = best.get(column);
    if (!leader || behind(value, leader.value) < 1) best.set(column, { value, kernel });
  }
  for (const row of rows.values()) {
    let logSum = 0;
    for (const [column, cell] of row.cells) {
      cell.ratio = behind(cell.value, best.get(column)?.value ?? cell.value);
      logSum += Math.log(cell.ratio);
    }
    row.missing = columns.length - row.cells.size;
    if (row.cells.size > 0) row.geomeanRatio = Math.exp(logSum / row.cells.size);
  }
  const scoreOf = ({ geomeanRatio }: RankedKernel): number => geomeanRatio ?? Number.MAX_VALUE;
  const ranked = [...rows.values()].sort(
    (a, b) => Math.sign(a.missing) - Math.sign(b.missing) || scoreOf(a) - scoreOf(b),
  );
  return { group: placed[0].group, metric, unit, better, columns, best, rows: ranked };
}
