import * as vscode from 'vscode';
import { narrowings, shortened, type SourceHint, type Tone } from '../../protocol';
import { sentenceText } from '../../report/formatCell';
import { markdownText, withoutControls } from '../../report/plainText';
import type { ResultTab } from '../resultTab';
import { sideLabels } from '../tabAddress';
import { groupBy, type PlacedHint } from './placeHints';

export const SHOW_IN_PANEL = 'tracestat.showInPanel';
const MOST_IN_A_HOVER = 5;
const LONGEST_NAME_SHOWN = 40;
const COLOURS: Partial<Record<Tone, string>> = { worse: 'charts.red', better: 'charts.green' };

/** One decoration a line. Several functions share a line when they are instances of one template. */
export function hintDecorations(
  placed: PlacedHint[],
  document: vscode.TextDocument,
  tab: ResultTab,
): vscode.DecorationOptions[] {
  const labels = sideLabels(tab.sides);
  const { base = 0, options, scope } = tab.shown?.query ?? {};
  const isNarrowed = narrowings(scope ?? {}).length > 0;
  const run = [labels[base], ...labels.toSpliced(base, 1)].join(' → ') + (isNarrowed ? ', in part' : '');

  const hoverOf = ({ name, key, code, figures }: SourceHint): vscode.MarkdownString => {
    const rows = figures.map(
      ({ label, value }) => `| ${markdownText(label)} | ${markdownText(sentenceText(value, options?.unit))} |`,
    );
    // A bracket in a name must not end the link.
    const target = encodeURIComponent(JSON.stringify([tab.id, key])).replace(/[()]/g, (bracket) =>
      bracket === '(' ? '%28' : '%29',
    );
    const link = `[Show in Tracestat](command:${SHOW_IN_PANEL}?${target})`;
    const hover = new vscode.MarkdownString(
      [
        `**${markdownText(name)}** in ${markdownText(run)}${code ? '' : ' (matched by name)'} · ${link}`,
        ['| | |', '|:--|--:|', ...rows].join('\n'),
      ].join('\n\n'),
    );
    hover.isTrusted = { enabledCommands: [SHOW_IN_PANEL] };
    return hover;
  };

  const inside = placed.filter(({ line }) => line < document.lineCount);
  return [...groupBy(inside, ({ line }) => line)].map(([line, onLine]) => {
    const { name, summary } = onLine[0].hint;
    const figures = sentenceText(summary, options?.unit);
    const text =
      onLine.length === 1
        ? figures
        : `${shortened(name, LONGEST_NAME_SHOWN)}: ${figures}, and ${onLine.length - 1} more`;
    const tones = summary.map((span) => (typeof span === 'string' ? undefined : span.tone));
    const tone = (['worse', 'better'] as const).find((each) => tones.includes(each));
    const { end } = document.lineAt(line).range;
    return {
      range: new vscode.Range(end, end),
      hoverMessage: onLine.slice(0, MOST_IN_A_HOVER).map(({ hint }) => hoverOf(hint)),
      renderOptions: {
        after: {
          contentText: withoutControls(`${text} — ${run}`),
          color: new vscode.ThemeColor((tone && COLOURS[tone]) ?? 'editorCodeLens.foreground'),
        },
      },
    };
  });
}
