import type { JSX } from 'preact';
import type { Sentence, Span } from '../../protocol';
import { sentenceText } from '../../report/formatCell';
import { useSurface } from '../surface';
import { Link } from './controls';

/** A longer name would bury the rest of its sentence; its tooltip has all of it. */
const LONGEST_NAME = 80;

export function shortened(text: string, length = LONGEST_NAME): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function Words({ sentence }: { sentence: Sentence }): JSX.Element {
  return <>{sentence.map((span) => (typeof span === 'string' ? span : <Word span={span} />))}</>;
}

function Word({ span }: { span: Exclude<Span, string> }): JSX.Element {
  const { query, act } = useSurface();
  const { action, tone } = span;
  const text = sentenceText([span], query.options.unit);
  const isName = 'text' in span && span.code;
  const word = isName ? (
    <code data-tone={tone} title={text.length > LONGEST_NAME ? text : undefined}>
      {shortened(text)}
    </code>
  ) : (
    <span data-tone={tone} class={'value' in span ? 'quantity' : undefined}>
      {text}
    </span>
  );
  if (action && act) return <Link onClick={() => act(action)}>{word}</Link>;
  return word;
}

/** Short phrases with a dot between them. */
export function Facts({ facts }: { facts: Sentence[] }): JSX.Element {
  return (
    <span class="facts">
      {facts.map((fact, i) => (
        <>
          {i > 0 && <span data-tone="muted"> · </span>}
          <Words sentence={fact} />
        </>
      ))}
    </span>
  );
}
