// Pieces of sentences that explanations and findings share.
import type { Subject } from '../../model';
import { type Action, type QueryPatch, shortened, type Span } from '../../protocol';

/** A template instance or a command line can run to pages; the table has the whole name. */
const LONGEST_NAME = 80;

export function nameSpan({ name, param }: Pick<Subject, 'name' | 'param'>, action?: Action): Span {
  return { text: shortened(param ? `${name} [${param}]` : name, LONGEST_NAME), code: true, action };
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
