// The live tab's table and charts. It shows the present; a saved recording has the statistics.
import {
  type Button,
  type Cell,
  type ChartBlock,
  type Detail,
  type HostCommand,
  parseRowKey,
  type Problem,
  type Query,
  type Report,
  rowKey,
  type Sentence,
} from '../../../protocol';
import { nameFilter } from '../../nameFilter';
import { counted } from '../../overview';
import { defineTable, SortedTable, type TableColumn } from '../../table';
import type { LiveBoard, LiveCounter, LiveMetric } from './board';

const FIRST_ROWS = 100;
const SPARK_POLLS = 40;
const MOST_GAP_MARKERS = 5;
const TITLES: Record<LiveMetric, string> = { value: 'Value', delta: 'Delta', rate: 'Rate' };

export interface LiveSource {
  label: string;
  intervalNs: number;
  problems: Problem[];
}

export function liveReport(board: LiveBoard, source: LiveSource, query: Query, rowCount = FIRST_ROWS): Report {
  const table = liveTable(board, query);
  const focus = table.positionOf(query.focus) === undefined ? table.firstKey : query.focus;
  const button = (label: string, command: HostCommand): Button => ({ label, action: { kind: 'command', command } });
  const pace: Sentence = board.isPaused
    ? [{ text: 'paused', tone: 'warning' }]
    : ['every ', { value: source.intervalNs, unit: 'ns' }];
  const failure: Sentence = [
    { text: `The last poll failed: ${board.failure}.`, tone: 'warning' },
    `${board.counters.length > 0 ? ' The figures are those of the last good one.' : ''}${board.isPaused ? '' : ' Polling goes on.'}`,
  ];
  return {
    sides: [
      {
        label: source.label,
        facts: [['Live counters'], pace, counted(board.polls, 'poll'), counted(board.counters.length, 'counter')],
      },
    ],
    problems: [...problemsOf(board), ...source.problems],
    findings: [],
    notes: board.failure === undefined ? [] : [failure],
    buttons: [
      board.isPaused ? { ...button('Resume', 'resume'), primary: true } : button('Pause', 'pause'),
      button('Reset baseline', 'resetBaseline'),
      button('Save recording…', 'saveRecording'),
    ],
    exports: [],
    view: 'live',
    tabs: [{ id: 'live', title: 'Live' }],
    filterLabel: 'Filter counters',
    controls: [],
    scopeChoices: { laneNoun: 'thread', lanes: [] },
    blocks: [table.block(rowCount, focus)],
    focus,
  };
}

export function liveTable(board: LiveBoard, query: Query): SortedTable {
  const matches = nameFilter(query);
  const column = (
    id: string,
    title: string,
    help: string,
    cell: (counter: LiveCounter) => Cell,
  ): TableColumn<LiveCounter> => ({
    id,
    title,
    help,
    role: 'number',
    cell,
  });
  const noDelta = { missing: 'needs an earlier reading' };
  const table = defineTable<LiveCounter>({
    id: 'live',
    items: matches ? board.counters.filter(({ name }) => matches({ name, param: '' })) : board.counters,
    key: rowKey,
    columns: [
      { id: 'name', title: 'Counter', role: 'name', cell: ({ name }) => name },
      column('value', 'Value', 'As of the last good poll.', ({ value }) => ({ value, unit: 'count' })),
      column('delta', 'Delta', 'The change since the good poll before.', ({ delta }) =>
        Number.isNaN(delta) ? noDelta : { value: delta, unit: 'count', signed: true },
      ),
      column('rate', 'Rate', 'The delta per second of the server’s clock.', ({ delta, rate }) => {
        if (!Number.isNaN(rate)) return { value: rate, unit: '/s' };
        return Number.isNaN(delta) ? noDelta : { missing: 'it fell: a gauge, or a reset' };
      }),
      column(
        'sinceBaseline',
        'Since baseline',
        'The change since watching began, or since “Reset baseline”.',
        (counter) => ({
          value: counter.sinceBaseline,
          unit: 'count',
          signed: true,
        }),
      ),
      {
        id: 'recent',
        title: 'Recent',
        help: `The last ${SPARK_POLLS} polls: the deltas, or the values of a counter that has fallen.`,
        role: 'graphic',
        cell: ({ name, fell }) => {
          const bins = board.history(name, fell ? 'value' : 'delta', SPARK_POLLS).map(({ y }) => Math.max(0, y ?? 0));
          return { bins: [...new Array<number>(SPARK_POLLS - bins.length).fill(0), ...bins], linear: true };
        },
        sortKey: ({ rate }) => rate,
      },
    ],
    empty:
      board.counters.length > 0
        ? 'Nothing matches the filter.'
        : board.polls > board.failures
          ? 'The server has no counters yet.'
          : 'Waiting for the first reply.',
  });
  return new SortedTable(table, query.sort);
}

export function liveDetail(board: LiveBoard, { focus }: Query): Detail | undefined {
  const counter = focus === undefined ? undefined : board.counter(parseRowKey(focus).name);
  if (!counter) return undefined;
  const { name, fell, sinceBaseline } = counter;
  const metrics: LiveMetric[] = fell ? ['value', 'delta'] : ['rate', 'value'];
  return {
    title: name,
    facts: [
      [
        { value: sinceBaseline, unit: 'count', signed: true },
        ' in the ',
        { value: board.now - board.baselineAt, unit: 'ns' },
        ' since the baseline',
      ],
      ...(fell ? [[{ text: 'It has fallen, so it is a gauge or was reset.', tone: 'muted' as const }]] : []),
    ],
    controls: [],
    blocks: metrics.map((metric) => chartOf(board, name, metric)),
  };
}

function chartOf(board: LiveBoard, name: string, metric: LiveMetric): ChartBlock {
  const points = board.history(name, metric);
  const gaps = board.gaps().slice(-MOST_GAP_MARKERS);
  return {
    kind: 'chart',
    id: metric,
    title: `${TITLES[metric]} over time`,
    x: { unit: 'ns', scale: 'linear' },
    y: { unit: metric === 'rate' ? '/s' : '', scale: 'linear' },
    plots: [{ label: name, style: 'line', points }],
    markers: [
      ...(board.baselineAt > points[0].x ? [{ x: board.baselineAt, label: 'baseline' }] : []),
      ...gaps.map((x) => ({ x, label: 'failed', tone: 'warning' as const })),
    ],
  };
}

function problemsOf({ failures, restarts }: LiveBoard): Problem[] {
  const problem = (code: string, count: number, message: string): Problem[] =>
    count > 0 ? [{ code, severity: 'loss', message, count, lines: [] }] : [];
  return [
    ...problem('poll-failed', failures, '{n} {poll|polls} failed and {is a gap|are gaps} in the charts.'),
    ...problem(
      'server-restarted',
      restarts,
      'The server’s clock did not advance at {n} {point|points}, as after a restart. No delta spans {it|them}.',
    ),
  ];
}
