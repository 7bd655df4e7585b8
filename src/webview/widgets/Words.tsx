import type { JSX } from 'preact';
import { type Sentence, shortened, type Span } from '../../protocol';
import { sentenceText } from '../../report/formatCell';
import { useSurface } from '../surface';
import { Link } from './controls';

/** A longer name would bury the rest of its sentence; its tooltip has all of it. */
const LONGEST_NAME = 64;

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
      {shortened(text, LONGEST_NAME)}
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
          {i > 0 && ' '}
          <span class="fact">
            <Words sentence={fact} />
            {i < facts.length - 1 && <span data-tone="muted"> ·</span>}
          </span>
        </>
      ))}
    </span>
  );
}

export function Sentences({
  kind,
  sentences,
}: {
  kind: 'findings' | 'notes';
  sentences: Sentence[];
}): JSX.Element | null {
  if (sentences.length === 0) return null;
  return (
    <ul class={kind} aria-label={kind}>
      {sentences.map((sentence) => (
        <li>
          <Words sentence={sentence} />
        </li>
      ))}
    </ul>
  );
}
