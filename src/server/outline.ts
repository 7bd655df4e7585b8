import { type DocumentSymbol, SymbolKind } from 'vscode-languageserver';
import type { Series } from '../analysis/select/series';
import { nameCell } from '../analysis/seriesColumns';
import type { DisplayUnit } from '../protocol';
import { formatCell, quantityText } from '../report/formatCell';
import { withoutControls } from '../report/plainText';
import type { ResultText } from './resultText';

/** Each benchmark or event where it first appears, with its typical value. */
export function outlineOf({ lines, entries, options }: ResultText): DocumentSymbol[] {
  return entries.flatMap(({ subject, lines: places, series: [leading] }) => {
    if (places.length === 0) return [];
    // Repetitions that follow one another belong to the symbol, so that the breadcrumb names it on each.
    let last = 0;
    while (last + 1 < places.length && places[last + 1] <= lines.endOf(places[last]) + 1) last++;
    return {
      name: inert(formatCell(nameCell(subject))).trim() || '(unnamed)',
      detail: leading ? inert(typicalValue(leading, options.unit)) : 'no values',
      kind: leading?.grain === 'trial' ? SymbolKind.Function : SymbolKind.Event,
      range: { start: lines.block(places[0]).start, end: lines.block(places[last]).end },
      selectionRange: lines.mark(places[0], subject.name),
    };
  });
}

/** The symbol picker would draw `$(name)` as an icon. */
const inert = (text: string): string => withoutControls(text).replaceAll('$(', '$\u200b(');

function typicalValue(series: Series, unit?: DisplayUnit): string {
  const id = (['p50', 'mean', 'sum'] as const).find((each) => series.stat(each) !== undefined);
  if (!id) return '';
  const value = quantityText({ value: series.stat(id) ?? NaN, unit: series.unit }, unit);
  return series.stat('count') === 1 ? value : `${id} ${value}`;
}
