import type { JSX } from 'preact';
import type { Sentence, Span } from '../../protocol';
import { sentenceText } from '../../report/formatCell';
import { useSurface } from '../surface';
import { Link } from './controls';
import { shortened } from './Name';

/** A longer name would bury the rest of its sentence; its tooltip has all of it. */
const LONGEST_NAME = 64;
/** A fact no longer than this is not broken across lines. */
const SHORT_FACT = 24;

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
          {i > 0 && <span data-tone="muted"> · </span>}
          <span class={sentenceText(fact).length <= SHORT_FACT ? 'quantity' : undefined}>
            <Words sentence={fact} />
          </span>
        </>
      ))}
    </span>
  );
}
