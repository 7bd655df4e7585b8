import { LRUCache } from 'lru-cache';
import type { Run } from '../model';
import {
  applyPatch,
  type Detail,
  type Document,
  type GateResult,
  type JsonEnvelope,
  JSON_VERSION,
  problemText,
  type Query,
  type Report,
  type Row,
  type SourceHint,
  UserError,
} from '../protocol';
import { checkChoices, checkScope, patchOfChoice } from './checkQuery';
import { nameFilter } from './nameFilter';
import { detailOf, providerOf, Screen, viewFor } from './screen';
import { Selection } from './select/selection';
import type { Finding, View, ViewContext } from './view';
import { VIEWS } from './views';

export interface Side {
  label: string;
  runs: Run[];
}

const FIRST_ROWS = 100;
const MOST_SELECTIONS_KEPT = 3;
/** Earlier selections are kept only while they are likely to fit in this many bytes. */
const SELECTION_BUDGET = 600e6;
/** What a selection holds, with its flame graph. */
const BYTES_A_ROW = 24;
const BYTES_A_SUBJECT = 800;

/** Answers queries about loaded runs, keeping what the next query is likely to need. */
export class Analyst {
  /** Set before each question by whoever may want to abandon it. */
  checkCancelled: () => void = () => undefined;
  private readonly selections: LRUCache<string, Selection[]>;
  private readonly findings = new LRUCache<string, Finding[]>({ max: 8 });
  private screen?: { key: string; value: Screen };

  constructor(private readonly sides: Side[]) {
    this.selections = new LRUCache({ max: selectionsKept(sides.flatMap(({ runs }) => runs)) });
  }

  report(query: Query): Report {
    const context = this.contextFor(query);
    const view = viewFor(context, false);
    return this.screenFor(view, context).report(context, FIRST_ROWS, this.findingsFor(view, context));
  }

  rows(query: Query, table: string, start: number, end: number): Row[] {
    const context = this.contextFor(query);
    return this.screenFor(viewFor(context, false), context).rows(query, table, start, end);
  }

  detail(query: Query): Detail | undefined {
    const context = this.contextFor(query);
    return detailOf(viewFor(context, false), context);
  }

  hints(query: Query): SourceHint[] {
    const context = this.contextFor({ ...query, scope: { ...query.scope, groupBy: undefined } });
    return providerOf(viewFor(context, false), 'hints', context).hints?.(context) ?? [];
  }

  /** Every row of the view. With `graphics`, also the small charts and the detail of the selected row. */
  document(query: Query, graphics: boolean, exportsAs?: View['exportsAs']): Document {
    const view = VIEWS.find((each) => exportsAs && each.exportsAs === exportsAs)?.id ?? query.view;
    const context = this.contextFor({ ...query, view });
    const chosen = viewFor(context, true);
    const report = new Screen(chosen, context, graphics).report(context, Infinity, this.findingsFor(chosen, context));
    return {
      query,
      report,
      detail: graphics ? detailOf(chosen, { ...context, query: { ...context.query, focus: report.focus } }) : undefined,
    };
  }

  json(query: Query): JsonEnvelope {
    const context = this.contextFor(query);
    const { sides } = context;
    const role = (index: number): string | undefined => (sides.length === 1 ? undefined : index === 0 ? 'base' : 'new');
    return {
      version: JSON_VERSION,
      inputs: sides.flatMap(({ runs }, i) =>
        runs.map(({ source, format }) => ({ path: source, format: format.id, side: role(i) })),
      ),
      ...viewFor(context, true).json(context),
      problems: sides
        .flatMap((side) => side.problems)
        .map((problem) => {
          const { severity, code, count, file, lines } = problem;
          return { severity, code, message: problemText(problem), count, file, line: lines[0] };
        }),
    };
  }

  gate(query: Query): GateResult {
    const context = this.contextFor(query);
    const result = viewFor(context, true).gate?.(context);
    if (!result) throw new UserError('Only a comparison has a gate.');
    return result;
  }

  /** Refuses a query that names something which the inputs lack. */
  check(query: Query): void {
    const runs = this.sides.flatMap((side) => side.runs);
    checkScope(query.scope, runs);
    if (query.metric === undefined && !query.sort) return;
    const context = this.contextFor(query);
    checkChoices(query, runs, viewFor(context, true).build(context));
  }

  /** The query after picking, in turn, a value in each of these drop-downs of its view. */
  choose(query: Query, choices: [control: string, value: string][] = []): Query {
    return choices.reduce((chosen, [id, value]) => {
      const context = this.contextFor(chosen);
      return applyPatch(chosen, patchOfChoice(viewFor(context, true).build(context), id, value));
    }, query);
  }

  private contextFor(query: Query): ViewContext {
    const { scope, options, base = 0 } = query;
    const key = selectionKey(query);
    const selections =
      this.selections.get(key) ?? this.sides.map(({ label, runs }) => new Selection(label, runs, scope, options));
    this.selections.set(key, selections);
    const first = selections[base] ?? selections[0];
    return {
      sides: [first, ...selections.filter((side) => side !== first)],
      query,
      matches: nameFilter(query),
      checkCancelled: () => this.checkCancelled(),
    };
  }

  private screenFor(view: View, context: ViewContext): Screen {
    const { query } = context;
    const key = JSON.stringify({
      ...query,
      view: view.id,
      sort: undefined,
      focus: view.followsFocus ? query.focus : undefined,
    });
    if (this.screen?.key !== key) this.screen = { key, value: new Screen(view, context) };
    return this.screen.value;
  }

  /** A tab's findings ignore the filter, so that they hold still while it is typed. */
  private findingsFor(view: View, context: ViewContext): Finding[] {
    if (view.hidden) return view.findings?.(context) ?? [];
    const provider = providerOf(view, 'findings', context);
    const { base, options, metric } = context.query;
    const key = JSON.stringify([
      selectionKey(context.query),
      provider.id,
      base,
      { ...options, unit: undefined, stats: undefined },
      metric,
    ]);
    const findings = this.findings.get(key) ?? provider.findings?.({ ...context, matches: undefined }) ?? [];
    this.findings.set(key, findings);
    return findings;
  }
}

function selectionsKept(runs: Run[]): number {
  let bytes = 0;
  for (const { subjects, datasets } of runs) {
    bytes += BYTES_A_SUBJECT * subjects.length;
    for (const { subject } of datasets) bytes += BYTES_A_ROW * subject.length;
  }
  return Math.min(MOST_SELECTIONS_KEPT, 1 + Math.floor(SELECTION_BUDGET / bytes));
}

function selectionKey({ scope, options: { percentileMethod, better, ratios, cpu } }: Query): string {
  const { from, to, lanes, under, groupBy = 'name', acrossLanes } = scope;
  return JSON.stringify([from, to, lanes, under, groupBy, acrossLanes, percentileMethod, better, ratios, cpu]);
}
