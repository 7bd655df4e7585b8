import { type Hover, MarkupKind, type Position } from 'vscode-languageserver';
import type { Series } from '../analysis/select/series';
import { nameCell, statCell } from '../analysis/seriesColumns';
import type { DisplayUnit, StatId } from '../protocol';
import { formatCell } from '../report/formatCell';
import { markdownText } from '../report/plainText';
import type { Entry, ResultText } from './resultText';

const MOST_ENTRIES = 5;
const MOST_METRICS = 12;
const FIGURES: StatId[] = ['count', 'min', 'p50', 'mean', 'stddev', 'p99', 'max'];

/** The statistics of the result on the line, or of the name under the pointer. */
export function hoverAt({ lines, entries, options }: ResultText, { line, character }: Position): Hover | undefined {
  const holdsLine = (entry: Entry): boolean => {
    const start = entry.lines.findLast((each) => each <= line);
    return start !== undefined && lines.endOf(start) >= line;
  };
  const onLine = entries.filter(holdsLine);
  const named = (onLine.length > 0 ? onLine : entries).filter(({ subject }) =>
    standsAt(lines.text(line), character, subject.name),
  );
  const longest = named.reduce((most, { subject }) => Math.max(most, subject.name.length), 0);
  const shown = named.length > 0 ? named.filter(({ subject }) => subject.name.length === longest) : onLine;
  if (shown.length === 0 || (named.length === 0 && shown.length > MOST_ENTRIES)) return undefined;

  const sections = shown.slice(0, MOST_ENTRIES).map((entry) => describe(entry, options.unit));
  if (shown.length > MOST_ENTRIES) sections.push(`${shown.length - MOST_ENTRIES} more have this name.`);
  return { contents: { kind: MarkupKind.Markdown, value: sections.join('\n\n---\n\n') } };
}

/** Whether `name`, and not just part of a longer word, covers the place. */
function standsAt(text: string, character: number, name: string): boolean {
  const from = Math.max(0, character - name.length);
  const found = text.slice(from, character + name.length).indexOf(name);
  const start = from + found;
  return name !== '' && found >= 0 && !/[\w-]/.test((text[start - 1] ?? '') + (text[start + name.length] ?? ''));
}

function describe({ subject, series }: Entry, unit?: DisplayUnit): string {
  const reported = series[0]?.reported && `Figures: ${series[0].reported}.`;
  const remarks = [subject.help, subject.note, reported].flatMap((text) => (text ? markdownText(text) : []));
  const more = series.length > MOST_METRICS ? [`${series.length - MOST_METRICS} more metrics are in the summary.`] : [];
  const figures = series.length > 0 ? table(series.slice(0, MOST_METRICS), unit) : 'No values.';
  return [`**${markdownText(formatCell(nameCell(subject)).trim())}**`, ...remarks, figures, ...more].join('\n\n');
}

/** A column that is empty, or rests on too few values, is left out. */
function table(all: Series[], unit?: DisplayUnit): string {
  const isSolid = (series: Series, id: StatId): boolean => {
    const cell = statCell(series, id);
    return typeof cell !== 'string' && 'value' in cell && (id === 'p50' || !cell.weak);
  };
  const isSingle = all.every((series) => series.hasValues && series.stat('count') === 1);
  const wanted: StatId[] = isSingle ? ['count', 'p50'] : all[0].grain === 'trial' ? FIGURES : [...FIGURES, 'sum'];
  const solid = wanted.filter((id) => all.some((series) => isSolid(series, id)));
  const ids: StatId[] = solid.length > 0 ? solid : ['sum'];
  const rows = [
    ['', ...ids.map((id) => (isSingle && id === 'p50' ? 'value' : id))],
    [':--', ...ids.map(() => '--:')],
    ...all.map((series) =>
      [series.metric, ...ids.map((id) => formatCell(statCell(series, id), unit))].map(markdownText),
    ),
  ];
  return rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
