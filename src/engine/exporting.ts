import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Analyst } from '../analysis';
import type { ExportFormat, Problem, Query } from '../protocol';

export interface Exported {
  text: string;
  /** The problems that the format has no place for, which the caller must show some other way. */
  unlisted: Problem[];
}

/** Renderers load on demand, to keep the command line's start quick. */
export async function exportAs(
  analyst: Analyst,
  query: Query,
  format: ExportFormat,
  colour = false,
): Promise<Exported> {
  if (format === 'json') return { text: jsonText(analyst.json(query)), unlisted: [] };
  const document = analyst.document(query, format === 'html', format);
  const { unit = 'auto' } = query.options;
  switch (format) {
    case 'text':
      return { text: (await import('../report/text')).renderText(document, unit, colour), unlisted: [] };
    case 'markdown':
      return { text: (await import('../report/markdown')).renderMarkdown(document, unit), unlisted: [] };
    case 'html':
      return { text: (await import('../report/html')).renderHtml(document, unit, readAsset), unlisted: [] };
    case 'csv':
      return { text: (await import('../report/csv')).renderCsv(document, unit), unlisted: document.report.problems };
    case 'resultdb':
    case 'resultdb-trials':
      return {
        text: (await import('../report/resultDatabase')).renderResultDatabase(document),
        unlisted: document.report.problems,
      };
  }
}

/** JSON leaves C1 controls as they are, and some terminals act on them. */
function jsonText(value: object): string {
  return `${JSON.stringify(value).replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}

/** Every bundle sits in dist/. */
function readAsset(path: string): string {
  return readFileSync(join(__dirname, '..', path), 'utf8');
}
