import type { Action } from './action';

/** Colour by meaning. A tone never carries the meaning alone: the text says it too. */
export type Tone = 'worse' | 'better' | 'muted' | 'warning' | 'base' | 'new';

interface CellStyle {
  tone?: Tone;
  /** A tooltip in the panel, a footnote in an export. */
  note?: string;
}

export interface TextCell extends CellStyle {
  text: string;
  /** A parameter, shown after the text in a quieter style. */
  detail?: string;
  strong?: boolean;
}

/**
 * Units with a form of their own: `ns`, `bytes`, `count` (a whole number), `share` (0.47 → 47%),
 * `change` (new / base − 1: −0.08 → −8%, 2 → 3.0×) and `ratio` (1.23×). Any other is printed after the number.
 */
export interface Quantity {
  value: number;
  unit: string;
  /** Show a plus sign too, as for a difference. */
  signed?: boolean;
  /** The significant digits to show, where the usual three would not tell it from its neighbour. */
  digits?: number;
}

export interface NumberCell extends Quantity, CellStyle {
  /** The figure rests on too few values to be trusted; `note` says how many it needs. */
  weak?: boolean;
  /** The ranking's colour band, from 0 (the best) to 4. */
  band?: number;
}

/** No figure, and why. */
export interface MissingCell {
  missing: string;
}

/** A small histogram: the counts of equal bins, on a scale that the whole column shares where that makes sense. */
export interface BinsCell {
  bins: number[];
  /** The bins are amounts over time, to be drawn in proportion. */
  linear?: boolean;
}

/** A change drawn on a scale around zero, with its interval and the band that counts as no change. All as `change`. */
export interface ChangeBarCell extends CellStyle {
  change: number;
  interval?: [number, number];
  threshold: number;
}

export type Cell = string | TextCell | NumberCell | MissingCell | BinsCell | ChangeBarCell;

/** A piece of a sentence. Quantities stay numbers, so that the chosen unit applies to them too. */
export type Span = string | (({ text: string; code?: boolean } | Quantity) & { tone?: Tone; action?: Action });
export type Sentence = Span[];

/** Words such as "Show", which are only there to be clicked. Exports leave them out, so no sentence may need them. */
export function isBareLink(span: Span): boolean {
  return typeof span !== 'string' && span.action !== undefined && 'text' in span && !span.code;
}
