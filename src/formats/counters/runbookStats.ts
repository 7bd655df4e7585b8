// The Graviton runbook's stats.json: for each ratio, only the figures that its script computed.
import { ratioMeaning } from '../../model/counters/ratioMeanings';
import { type Figures, isStatId } from '../../protocol';
import type { FileFormat } from '../shared/format';
import { readJson } from '../shared/json';
import { parseNumber } from '../shared/localeNumber';

const DEFINITION = 'by the runbook, which counts each sample twice in its percentiles';

export const runbookStats: FileFormat = {
  id: 'graviton-stats',
  title: 'Graviton runbook statistics',
  sniff: ({ text }) => (/"geomean"\s*:/.test(text) && /"p100"\s*:/.test(text) && /"p99\.9"\s*:/.test(text) ? 3 : 0),

  async read(input, out) {
    const empty: string[] = [];
    for (const document of await readJson(input, out)) {
      for (const [name, entry] of document.entries()) {
        const figures: Figures = {};
        for (const [key, figure] of entry.entries()) {
          const number = figure.string === undefined ? figure.number : parseNumber(figure.string);
          if (isStatId(key) && Number.isFinite(number)) figures[key === 'p100' ? 'max' : key] = number;
        }
        const { unit = '', ...details } = ratioMeaning(name) ?? {};
        const subject = out.subject(name, '', details);
        if (entry.line) out.foundAt(subject, entry.line);
        // The script writes zeros for a ratio without data, and a geomean of 0 once any sample is missing.
        if (Object.values(figures).some(Boolean)) {
          out.report(
            'interval',
            subject,
            { metric: 'value', unit },
            { ...figures, geomean: figures.geomean || undefined },
            DEFINITION,
          );
        } else {
          if (empty.length < 10) empty.push(name);
          out.problem('no-data', 'loss', `{n} {ratio has|ratios have} no data: ${empty.join(', ')}.`, entry.line);
        }
      }
    }
  },
};
