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
import { sentenceText } from './formatCell';
import { withoutControls } from './plainText';
import { alignedLines } from './textTable';
import { withoutLinks } from './withoutLinks';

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

  function tableLines(table: FlatTable): string[] {
    if (table.rows.length === 0) return [withoutControls(table.empty ?? 'No rows.')];
    const notes = new Footnotes();
    const lines = alignedLines(table, unit, notes, (text, cell) =>
      colour ? paint(text, cell === undefined ? BOLD : codeOf(cell)) : text,
    );
    return lines.concat(notes.lines().map((line) => paint(withoutControls(line), TONE_CODES.muted)));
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
