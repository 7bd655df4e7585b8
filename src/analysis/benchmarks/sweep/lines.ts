import type { Options } from '../../../protocol';
import type { Series } from '../../select/series';
import { trimmedFigures } from '../../summary/seriesJson';
import { centreOf } from '../results';
import { parametersOf } from './parameters';

/** The results of one test over the values of one parameter. */
export interface Line {
  label: string;
  inBytes: boolean;
  /** At least two values of the parameter, rising. */
  results: { x: number; series: Series }[];
}

export interface Measured {
  x: number;
  y: number;
  low?: number;
  high?: number;
  /** What the point and its bar stand for. */
  meaning: string;
}

/** By parameter, the one with the most points first. */
export function linesOf(results: Series[]): Map<string, Line[]> {
  const byParameter = new Map<string, Map<string, Line>>();
  for (const series of results) {
    for (const { name, value, inBytes, line: label } of parametersOf(series.subject)) {
      const lines = byParameter.get(name) ?? new Map<string, Line>();
      byParameter.set(name, lines);
      const key = `${label}\0${series.metric}\0${series.unit}`;
      const line = lines.get(key) ?? { label, inBytes, results: [] };
      lines.set(key, line);
      line.results.push({ x: value, series });
    }
  }
  const sweeps = [...byParameter].map(([name, all]) => {
    const lines = [...all.values()].filter(({ results }) => results.some(({ x }) => x !== results[0].x));
    for (const line of lines) line.results.sort((a, b) => a.x - b.x);
    return { name, lines, points: lines.reduce((sum, line) => sum + line.results.length, 0) };
  });
  const varying = sweeps.filter(({ points }) => points > 0).sort((a, b) => b.points - a.points);
  return new Map(varying.map(({ name, lines }) => [name, lines]));
}

export function pointsOf({ results }: Line, options: Options): Measured[] {
  return results.flatMap(({ x, series }): Measured | [] => {
    const trimmed = trimmedFigures(series, options);
    if (trimmed) {
      const meaning = `the mean${options.trim ? ` after trimming ${options.trim}%` : ''}, with its ${options.confidence ?? 95}% interval`;
      return { x, y: trimmed.mean, low: trimmed.ciLow, high: trimmed.ciHigh, meaning };
    }
    const y = centreOf(series);
    if (y === undefined) return [];
    const { count, p50, mean, stddev, min, max } = series.figures(['count', 'p50', 'mean', 'stddev', 'min', 'max']);
    const centre =
      count === 1
        ? 'one measurement'
        : `the ${series.reported ? 'reported ' : ''}${p50 === undefined ? 'mean' : 'median'}`;
    if (count !== 1 && min !== undefined && max !== undefined)
      return { x, y, low: min, high: max, meaning: `${centre}, with a bar from min to max` };
    if (!stddev || mean === undefined) return { x, y, meaning: centre };
    return {
      x,
      y: mean,
      low: mean - stddev,
      high: mean + stddev,
      meaning: 'the reported mean, with a bar of one stddev each way',
    };
  });
}
