import type { ChartBlock, Point, Sentence } from '../../../protocol';
import { acrossLanesControls, choiceControl } from '../../controls';
import { counted } from '../../overview';
import type { Selection } from '../../select/selection';
import type { View, ViewContext } from '../../view';
import { chosenMetric, metricControls, resultsOf, strayMetricNotes } from '../results';
import { trimControls } from '../trimControls';
import { type Line, linesOf, type Measured, pointsOf } from './lines';
import { parametersOf } from './parameters';

/** As many as the theme has colours to tell apart. */
const LINES_A_CHART = 6;
const MOST_CHARTS = 12;

/** Stops at the first two results that differ in one number alone. */
function hasSweep({ runs }: Selection): boolean {
  const seen = new Map<string, number>();
  const repeatsALine = ({ name, line, value }: ReturnType<typeof parametersOf>[number]): boolean => {
    const key = `${name}\0${line}`;
    if (!seen.has(key)) seen.set(key, value);
    return seen.get(key) !== value;
  };
  return runs.some(({ subjects }) => subjects.some((subject) => parametersOf(subject).some(repeatsALine)));
}

/** The lines of the chosen parameter. In a comparison, each test has one per side. */
function sweepOf(context: ViewContext): { parameters: string[]; parameter?: string; lines: Line[] } {
  const { sides, query, matches } = context;
  const ofSides = sides.map((side) => linesOf(resultsOf(side, chosenMetric(context), matches)));
  const parameters = [...new Set(ofSides.flatMap((lines) => [...lines.keys()]))];
  const parameter = parameters.find((name) => name === query.choices?.parameter) ?? parameters.at(0);
  const byTest = new Map<string, Line[]>();
  ofSides.forEach((ofSide, i) => {
    for (const line of ofSide.get(parameter ?? '') ?? []) {
      const labelled = sides.length > 1 ? { ...line, label: `${line.label} (${sides[i].label})` } : line;
      if (!byTest.get(line.label)?.push(labelled)) byTest.set(line.label, [labelled]);
    }
  });
  return { parameters, parameter, lines: [...byTest.values()].flat() };
}

/** Lines share a chart only if they share both axes. */
function chartsOf(lines: Line[]): Line[][] {
  const charts: Line[][] = [];
  const open = new Map<string, Line[]>();
  for (const line of lines) {
    const { metric, unit } = line.results[0].series;
    const key = `${metric}\0${unit}\0${line.inBytes}`;
    const chart = open.get(key);
    if (chart && chart.length < LINES_A_CHART) chart.push(line);
    else open.set(key, charts[charts.push([line]) - 1]);
  }
  return charts;
}

const fitsLogAxes = ({ x, y }: Measured): boolean => x > 0 && y > 0;

/** A bar around a positive value stops at 0, or on a log axis, which has no 0, at the value itself. */
function drawn({ x, y, low, high }: Measured, isLog: boolean): Point {
  return { x, y, high, low: low !== undefined && low <= 0 && y > 0 ? (isLog ? y : 0) : low };
}

function chartOf(lines: Line[], points: Measured[][], parameter: string, isLog: boolean, index: number): ChartBlock {
  const { metric, unit, better } = lines[0].results[0].series;
  const scale = isLog ? 'log' : 'linear';
  const plain = unit === 'ns' ? 'Time' : unit || 'Value';
  const quantity = metric === 'value' || metric === 'time' ? plain : metric;
  return {
    kind: 'chart',
    id: `sweep${index}`,
    title: `${quantity} by ${parameter}${better ? `, ${better} is better` : ''}`,
    x: { title: parameter, unit: lines[0].inBytes ? 'bytes' : 'count', scale },
    y: { unit, scale },
    plots: lines.map(({ label }, i) => ({
      label,
      style: 'line',
      points: points[i].filter((point) => !isLog || fitsLogAxes(point)).map((point) => drawn(point, isLog)),
    })),
  };
}

function notesOf(points: Measured[], isLog: boolean, linesLeft: number): Sentence[] {
  if (points.length === 0) return [['Nothing here varies over a parameter. Try another metric, or a wider filter.']];
  const notes: Sentence[] = [[`Each point is ${[...new Set(points.map(({ meaning }) => meaning))].join('; or ')}.`]];
  const offScale = isLog ? points.filter((point) => !fitsLogAxes(point)).length : 0;
  if (offScale > 0) {
    const action = { kind: 'query', patch: { choices: { scale: 'linear' } } } as const;
    notes.push([
      'Log axes have no place for ',
      ...counted(offScale, 'point'),
      ' at or below 0. ',
      { text: 'Use linear axes', action },
    ]);
  }
  if (linesLeft > 0) notes.push(['Not drawn: ', ...counted(linesLeft, 'more line'), '. Use the filter to choose.']);
  return notes;
}

export const sweepView: View = {
  id: 'sweep',
  title: 'Sweep',
  available: ({ sides: [side] }) => side.has('trial') && side.memo('has sweep', () => hasSweep(side)),
  unavailable: 'No benchmark here was run at several values of a number, such as a size or a thread count.',

  build(context) {
    const { parameters, parameter = '', lines } = sweepOf(context);
    const charts = chartsOf(lines).slice(0, MOST_CHARTS);
    const points = charts.map((chart) => chart.map((line) => pointsOf(line, context.query.options)));
    const scale = choiceControl(context, 'scale', 'Axes', [
      ['log', 'Log axes'],
      ['linear', 'Linear axes'],
    ]);
    const isLog = scale.value === 'log';
    const parameterChoices = parameters.map((name): [string, string] => [name, `By ${name}`]);
    const hasValues = lines.some(({ results }) =>
      results.some(({ series }) => series.hasValues && series.stat('count') !== 1),
    );
    return {
      blocks: charts.map((chart, i) => chartOf(chart, points[i], parameter, isLog, i)),
      notes: [...strayMetricNotes(context), ...notesOf(points.flat(2), isLog, lines.length - charts.flat().length)],
      filterLabel: 'Filter results',
      controls: [
        ...metricControls(context),
        ...(parameters.length > 1 ? [choiceControl(context, 'parameter', 'Parameter', parameterChoices)] : []),
        scale,
        ...acrossLanesControls(context),
        ...(hasValues ? trimControls(context) : []),
      ],
    };
  },

  json(context) {
    const { parameter, lines } = sweepOf(context);
    return {
      parameter,
      lines: lines.map((line) => {
        const { metric, unit, better } = line.results[0].series;
        const points = pointsOf(line, context.query.options).map(({ x, y, low, high }) => ({ x, y, low, high }));
        return { name: line.label, metric, unit: unit || undefined, better, points };
      }),
    };
  },
};
