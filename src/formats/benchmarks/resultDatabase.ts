// The tables that SHOC and the HIP samples print: detailed, summary and CSV, amid log text.
import type { Metric } from '../../model';
import type { StatId } from '../../protocol';
import { columnKey, SEPARATORS, splitRow } from '../shared/delimited';
import type { FileFormat } from '../shared/format';
import { isMissing, isNumber, parseNumber } from '../shared/localeNumber';
import { noteCutOff, noteUnreadable } from '../shared/resultProblems';
import { scaledMetric, timeScale } from '../shared/resultUnits';
import type { RunBuilder } from '../shared/runBuilder';

const FIGURES: [column: string, StatId][] = [
  ['median', 'p50'],
  ['mean', 'mean'],
  ['stddev', 'stddev'],
  ['min', 'min'],
  ['max', 'max'],
];
/** A missing trial is stored as FLT_MAX, and spoils every figure that it enters. */
const LARGEST_REAL_VALUE = 1e30;

interface Layout {
  /** Undefined when tabs have been expanded to blanks. */
  separator?: string;
  endsWithSeparator: boolean;
  keys: string[];
  figures: number[];
  trials: number[];
}

interface Result {
  test: string;
  atts: string;
  unit: string;
  line: number;
  /** NaN where missing. */
  figures: number[];
  /** Some figure is printed as N/A, or has FLT_MAX in it. */
  isSpoilt: boolean;
  trials: number[];
}

function layoutOf(text: string): Layout | undefined {
  if (!/atts/i.test(text)) return undefined;
  const separator = SEPARATORS.find((each) => text.includes(each));
  const keys = cellsOf(text, separator).map(columnKey);
  if (!['test', 'atts', 'median', 'mean'].every((key) => keys.includes(key))) return undefined;
  // HIP's detailed header leaves out a column that its rows have.
  if (!keys.includes('units')) keys.splice(keys.indexOf('atts') + 1, 0, 'units');
  return {
    separator,
    endsWithSeparator: keys[keys.length - 1] === '',
    keys,
    figures: FIGURES.map(([key]) => keys.indexOf(key)),
    trials: keys.flatMap((key, column) => (/^trial\d+$/.test(key) ? column : [])),
  };
}

function cellsOf(text: string, separator?: string): string[] {
  return separator && text.includes(separator) ? splitRow(text, separator) : text.trim().split(/\s+/);
}

const isFigure = (cell?: string): boolean =>
  cell !== undefined && (isMissing(cell) || isNumber(cell) || /^-?inf$/i.test(cell));

function valueOf(cell: string): number {
  const value = parseNumber(cell, 'either');
  return Math.abs(value) < LARGEST_REAL_VALUE ? value : NaN;
}

function resultOf(cells: string[], { separator, keys, figures, trials }: Layout, line: number): Result | undefined {
  if (keys[1] === 'atts') {
    // Empty atts vanish among blanks, and nothing quotes the commas of "m=4,n=8".
    if (cells[2] && isFigure(cells[2]) && !isFigure(cells[1]) && isFigure(cells[3])) cells.splice(1, 0, '');
    const unit = separator === ',' ? cells.findLastIndex((cell, i) => i < cells.length - 5 && !isFigure(cell)) : 2;
    if (unit > 2 && figures.every((column) => isFigure(cells[column + unit - 2])))
      cells.splice(1, unit - 1, cells.slice(1, unit).join(','));
  }
  const [test, atts, unit] = ['test', 'atts', 'units'].map((key) => cells[keys.indexOf(key)]);
  if (!test || atts === undefined || unit === undefined) return undefined;
  if (!figures.every((column) => isFigure(cells[column])) || !figures.some((column) => cells[column])) return undefined;
  const valuesAt = (columns: number[]): number[] => columns.map((column) => valueOf(cells[column]));
  return {
    test,
    atts,
    unit,
    line,
    figures: valuesAt(figures),
    isSpoilt: figures.some((column) => cells[column] !== '' && Number.isNaN(valueOf(cells[column]))),
    trials: valuesAt(trials.filter((column) => cells[column])),
  };
}

/** For a last line with no line end. Trials must add up to the printed mean; a summary row must end as its header does. */
function isWhole({ figures: [, mean], trials }: Result, cells: string[], layout: Layout): boolean {
  if (layout.trials.length === 0) return !layout.endsWithSeparator || cells[cells.length - 1] === '';
  const ours = trials.reduce((sum, value) => sum + value, 0) / trials.length;
  return Number.isNaN(mean) || Math.abs(ours - mean) <= 1e-4 + 1e-5 * Math.abs(mean);
}

function metricOf({ test, unit }: Result): { metric: Metric; scale: number } {
  return scaledMetric(timeScale(unit) === undefined ? 'value' : 'time', unit, unit === 'N' ? '' : test);
}

function addResults(results: Result[], out: RunBuilder): void {
  const keyOf = ({ test, atts, unit }: Result): string => `${test}\0${atts}\0${unit}`;
  const withTrials = new Set(results.filter(({ trials }) => trials.length > 0).map(keyOf));
  const summariesSeen = new Map<string, number>();
  for (const result of results) {
    const { test, atts, line, figures, isSpoilt, trials } = result;
    const { metric, scale } = metricOf(result);
    const key = keyOf(result);
    if (withTrials.has(key)) {
      const subject = out.subject(test, atts);
      out.foundAt(subject, line);
      for (const value of trials) {
        if (Number.isNaN(value))
          out.problem(
            'trial-missing',
            'loss',
            '{n} {trial has|trials have} no value (N/A) and {is|are} left out.',
            line,
          );
        out.trial(subject, metric, value * scale);
      }
      continue;
    }
    const repeat = (summariesSeen.get(key) ?? 0) + 1;
    summariesSeen.set(key, repeat);
    const subject = out.subject(test, repeat === 1 ? atts : `${atts} #${repeat}`.trim());
    out.foundAt(subject, line);
    if (isSpoilt) {
      const message = '{n} summary {row counts|rows count} a missing trial (N/A) as 3.4e38, so only the min is shown.';
      out.problem('summary-spoilt', 'loss', message, line);
    }
    const trusted = FIGURES.flatMap(([, id], i) => (isSpoilt && id !== 'min' ? [] : [[id, figures[i] * scale]]));
    out.report('trial', subject, metric, Object.fromEntries(trusted), 'population stddev');
  }
}

export const resultDatabase: FileFormat = {
  id: 'resultdb',
  title: 'ResultDatabase (SHOC, HIP)',
  sniff: ({ text, lines }) => (/atts/i.test(text) && lines.some(layoutOf) ? 3 : 0),

  async read(input, out) {
    const results: Result[] = [];
    let layout: Layout | undefined;
    let inTable = false;
    await input.forEachLine((text, line, ended) => {
      const header = layoutOf(text);
      if (header) [layout, inTable] = [header, true];
      if (header || !layout) return;
      const cells = cellsOf(text, layout.separator);
      const result = resultOf(cells, layout, line);
      if (result && (ended || isWhole(result, cells, layout))) results.push(result);
      else if (result || (inTable && !ended && cells.length > 1 && text.includes(layout.separator ?? '  ')))
        noteCutOff(out, line);
      else if (cells.filter(isNumber).length >= 3 && inTable) noteUnreadable(out, line);
      inTable = result !== undefined || (inTable && text.trim() !== '');
    });
    addResults(results, out);
  },
};
