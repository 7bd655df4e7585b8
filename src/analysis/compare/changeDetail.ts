// The selected row: both distributions overlaid, the values that the verdict rests on, and what changed inside it.
import type { Block, ChartBlock, Detail, Sentence, Tone } from '../../protocol';
import { pValueOf } from '../../stats/welch';
import { type Drawn, histogramChart, percentileChart } from '../charts/distribution';
import { choiceControl } from '../controls';
import { groupsByName } from '../summary/functionsView';
import { detailHeading } from '../summary/seriesDetail';
import type { ViewContext } from '../view';
import { changedInsideBlocks } from '../why';
import type { Change } from './change';
import { comparisonsOf } from './comparison';
import { CALLS_FOR_A_VERDICT, figurePerSlice, perProcess, type Runs } from './evidence';
import { type Basis, changeInterval, type Judgement } from './judgement';
import { sharePerRun } from './judgeShares';
import { runsOf } from './judgeValues';
import { shortLabels } from './tables';
import { verdictCell } from './wording';

const ENOUGH_FOR_A_CURVE = 10;
const MOST_POINTS = 500;

const BASES: Record<Basis, string> = {
  runs: 'tested on separate runs',
  exact: 'an exact count',
  repetitions: 'tested on repetitions inside one process',
  slices: 'tested on five slices of each run',
  samples: 'tested against the sampling error',
  none: 'too few runs for a test',
};

export function changeDetail(context: ViewContext, key: string): Detail | undefined {
  const comparisons = comparisonsOf(context);
  const labels = shortLabels(comparisons.map(({ label }) => label));
  const found = comparisons.flatMap((comparison, i) => {
    const change = comparison.find(key, context.query.metric);
    return change ? { change, sideIndex: i + 1, label: comparisons.length > 1 ? labels[i] : 'New' } : [];
  });
  if (found.length === 0) return undefined;
  const { change, sideIndex, label } =
    found.find((each) => String(each.sideIndex) === context.query.choices?.against) ?? found[0];
  const isFunction = change.grain === 'call' || change.grain === 'sample';
  const choices = found.map((each): [string, string] => [String(each.sideIndex), `Base against ${each.label}`]);
  return {
    ...detailHeading((change.next ?? change.series).subject, isFunction && groupsByName(context)),
    facts: factsOf(change, context.query.options.confidence),
    controls: found.length > 1 ? [choiceControl(context, 'against', 'Side to compare', choices)] : [],
    blocks: [
      ...distributionCharts(change, label),
      ...(isFunction ? changedInsideBlocks(context, change.key, sideIndex) : []),
      ...evidenceCharts(change, label),
    ],
  };
}

/** "23.7 µs → 21.8 µs, −8%, ▼ likely faster". */
export function comparedFigures(change: Change, judgement: Judgement, verdictFirst = false): Sentence {
  const { base, next } = judgement;
  const { text, tone } = verdictCell(change, judgement);
  const values = [base, next].flatMap((value, i) =>
    value === undefined
      ? []
      : { value, unit: judgement.doubt === 'units' && i > 0 ? (change.next?.unit ?? '') : change.unit },
  );
  const figures = values.flatMap((value, i): Sentence => (i > 0 ? [' → ', value] : [value]));
  const size = judgement.change === undefined ? [] : [{ value: judgement.change, unit: 'change', tone }, ' '];
  const verdict = [...size, { text, tone }];
  if (figures.length === 0) return verdict;
  return verdictFirst ? [...verdict, ' (', ...figures, ')'] : [...figures, size.length > 0 ? ', ' : ' ', ...verdict];
}

function factsOf(change: Change, confidence = 95): Sentence[] {
  const { result, series } = change;
  const muted = (text: string): Sentence[number] => ({ text, tone: 'muted' });
  const facts: Sentence[] = [
    [
      muted(`${series.metric === 'value' ? '' : `${series.metric} `}${result.stat} `),
      ...comparedFigures(change, result),
    ],
  ];
  const interval = changeInterval(result, confidence)?.map((value) => ({ value, unit: 'change' }));
  if (interval && result.test) {
    const p = pValueOf(result.test);
    const significance = p < 0.001 ? 'p < 0.001' : `p = ${p.toPrecision(2)}`;
    facts.push([muted(`${confidence}% interval `), interval[0], ' to ', interval[1], muted(`, ${significance}`)]);
  }
  if (result.tail) facts.push([muted('p99 '), ...comparedFigures(change, result.tail)]);

  const fewestCalls = Math.min(result.calls?.base ?? Infinity, result.calls?.next ?? Infinity);
  const basis =
    result.basis === 'none' && fewestCalls < CALLS_FOR_A_VERDICT
      ? `one run needs ${CALLS_FOR_A_VERDICT} calls for a test`
      : BASES[result.basis];
  const remarks = [
    change.isMatched && (verdictCell(change, result).note ?? basis),
    change.next && change.next.name !== series.name && `In the base it is ${series.name}.`,
    series.subject.help,
    series.subject.note,
  ];
  return [...facts, ...remarks.flatMap((text) => (text ? [[muted(text)]] : []))];
}

function distributionCharts({ base, next, result }: Change, label: string): Block[] {
  const sides = [
    { series: base, label: 'Base', tone: 'base' as const },
    { series: next, label, tone: 'new' as const },
  ];
  const drawn = sides.filter((side): side is Drawn & typeof side => side.series?.hasValues === true);
  const most = Math.max(0, ...drawn.map(({ series }) => series.stat('count') ?? 0));
  const isDrawable = drawn.every(({ series }) => series.stat('count') && series.unit === drawn[0].series.unit);
  if (most < 2 || !isDrawable) return [];
  return [
    histogramChart(drawn, [result.tail ? 'p99' : 'p50']),
    ...(most >= ENOUGH_FOR_A_CURVE ? [percentileChart(drawn)] : []),
  ];
}

/** The values that were tested, so that the eye can check the verdict. */
function evidenceCharts(change: Change, label: string): ChartBlock[] {
  const { result, series, setting } = change;
  const { stat, basis } = result;
  if (!change.isMatched || result.doubt === 'units') return [];
  const chart = (title: string, noun: string, values: Float64Array[]): ChartBlock[] => {
    const longest = Math.max(...values.map(({ length }) => length));
    if (longest < 2 || longest > MOST_POINTS) return [];
    const tones: Tone[] = ['base', 'new'];
    const plots = values.map((each, i) => ({
      label: i === 0 ? 'Base' : label,
      tone: tones[i],
      style: 'points' as const,
      points: Array.from(each, (y, x) => ({ x, y })),
    }));
    const labels = Array.from({ length: longest }, (_, i) => String(i + 1));
    const x = { title: noun, unit: 'count', scale: 'linear' as const, labels };
    return [{ kind: 'chart', id: 'perRun', title, x, y: { unit: change.unit, scale: 'linear' }, plots }];
  };
  if (stat === 'share') {
    const shares = [change.base, change.next].map((own, i) => sharePerRun(setting.sides[i], own, series.metric));
    return chart('Share in each run', 'run', shares);
  }
  const sides = runsOf(change);
  const tailLeads = result.tail?.verdict === 'worse' && result.verdict !== 'worse';
  const shown = tailLeads ? 'p99' : stat;
  if (basis === 'runs' || sides.some(({ each }) => each.length > 1))
    return chart(
      series.grain === 'call' ? `${shown} of each run` : 'Each run',
      'run',
      sides.map((runs) => perProcess(runs, shown)),
    );
  if (basis === 'none' || !sides.every(({ each }) => each[0].hasValues)) return [];
  const valuesOf = ({ each: [run], factor }: Runs): Float64Array =>
    (basis === 'slices' ? figurePerSlice(run, shown) : run.values()).map((value) => value * factor);
  return basis === 'slices'
    ? chart(`${shown} of each fifth of the run`, 'fifth', sides.map(valuesOf))
    : chart('Each repetition', 'repetition', sides.map(valuesOf));
}
