import type { Action, Button, Control } from './action';
import type { Block } from './blocks';
import type { Sentence } from './cell';
import type { Position, Problem } from './input';
import type { ExportFormat, Query, QueryPatch, Scope, StatId } from './query';

export interface SideHeader {
  label: string;
  /** "Chrome trace", "21,063 calls", "88.1 ms": shown with dots between them. */
  facts: Sentence[];
}

/** What the scope can be narrowed to. */
export interface ScopeChoices {
  /** "thread", "CPU" or "rank". */
  laneNoun: string;
  /** Listed only when there are several. */
  lanes: string[];
  /** Activity over the whole run, in equal bins from 0 to `span` ns, to drag a time range on. */
  strip?: { span: number; bins: number[] };
}

/** Everything on screen except the selected row's detail. Renderers show it and compute nothing. */
export interface Report {
  /** The base comes first. */
  sides: SideHeader[];
  problems: Problem[];
  /** Up to three measured facts. */
  findings: Sentence[];
  /** Caveats about the view as a whole. */
  notes: Sentence[];
  buttons: Button[];
  exports: ExportFormat[];
  view: string;
  tabs: { id: string; title: string }[];
  /** "Filter functions": the placeholder of the filter box. */
  filterLabel: string;
  controls: Control[];
  scopeChoices: ScopeChoices;
  /** The figures now shown as columns, in a view that lets the user choose them. */
  stats?: StatId[];
  /** Blocks stand under each other, unless `sideBySide`. */
  blocks: Block[];
  sideBySide?: boolean;
  /** The selected row: the query's, else the first finding's, else the first. */
  focus?: string;
}

/** The pane under the table, about the selected row. */
export interface Detail {
  title: string;
  param?: string;
  /** Opens the function's source, with the recorded location as its label where there is one. */
  source?: { label: string; action: Action };
  facts: Sentence[];
  controls: Control[];
  blocks: Block[];
  /** Only the first blocks, as the rest take long: ask again without the `brief` choice. */
  partial?: boolean;
}

/** What an export renders: every row, and the detail of the selected row if there is one. */
export interface Document {
  report: Report;
  detail?: Detail;
  /** What was asked, so that an export can say how it is narrowed. */
  query?: Query;
}

const LANES_NAMED = 3;

/** Each way in which a scope narrows the figures, in words, with the patch that undoes it. */
export function narrowings(
  { from, to, lanes, under }: Scope,
  laneNoun = 'thread',
): { text: Sentence; undo: QueryPatch }[] {
  // Enough digits to tell the ends of a short range apart.
  const digits = from && to && to > from ? Math.max(3, Math.ceil(Math.log10(to / (to - from))) + 2) : undefined;
  const time = (value: number): Sentence[number] => ({ value, unit: 'ns', digits });
  const parts: ReturnType<typeof narrowings> = [];
  if (from !== undefined || to !== undefined) {
    const text = ['From ', from ? time(from) : 'the start', ' to ', to === undefined ? 'the end' : time(to)];
    parts.push({ text, undo: { scope: { from: null, to: null } } });
  }
  if (lanes?.length) {
    const more = lanes.length > LANES_NAMED ? ` and ${lanes.length - LANES_NAMED} more` : '';
    const isNamedSo = lanes[0].toLowerCase().startsWith(laneNoun.toLowerCase());
    const noun = isNamedSo ? '' : `${laneNoun}${lanes.length > 1 ? 's' : ''} `;
    const names = { text: lanes.slice(0, LANES_NAMED).join(', '), code: true };
    parts.push({
      text: [`Only ${noun}`, names, more],
      undo: { scope: { lanes: null } },
    });
  }
  if (under !== undefined)
    parts.push({
      text: ['Only under ', { text: under, code: true }],
      undo: { scope: { under: null }, choices: { zoom: null } },
    });
  return parts;
}

/** What `compare --gate` concludes, with the reason to print. */
export interface GateResult {
  outcome: 'pass' | 'fail' | 'undecided';
  reason: string;
}

/** The figures of one function, to show beside its source. */
export interface SourceHint {
  name: string;
  key: string;
  code?: Position;
  /** For the end of the line. */
  summary: Sentence;
  /** For the hover. */
  figures: { label: string; value: Sentence }[];
}
