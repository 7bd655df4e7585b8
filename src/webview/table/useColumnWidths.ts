import { useMemo } from 'preact/hooks';
import type { Cell, Column, DisplayUnit, Row } from '../../protocol';
import { formatCell, formatQuantity } from '../../report/formatCell';

const PADDING = 12;
const GRAPHIC = { least: 64, natural: 130 };
/** A name or text gives way down to this, before the table scrolls sideways. */
const LEAST_WIDTH = { name: 180, text: 130 };
const WIDEST_NAME = 900;
/** A longer title wraps rather than widen its column. */
const WIDEST_TITLE = 110;
const BAND_MARK = 14;
/** Past this multiple of its natural width, a row's figures would be too far apart to read across. */
const MOST_STRETCH = 1.7;

export interface ColumnWidths {
  /** CSS variables for the grid. */
  style: Record<string, string>;
  /** The room for each column's units, so that its digits line up. */
  unitWidths: number[];
  titleLines: number;
}

interface Extent {
  text: number;
  unit: number;
}

const pen = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

/**
 * Widths that fit every row seen so far. They only grow, so that scrolling and filtering do not shake the columns.
 * `firstWidth` is the width that the user gave the first column.
 */
export function useColumnWidths(columns: Column[], rows: Row[], unit?: DisplayUnit, firstWidth?: number): ColumnWidths {
  const signature = JSON.stringify([columns.map(({ id }) => id), unit]);
  const { extents, measured } = useMemo(
    () => ({ extents: columns.map((): Extent => ({ text: 0, unit: 0 })), measured: new WeakSet<Row>() }),
    [signature],
  );
  const body = getComputedStyle(document.body);
  const textFont = `${body.fontSize} ${body.fontFamily}`;
  const fresh = rows.filter((row) => !measured.has(row));
  for (const row of fresh) measured.add(row);
  if (fresh.length > 0)
    columns.forEach(({ role }, i) => {
      pen.font = role === 'name' ? `${body.fontSize} ${body.getPropertyValue('--code-font')}` : textFont;
      for (const { cells } of fresh) widen(extents[i], cells[i], unit);
    });

  pen.font = `600 ${textFont}`;
  let titleLines = 1;
  const widths = columns.map(({ role, title }, i) => {
    const titleWidth = widthOf(title);
    const content = role === 'graphic' ? GRAPHIC.natural - PADDING : extents[i].text + extents[i].unit;
    const natural = Math.min(WIDEST_NAME, Math.max(content, Math.min(titleWidth, WIDEST_TITLE)) + PADDING + 2);
    if (titleWidth > natural - PADDING) titleLines = Math.max(titleLines, titleWidth > 1.3 * WIDEST_TITLE ? 3 : 2);
    if (i === 0 && firstWidth) return { natural: 0, least: firstWidth };
    if (role === 'graphic') return { natural, least: Math.max(GRAPHIC.least, titleWidth + PADDING + 2) };
    // A table that scrolls sideways in any case may as well show its names.
    const room = role === 'number' ? natural : LEAST_WIDTH[role] * (columns.length > 14 ? 2 : 1);
    return { natural, least: Math.min(natural, room) };
  });
  const sum = (of: 'least' | 'natural'): number => widths.reduce((total, width) => total + width[of], 0);
  return {
    style: {
      '--columns': widths.map(({ least, natural }) => `minmax(${least}px, ${natural}fr)`).join(' '),
      '--least-width': `${sum('least')}px`,
      '--most-width': `${sum('natural') * MOST_STRETCH + (firstWidth ?? 0)}px`,
    },
    unitWidths: extents.map((extent) => extent.unit),
    titleLines,
  };
}

function widen(extent: Extent, cell: Cell, timeUnit?: DisplayUnit): void {
  if (typeof cell !== 'string' && 'value' in cell) {
    const { number, unit } = formatQuantity(cell, timeUnit);
    extent.text = Math.max(
      extent.text,
      widthOf(number.replace(/\d/g, '0')) + (cell.band === undefined ? 0 : BAND_MARK),
    );
    extent.unit = Math.max(extent.unit, unit ? widthOf(` ${unit}`) : 0);
  } else {
    const boldness = typeof cell !== 'string' && 'strong' in cell && cell.strong ? 1.15 : 1;
    extent.text = Math.max(extent.text, Math.ceil(widthOf(formatCell(cell).slice(0, 200)) * boldness));
  }
}

function widthOf(text: string): number {
  return Math.ceil(pen.measureText(text).width);
}
