// What `tracestat explain` prints.
import type { Subject } from '../../../model';
import { type Cell, UserError } from '../../../protocol';
import { defineTable, type TableColumn } from '../../table';
import type { View, ViewContext } from '../../view';
import { nameSpan, time } from '../spans';
import { nestedCalls } from '../tree/callRows';
import { callPair } from './callPair';
import { type Cause, explain, type Explanation } from './explanation';
import { findFunction } from './findFunction';
import { FEWEST_CALLS } from './population';
import { slowestList } from './tailBlocks';
import { caveats, leadingCause, tailSize } from './tailWords';

/** A longer path keeps its two ends in a table. The JSON has all of it. */
const LONGEST_PATH = 8;

function explained(context: ViewContext): Explanation {
  const [side] = context.sides;
  if (side.scope.groupBy === 'thread')
    throw new UserError('Grouping by thread leaves no call paths. Use --thread to explain the calls of one thread.');
  const series = findFunction(side, context.query.focus ?? '');
  const result = explain(context, series);
  if (!('refusal' in result)) return result;
  const reasons = {
    noTree: `"${series.name}" is not part of a call tree: it is an async span or a total that the file reports.`,

    fewCalls: `"${series.name}" has only ${result.calls} ${result.calls === 1 ? 'call' : 'calls'}; it takes ${FEWEST_CALLS} to tell slow ones from typical ones. To see where its time goes, use: tracestat summary --view flame --under FUNCTION.`,
  };
  throw new UserError(`${side.label}: ${reasons[result.refusal]}`);
}

function pathCell(path: Subject[]): Cell {
  const names = path.slice(1).map(({ name, kind }) => (kind === 'offCpu' ? `${name} (off the CPU)` : name));
  if (names.length > LONGEST_PATH) names.splice(2, names.length - LONGEST_PATH + 1, '…');
  return names.length > 0 ? names.join(' › ') : '(its own code)';
}

const figure = (
  id: string,
  title: string,
  help: string,
  unit: string,
  of: (cause: Cause) => number,
): TableColumn<Cause> => ({
  id,
  title,
  help,
  role: 'number',
  cell: (cause) => ({ value: of(cause), unit, signed: id === 'excess' }),
});

const COLUMNS: TableColumn<Cause>[] = [
  { id: 'path', title: 'Cause', role: 'name', cell: (cause) => pathCell(cause.path()) },
  figure('calls', 'Slow calls', 'The slow calls that this path accounts for.', 'count', ({ calls }) => calls),
  figure(
    'excess',
    'Excess',
    'The median of its self time in them, beyond a typical call’s.',
    'ns',
    ({ excess }) => excess,
  ),
  figure(
    'presence',
    'In typical calls',
    'The share of typical calls that reach it.',
    'share',
    ({ presence }) => presence,
  ),
  figure('slowRuns', 'Runs when slow', 'How often it runs in one of its slow calls.', 'count', ({ runs }) => runs.slow),
  figure('typicalRuns', 'Typically', 'How often it runs in a typical call.', 'count', ({ runs }) => runs.typical),
];

export const explainView: View = {
  id: 'explain',
  title: 'Why is p99 slow?',
  hidden: true,
  followsFocus: true,
  available: ({ sides }) => sides.length === 1 && sides[0].datasets.some(({ dataset }) => nestedCalls(dataset)),
  unavailable:
    'It holds no call tree with the time of each call, as a function trace does. For a sampled profile, use: tracestat summary --view flame.',

  findings(context) {
    const explanation = explained(context);
    const { series, p50, p99 } = explanation;
    const figures = [' (', time(p99), ' against ', time(p50), '). '];
    return [{ sentence: [nameSpan(series), ': ', ...tailSize(explanation), ...figures, ...leadingCause(explanation)] }];
  },

  build(context) {
    const explanation = explained(context);
    const { series, causes } = explanation;
    const table = defineTable<Cause>({
      id: 'causes',
      title: 'Why is p99 slow?',
      items: causes,
      key: () => series.key,
      columns: COLUMNS,
      empty: 'There are no slow calls.',
    });
    const example = causes.slice(0, 1).map((cause) => callPair(context, series, cause.example, explanation, false));
    return {
      blocks: [table, slowestList(context, series, explanation.slowest), ...example],
      notes: caveats(explanation),
    };
  },

  json(context) {
    const { series, calls, outermostOnly, p50, p99, slowCalls, typicalCalls, causes } = explained(context);
    return {
      name: series.name,
      param: series.param || undefined,
      ...{ calls, outermostOnly, p50, p99, slowCalls, typicalCalls },
      causes: causes.map((cause) => {
        const path = cause.path();
        return {
          path: path.map(({ name }) => name),
          calls: cause.calls,
          excess: cause.excess,
          presence: cause.presence,
          offCpu: path[path.length - 1].kind === 'offCpu' || undefined,
        };
      }),
    };
  },
};
