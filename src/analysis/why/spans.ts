// Pieces of sentences that explanations and findings share.
import type { Subject } from '../../model';
import type { Action, QueryPatch, Span } from '../../protocol';

/** A template instance or a command line can run to pages; the table has the whole name. */
const LONGEST_NAME = 80;

export function nameSpan({ name, param }: Pick<Subject, 'name' | 'param'>, action?: Action): Span {
  const text = param ? `${name} [${param}]` : name;
  if (text.length <= LONGEST_NAME) return { text, code: true, action };
  // The two ends tell most: the namespace, and the function's own name or its last argument.
  const start = text.slice(0, LONGEST_NAME / 2).replace(/[\ud800-\udbff]$/, '');
  const end = text.slice(1 - LONGEST_NAME / 2).replace(/^[\udc00-\udfff]/, '');
  return { text: `${start}…${end}`, code: true, action };
}

export const count = (value: number): Span => ({ value, unit: 'count' });
export const time = (value: number): Span => ({ value, unit: 'ns' });
export const ratio = (value: number): Span => ({ value, unit: 'ratio' });
export const share = (value: number): Span => ({ value, unit: 'share' });
export const patching = (patch: QueryPatch): Action => ({ kind: 'query', patch });

/** In the quieter style of an aside. */
export function muted(...spans: Span[]): Span[] {
  return spans.map((span) => ({ ...(typeof span === 'string' ? { text: span } : span), tone: 'muted' }));
}
