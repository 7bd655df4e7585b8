import { type Control, type Sentence, UserError } from '../../protocol';
import { acrossLanesControls, CALL_METRICS, choiceControl, control, groupByControls } from '../controls';
import { groupsByName } from '../summary/functionsView';
import type { Table } from '../table';
import type { View, ViewContext } from '../view';
import { changeDetail } from './changeDetail';
import { changeHints } from './changeHints';
import { changesJson } from './changesJson';
import { ALL_METRICS, comparisonsOf, GRAINS, joined } from './comparison';
import { changeFindings, nounOf } from './findings';
import { gateOf } from './gate';
import { weightIn } from './judgeShares';
import { changeNotes, recordingAdvice } from './notes';
import { changeTables, VERDICT_FILTERS } from './tables';

export const changesView: View = {
  id: 'changes',
  title: 'Changes',
  available: ({ sides }) => sides.length > 1,
  unavailable: 'A comparison needs two sides.',
  findings: changeFindings,
  detail: changeDetail,
  hints: changeHints,

  build(context) {
    const rows = joined(comparisonsOf(context).map((each) => each.shown({ ...context, matches: undefined })));
    const { tables, cuts } = topRows(context, changeTables(context));
    const verdicts = Object.entries(VERDICT_FILTERS).map(([id, { label }]): [string, string] => [id, label]);
    const hidesTotals =
      groupsByName(context) && context.sides.length === 2 && rows.some(({ result }) => result.calls && result.tail);
    const totals: [string, string][] = [
      ['hidden', 'Percentiles'],
      ['shown', 'Percentiles and totals'],
    ];
    const fault = unknownMetric(context);
    const wantsRuns = recordingAdvice(rows.filter((change) => change.isMatched)) !== undefined;
    return {
      blocks: tables,
      notes: [...(fault ? [[fault]] : []), ...gateNotes(context), ...changeNotes(context), ...cuts],
      filterLabel: `Filter ${nounOf(context, rows)}s`,
      controls: [
        ...metricControls(context),
        choiceControl(context, 'show', 'Verdicts to show', verdicts),
        ...(rows.some(({ grain }) => grain === 'call' || grain === 'sample') ? groupByControls(context) : []),
        ...(hidesTotals ? [choiceControl(context, 'totals', 'Figures to show', totals)] : []),
        ...acrossLanesControls(context),
      ],
      buttons: [{ label: 'Add runs…', action: { kind: 'command', command: 'addRuns' }, primary: wantsRuns }],
    };
  },

  json: changesJson,

  gate(context) {
    // A mistyped metric must not pass for a verdict on it.
    const fault = unknownMetric(context);
    if (fault) throw new UserError(fault);
    return gateOf(context);
  },
};

function unknownMetric(context: ViewContext): string | undefined {
  const { metric } = context.query;
  const [first] = comparisonsOf(context);
  if (!metric || metric === ALL_METRICS || GRAINS.some((grain) => first.metricFor(grain, metric))) return undefined;
  const known = GRAINS.flatMap((grain) => first.metricsOf(grain)).slice(0, 20);
  return `There is no metric "${metric}". There are: ${known.join(', ')}.`;
}

/** The gate's answer, for a report that is read apart from the exit status, as in a pull request. */
function gateNotes(context: ViewContext): Sentence[] {
  if (!context.query.choices?.gate) return [];
  const { outcome, reason } = gateOf(context);
  return [[{ text: reason, tone: ({ pass: 'better', fail: 'worse', undecided: 'warning' } as const)[outcome] }]];
}

/** Cuts each table to the query's `top` rows, and says so. */
function topRows({ query }: ViewContext, whole: Table[]): { tables: Table[]; cuts: Sentence[] } {
  const top = Number(query.choices?.top) || Infinity;
  const tables = whole.map((table) =>
    table.items.length > top ? { ...table, items: table.items.slice(0, top) } : table,
  );
  const left = whole.reduce((sum, { items }) => sum + Math.max(0, items.length - top), 0);
  const cut = [
    `The ${top} rows that matter most are listed, and `,
    { value: left, unit: 'count' },
    ' more are not (--top 0 lists all).',
  ];
  return { tables, cuts: left > 0 ? [cut] : [] };
}

function metricControls(context: ViewContext): Control[] {
  const choices = new Map<string, string>();
  const [comparison] = comparisonsOf(context);
  for (const grain of GRAINS) {
    const metrics = comparison.metricsOf(grain);
    if (metrics.length < 2) continue;
    if (grain === 'call') for (const [id, label] of CALL_METRICS) choices.set(id, label);
    else if (grain === 'sample')
      for (const id of metrics) choices.set(id, `${id.startsWith('self') ? 'Self' : 'Total'} share of ${weightIn(id)}`);
    else {
      if (choices.size === 0) choices.set('', 'Leading metric');
      for (const id of metrics) choices.set(id, id);
      choices.set(ALL_METRICS, 'All metrics');
    }
  }
  if (choices.size === 0) return [];
  return [control('metric', 'Metric', context.query.metric, [...choices], (metric) => ({ metric: metric || null }))];
}
