import type { Cell, DisplayUnit, Document, Sentence } from '../protocol';
import { type FlatBlock, type FlatTable, flatten, Footnotes, headingLines } from './flatten';
import { formatCell, sentenceText } from './formatCell';
import { markdownText, withoutControls } from './plainText';
import { withoutLinks } from './withoutLinks';
import { problemLine } from './text';

/** GitHub-flavoured, fit for a pull request. */
export function renderMarkdown(document: Document, unit: DisplayUnit = 'auto'): string {
  const { report } = withoutLinks(document);
  const sentence = (spans: Sentence): string =>
    spans
      .map((span) =>
        typeof span !== 'string' && 'code' in span && span.code
          ? codeSpan(span.text)
          : markdownText(sentenceText([span], unit)),
      )
      .join('')
      .trimStart();

  function table({ columns, rows, empty }: FlatTable): string[] {
    if (rows.length === 0) return [markdownText(empty ?? 'No rows.')];
    const notes = new Footnotes();
    const cellText = (cell: Cell): string => {
      const mark = notes.markOf(cell);
      const text = markdownText(formatCell(cell, unit));
      const stressed =
        typeof cell !== 'string' && (('strong' in cell && cell.strong) || ('tone' in cell && cell.tone === 'worse'));
      return (stressed && text ? `**${text}**` : text) + (mark && ` ${mark}`);
    };
    const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
    const lines = [
      line(columns.map(({ title }) => markdownText(title))),
      line(columns.map(({ role }) => (role === 'number' ? '---:' : ':---'))),
      ...rows.map((cells) => line(cells.map(cellText))),
    ];
    return [lines.join('\n'), ...notes.lines().map(markdownText)];
  }

  const paragraphsOf = (block: FlatBlock): string[] => [
    ...(block.title ? [`### ${markdownText(block.title)}`] : []),
    ...(block.kind === 'table' && block.caption ? [sentence(block.caption)] : []),
    ...(block.kind === 'table' ? table(block) : [block.items.map(({ text }) => `- ${sentence(text)}`).join('\n')]),
  ];
  const paragraphs = [
    ...headingLines(document).map(sentence),
    ...report.problems.map((problem) => `> ${markdownText(problemLine(problem))}`),
    ...[...report.findings, ...report.notes].map(sentence),
    ...report.blocks.flatMap(flatten).flatMap(paragraphsOf),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

/** Fenced by more backticks than the text holds in a row. */
function codeSpan(text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  const padding = fence.length > 1 || text === '' ? ' ' : '';
  return fence + padding + withoutControls(text) + padding + fence;
}
