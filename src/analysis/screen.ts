import {
  type Block,
  type Detail,
  type ExportFormat,
  type Query,
  type Report,
  type Row,
  type Sentence,
  UserError,
} from '../protocol';
import { scopeChoices, sideHeader } from './overview';
import { SortedTable } from './table';
import type { Finding, View, ViewContent, ViewContext } from './view';
import { VIEWS } from './views';

const GENERAL_EXPORTS: ExportFormat[] = ['csv', 'markdown', 'json', 'html', 'text'];

/** The view that a query names. A tab that these inputs lack gives way to the first; a command's view is refused. */
export function viewFor(context: ViewContext, strict: boolean): View {
  const named = VIEWS.find(({ id }) => id === context.query.view);
  if (named?.available(context)) return named;
  if (strict && context.query.view) {
    const labels = context.sides.map(({ label }) => label).join(', ');
    throw new UserError(`${labels}: ${named?.unavailable ?? `This input has no "${context.query.view}" view.`}`);
  }
  return tabsOf(context)[0];
}

function tabsOf(context: ViewContext): View[] {
  return VIEWS.filter((view) => !view.hidden && view.available(context));
}

/** A view's content for one query. It can be sorted again, and cut into windows, without being built again. */
export class Screen {
  private readonly content: ViewContent;
  private tables = new Map<string, SortedTable>();
  private sortKey?: string;

  /** Without `graphics`, columns that have no text form are left out and never computed. */
  constructor(
    private readonly view: View,
    context: ViewContext,
    private readonly graphics = true,
  ) {
    this.content = view.build(context);
  }

  report(context: ViewContext, rowCount: number, findings: Finding[]): Report {
    const { sides, query } = context;
    const { sideBySide, controls = [], notes = [], buttons = [], filterLabel = 'Filter', stats } = this.content;
    const tables = [...this.sorted(query.sort).values()];
    const isListed = (key?: string): boolean =>
      key !== undefined && (tables.length === 0 || tables.some((table) => table.positionOf(key) !== undefined));
    const focus =
      [query.focus, findings[0]?.focus].find(isListed) ??
      tables.find((table) => table.firstKey !== undefined)?.firstKey;
    const ignored = [...new Set(sides.flatMap((side) => [...side.ignoredScope]))];
    return {
      sides: sides.map(sideHeader),
      problems: sides.flatMap((side) => side.problems),
      findings: findings.map(({ sentence }) => sentence),
      notes: [
        ...notes,
        ...ignored.map((part): Sentence => [`Some of this data cannot be narrowed by ${part}, and is shown whole.`]),
      ],
      buttons,
      exports: [
        ...GENERAL_EXPORTS,
        ...VIEWS.flatMap((view) => (view.exportsAs && view.available(context) ? view.exportsAs : [])),
      ],
      view: this.view.id,
      tabs: tabsOf(context).map(({ id, title }) => ({ id, title })),
      filterLabel,
      controls,
      scopeChoices: scopeChoices(sides, this.graphics),
      stats,
      blocks: this.content.blocks.flatMap((block): Block | [] =>
        block.kind === 'items' ? (this.tables.get(block.id)?.block(rowCount, focus) ?? []) : block,
      ),
      sideBySide,
      focus,
    };
  }

  rows(query: Query, table: string, start: number, end: number): Row[] {
    return this.sorted(query.sort).get(table)?.rows(start, end) ?? [];
  }

  private sorted(sort: Query['sort']): Map<string, SortedTable> {
    const sortKey = JSON.stringify(sort ?? null);
    if (sortKey === this.sortKey) return this.tables;
    this.tables = new Map();
    for (const table of this.content.blocks) {
      if (table.kind !== 'items') continue;
      const columns = table.columns.filter(({ role }) => this.graphics || role !== 'graphic');
      this.tables.set(table.id, new SortedTable({ ...table, columns }, sort));
    }
    this.sortKey = sortKey;
    return this.tables;
  }
}

/** The view whose findings, detail or hints stand in for those that `view` lacks: the first tab. */
export function providerOf(view: View, part: 'findings' | 'detail' | 'hints', context: ViewContext): View {
  return view[part] || view.hidden ? view : tabsOf(context)[0];
}

export function detailOf(view: View, context: ViewContext): Detail | undefined {
  const { focus } = context.query;
  return focus === undefined ? undefined : providerOf(view, 'detail', context).detail?.(context, focus);
}
