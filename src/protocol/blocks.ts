import type { Action } from './action';
import type { Cell, Sentence, Tone } from './cell';
import type { Position } from './input';

export interface Column {
  id: string;
  title: string;
  /** What the column means, in a sentence. */
  help?: string;
  /** `name` takes the spare width; `text` is left-aligned; `number` right-aligned; `graphic` has no text form. */
  role: 'name' | 'text' | 'number' | 'graphic';
}

export interface Row {
  key: string;
  cells: Cell[];
}

/** A window on a table that the engine has filtered and sorted. */
export interface TableBlock {
  kind: 'table';
  id: string;
  title?: string;
  columns: Column[];
  /** The rows from `firstRow` on; an export has them all. */
  rows: Row[];
  firstRow: number;
  totalRows: number;
  sort?: { column: string; descending: boolean };
  /** The position of the selected row, when this table has it. */
  focusRow?: number;
  /** Rows are functions, so "Go to source" and "Only calls under this" apply to them. */
  functions?: boolean;
  /** What to say in place of rows when there are none. */
  empty?: string;
}

export interface Axis {
  title?: string;
  /** As in a Quantity. */
  unit: string;
  /** On a `percentile` axis values run from 0 to below 100, and each further nine takes the same width. */
  scale: 'linear' | 'log' | 'percentile';
  /** Names for the positions 0, 1, 2…, in place of numbers. */
  labels?: string[];
}

export interface Point {
  x: number;
  /** `null` is a gap in a line. */
  y: number | null;
  /** Where a bar ends. */
  xEnd?: number;
  /** An error bar on a line or point; the edges of a `band`. */
  low?: number;
  high?: number;
}

export interface Plot {
  label: string;
  style: 'bars' | 'line' | 'points' | 'band';
  /** Without one, plots take the theme's chart colours in turn. */
  tone?: Tone;
  points: Point[];
}

export interface ChartBlock {
  kind: 'chart';
  id: string;
  title: string;
  x: Axis;
  y: Axis;
  plots: Plot[];
  /** Labelled vertical lines. */
  markers?: { x: number; label: string; tone?: Tone }[];
}

export interface HeatMapBlock {
  kind: 'heatMap';
  id: string;
  title: string;
  unit: string;
  rowLabels: string[];
  /** The start of each column, in `columnUnit`. */
  columns: number[];
  columnUnit: string;
  /** One list per row; `null` where nothing was measured. */
  values: (number | null)[][];
}

export interface Frame {
  name: string;
  /** The row key of its function, which a click selects; empty when it stands for no one function. */
  key: string;
  depth: number;
  /** Left edge and width, in the block's unit. */
  start: number;
  value: number;
  self: number;
  calls?: number;
  /** In a differential graph: how much the frame grew, from −1 (gone) to 1 (new), and the base's value. */
  change?: number;
  baseValue?: number;
  /** It stands for several frames that are too narrow or too deep to draw. */
  merged?: boolean;
  /** The search matches it, or it is what the graph is meant to point at. */
  matched?: boolean;
  code?: Position;
  /** The value of the query's `zoom` choice that makes this frame fill the width. */
  zoom?: string;
}

/** Call trees on one scale: a flame graph, or a slow call beside a typical one. Frames are in depth-first order. */
export interface FlameBlock {
  kind: 'flame';
  id: string;
  title?: string;
  unit: string;
  /** The value that fills the width. */
  extent: number;
  /** The value that percentages refer to. */
  total: number;
  panes: { title?: Sentence; frames: Frame[] }[];
}

/** Sentences, each with an optional bar from 0 to 1 before it. */
export interface ListBlock {
  kind: 'list';
  id: string;
  title?: string;
  items: { text: Sentence; bar?: number; tone?: Tone; action?: Action }[];
}

export type Block = TableBlock | ChartBlock | HeatMapBlock | FlameBlock | ListBlock;

/** Whether the block is of functions, which have a source and call each other. */
export function showsFunctions(block: Block): boolean {
  return block.kind === 'flame' || (block.kind === 'table' && block.functions === true);
}
