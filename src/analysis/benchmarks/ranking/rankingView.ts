import type { Detail, Sentence } from '../../../protocol';
import { counted } from '../../overview';
import { defineTable } from '../../table';
import type { Finding, View, ViewContext } from '../../view';
import { detailTable } from '../resultDetail';
import { chosenMetric, metricControls, resultsOf, strayMetricNotes } from '../results';
import { BAND_LIMITS, bandOf, matricesOf, type Matrix, placeOf, type RankedKernel, USUAL_MARKER } from './matrix';
import { kernelKey, matrixTables, ratioCell } from './matrixTables';

/** Undefined when no name holds it. The filter has no say, so that typing one does not change what a kernel is. */
function markerOf({ sides: [side], query }: ViewContext): string | undefined {
  const marker = query.options.kernelMarker || USUAL_MARKER;
  return side.runs.some(({ subjects }) => subjects.some(({ name }) => name.includes(marker))) ? marker : undefined;
}

function matricesFor(context: ViewContext): Matrix[] {
  const { sides, query, matches } = context;
  return matricesOf(
    resultsOf(sides[0], chosenMetric(context), matches),
    markerOf(context),
    query.options.production ?? [],
  );
}

/** Two implementations have a case in common, and the same metric for it. */
function hasContest({ sides: [side] }: ViewContext): boolean {
  return side.memo('has contest', () => {
    const kernelOfCase = new Map<string, string>();
    return resultsOf(side).some(({ subject, metric, unit }) => {
      const { kernel = '', column = '' } = placeOf(subject) ?? {};
      const key = `${column}\0${metric}\0${unit}`;
      if (!kernelOfCase.has(key)) kernelOfCase.set(key, kernel);
      return column !== '' && kernelOfCase.get(key) !== kernel;
    });
  });
}

function notesOf(context: ViewContext, matrices: Matrix[]): Sentence[] {
  const { sides, query, matches } = context;
  const limits = BAND_LIMITS.slice(1).map((limit) => `${limit}×`);
  const hasProduction = matrices.some(({ rows }) => rows.some(({ production }) => production));
  const legend =
    `A cell within 1% of its column’s best shows its own value; any other, its ratio to the best. The bands change at ${limits.join(', ')}.` +
    (hasProduction ? ' * marks the kernels that production code names.' : '');
  const notes: Sentence[] = [
    ...strayMetricNotes(context),
    [matrices.length > 0 ? legend : 'No kernel matches the filter.'],
  ];
  const marker = markerOf(context);
  const others = resultsOf(sides[0], chosenMetric(context), matches).filter(({ subject }) => !placeOf(subject, marker));
  if (others.length > 0)
    notes.push(['Not ranked: ', ...counted(others.length, 'result'), ` without “${marker}” in the name.`]);
  if (!marker && query.options.kernelMarker && query.options.kernelMarker !== USUAL_MARKER)
    notes.push([`No name holds “${query.options.kernelMarker}”, so the first part of each is taken for the kernel.`]);
  return notes;
}

/** Groups whose production kernels trail the best come first. */
function findingsOf(matrices: Matrix[]): Finding[] {
  const found = matrices.flatMap((matrix) => {
    const complete = matrix.rows.filter(({ missing }) => missing === 0);
    if (complete.length < 2) return [];
    const [first, second] = complete;
    const used = complete.find(({ production }) => production);
    const rival = used && used !== first ? used : second;
    const lead = (rival.geomeanRatio ?? 1) / (first.geomeanRatio ?? 1);
    const sentence: Sentence = [
      { text: first.kernel, code: true },
      used === first ? ' ranks first, and is in production. ' : ' ranks first. ',
      rival === used ? 'The best kernel in production, ' : 'The next, ',
      { text: rival.kernel, code: true },
      ...(bandOf(lead) === 0 ? [', is within 1% of it.'] : [', trails it by ', { value: lead, unit: 'ratio' }, '.']),
    ];
    return { sentence, focus: kernelKey(matrix, first), weight: rival === used ? lead : 0 };
  });
  return found.sort((a, b) => b.weight - a.weight).slice(0, 3);
}

function kernelDetail({ columns, best, unit, rows }: Matrix, row: RankedKernel): Detail {
  const table = defineTable<string>({
    id: 'cases',
    title: 'Each case',
    items: columns.filter((column) => row.cells.has(column)),
    key: (column) => `case ${column}`,
    columns: [
      { id: 'case', title: 'Case', role: 'name', cell: (column) => column },
      {
        id: 'value',
        title: 'This kernel',
        role: 'number',
        cell: (column) => ({ value: row.cells.get(column)?.value ?? 0, unit }),
      },
      { id: 'best', title: 'Best', role: 'number', cell: (column) => ({ value: best.get(column)?.value ?? 0, unit }) },
      { id: 'ratio', title: 'Ratio', role: 'number', cell: (column) => ratioCell(row.cells.get(column)?.ratio) },
      { id: 'leader', title: 'Best kernel', role: 'text', cell: (column) => best.get(column)?.kernel ?? '' },
    ],
  });
  const facts: Sentence[] = [[`rank ${rows.indexOf(row) + 1} of ${rows.length}`]];
  if (row.production) facts.push(['used in production']);
  if (row.missing > 0) facts.push(['lacks ', ...counted(row.missing, 'case')]);
  const source: Detail['source'] = { label: 'Go to source', action: { kind: 'source', name: row.kernel } };
  return { title: row.kernel, source, facts, controls: [], blocks: [detailTable(table)] };
}

function matrixJson({ group, metric, unit, columns, rows }: Matrix): object {
  return {
    group,
    metric,
    unit: unit || undefined,
    columns,
    rows: rows.map(({ kernel, production, geomeanRatio, missing, cells }) => ({
      kernel,
      production,
      geomeanRatio,
      missing,
      [unit === 'ns' ? 'timesNs' : 'values']: columns.map((column) => cells.get(column)?.value ?? null),
      ratios: columns.map((column) => cells.get(column)?.ratio ?? null),
    })),
  };
}

const hasResults = ({ sides }: ViewContext): boolean => sides.length === 1 && sides[0].has('trial');

export const rankingView: View = {
  id: 'ranking',
  title: 'Ranking',
  available: (context) => hasResults(context) && (markerOf(context) !== undefined || hasContest(context)),
  findings: (context) => findingsOf(matricesFor(context)),
  json: (context) => ({ tables: matricesFor(context).map(matrixJson) }),

  build(context) {
    const matrices = matricesFor(context);
    return {
      blocks: matrices.flatMap(matrixTables),
      notes: notesOf(context, matrices),
      controls: metricControls(context),
      filterLabel: 'Filter kernels and cases',
    };
  },

  detail(context, key) {
    for (const matrix of matricesFor(context)) {
      const row = matrix.rows.find((each) => kernelKey(matrix, each) === key);
      if (row) return kernelDetail(matrix, row);
    }
    return undefined;
  },
};

/** The command ranks whatever results it is given, even those for which the tab would be noise. */
export const rankView: View = {
  ...rankingView,
  id: 'rank',
  hidden: true,
  available: hasResults,
  unavailable: 'Only benchmark results can be ranked, and this input holds none.',
};
