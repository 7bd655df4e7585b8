import type * as StringWidth from 'string-width';
import {
  type Cell,
  type DisplayUnit,
  type Document,
  problemText,
  type Problem,
  type Sentence,
  type Tone,
} from '../protocol';
import { type FlatBlock, type FlatTable, flatten, Footnotes, headingLines } from './flatten';
import { formatCell, sentenceText } from './formatCell';
import { withoutControls } from './plainText';
import { withoutLinks } from './withoutLinks';

/** A name longer than this overflows its column, so that one long name does not push every row's figures away. */
const WIDEST_NAME = 80;
const TONE_CODES: Record<Tone, number> = { worse: 31, better: 32, muted: 2, warning: 33, base: 33, new: 34 };
const BAND_CODES = [1, 32, 33, 31, 35];
const BOLD = 1;

/** The terminal's form. `colour` adds escape codes, which only a terminal should get. */
export function renderText(document: Document, unit: DisplayUnit = 'auto', colour = false): string {
  const { report } = withoutLinks(document);
  const paint = (text: string, code?: number): string => (colour && code ? `\u001b[${code}m${text}\u001b[0m` : text);
  const sentence = (spans: Sentence): string =>
    spans
      .map((span) =>
        paint(
          withoutControls(sentenceText([span], unit)),
          typeof span === 'string' ? undefined : span.tone && TONE_CODES[span.tone],
        ),
      )
      .join('');

  function tableLines({ columns, rows, empty }: FlatTable): string[] {
    if (rows.length === 0) return [withoutControls(empty ?? 'No rows.')];
    const notes = new Footnotes();
    const texts = [
      columns.map(({ title }) => title),
      ...rows.map((cells) => cells.map((cell) => formatCell(cell, unit))),
    ].map((row) => row.map(withoutControls));
    const marks = [columns.map(() => ''), ...rows.map((cells) => cells.map((cell) => notes.markOf(cell)))];
    const widest = (all: string[][], column: number): number =>
      all.reduce((most, row) => Math.max(most, widthOf(row[column])), 0);
    const widths = columns.map(({ role }, i) => Math.min(widest(texts, i), role === 'name' ? WIDEST_NAME : Infinity));
    const markWidths = columns.map((_, i) => widest(marks, i));
    const lines = texts.map((row, r) => {
      const cells = row.map((text, i) => {
        const painted = paint(text, r === 0 ? BOLD : codeOf(rows[r - 1][i]));
        const spare = widths[i] - widthOf(text);
        const markPadding = ' '.repeat(markWidths[i] - marks[r][i].length);
        if (columns[i].role === 'number') return ' '.repeat(spare) + painted + marks[r][i] + markPadding;
        const mark = markWidths[i] ? ` ${marks[r][i]}` : '';
        if (spare >= 0) return painted + mark + markPadding + ' '.repeat(spare);
        return `${painted}${mark}\n${' '.repeat(widths[i] + (markWidths[i] ? markWidths[i] + 1 : 0))}`;
      });
      return cells.join('  ').trimEnd();
    });
    return [...lines, ...notes.lines().map((line) => paint(withoutControls(line), TONE_CODES.muted))];
  }

  const blockLines = (block: FlatBlock): string[] => [
    ...(block.title ? [paint(withoutControls(block.title), BOLD)] : []),
    ...(block.kind === 'table' && block.caption ? [sentence(block.caption)] : []),
    ...(block.kind === 'table' ? tableLines(block) : block.items.map(({ text }) => sentence(text))),
  ];
  const paragraphs = [
    [
      ...headingLines(document).map(sentence),
      ...report.problems.map((problem) => paint(withoutControls(problemLine(problem)), TONE_CODES.warning)),
    ],
    [...report.findings, ...report.notes].map(sentence),
    ...report.blocks.flatMap(flatten).map(blockLines),
  ];
  return `${paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}

/** "warning: a.json:12: 3 calls never ended…" */
export function problemLine(problem: Problem): string {
  const place = [problem.file, problem.lines[0]].filter(Boolean).join(':');
  return `${problem.severity === 'info' ? 'note' : 'warning'}: ${place ? `${place}: ` : ''}${problemText(problem)}`;
}

function codeOf(cell: Cell): number | undefined {
  if (typeof cell === 'string') return undefined;
  if ('band' in cell && cell.band !== undefined) return BAND_CODES[cell.band];
  if ('missing' in cell || ('weak' in cell && cell.weak)) return TONE_CODES.muted;
  if ('strong' in cell && cell.strong) return BOLD;
  return 'tone' in cell && cell.tone ? TONE_CODES[cell.tone] : undefined;
}

/** Nearly all text is one column a character. The library for the rest is slow to run, and even to load. */
function widthOf(text: string): number {
  if (/^[ -\u02ff\u2010-\u2027\u2190-\u2193\u2212\u221e\u25b2\u25bc]*$/.test(text)) return text.length;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would load it for every table
  return (require('string-width') as typeof StringWidth).default(text);
}
