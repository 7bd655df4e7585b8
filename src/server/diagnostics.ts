import { type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver';
import { nameCell } from '../analysis/seriesColumns';
import { noiseOf } from '../analysis/why/findings/noise';
import { problemText } from '../protocol';
import { formatCell, quantityText } from '../report/formatCell';
import { withoutControls } from '../report/plainText';
import type { ResultText } from './resultText';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  loss: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** What the reader skipped or doubts, and the benchmarks whose repetitions are too noisy to trust. */
export function diagnosticsOf({ lines, entries, problems }: ResultText): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const add = (range: Diagnostic['range'], severity: DiagnosticSeverity, code: string, message: string): void => {
    diagnostics.push({ range, severity, code, source: 'Tracestat', message: withoutControls(message) });
  };

  for (const problem of problems) {
    // Damage to the file as a whole is shown at its top; a mere remark on it is left to the panel.
    const places = problem.lines.length === 0 && problem.severity === 'error' ? [1] : new Set(problem.lines);
    for (const line of places)
      add(lines.mark(line - 1), SEVERITIES[problem.severity], problem.code, problemText(problem));
  }

  for (const { subject, lines: places, series } of entries) {
    const [leading] = series;
    const noise = places.length > 0 && leading && noiseOf(leading);
    if (!noise) continue;
    const message =
      `${formatCell(nameCell(subject))} is noisy: the standard deviation of its ${leading.metric} is ` +
      `${quantityText({ value: noise, unit: 'share' })} of the mean. Repeat it on a quieter machine before trusting a small change.`;
    add(lines.mark(places[0], subject.name), DiagnosticSeverity.Information, 'noisy', message);
  }
  return diagnostics;
}
