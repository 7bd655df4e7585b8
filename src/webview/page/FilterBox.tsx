import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { QueryPatch } from '../../protocol';
import { onKeys } from '../widgets/keys';

const TYPING_REST_MS = 120;

interface Props {
  label: string;
  filter?: string;
  apply(patch: QueryPatch): void;
}

export function FilterBox({ label, filter = '', apply }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  // What is typed but not yet asked.
  const [draft, setDraft] = useState<string>();

  useEffect(() => {
    if (draft === undefined) return undefined;
    const timer = setTimeout(() => {
      apply({ filter: draft || null });
      setDraft((latest) => (latest === draft ? undefined : latest));
    }, TYPING_REST_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  useEffect(() => {
    // In a tab that has just opened nothing has the focus, and the arrow keys should reach the table at once.
    const find = (event: KeyboardEvent): void =>
      onKeys({
        'Ctrl+f': () => input.current?.select(),
        ArrowDown: event.target === document.body ? toResults : undefined,
      })(event);
    document.addEventListener('keydown', find);
    return () => document.removeEventListener('keydown', find);
  }, []);

  return (
    <input
      ref={input}
      type="search"
      class="filter"
      placeholder={label}
      aria-label={label}
      title="Text or a regular expression (Ctrl+F)"
      spellcheck={false}
      value={draft ?? filter}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onKeyDown={onKeys({ ArrowDown: toResults, Enter: toResults, Escape: () => setDraft('') })}
    />
  );
}

function toResults(): void {
  document.querySelector<HTMLElement>('main :is([role=grid], [role=tree])')?.focus();
}
