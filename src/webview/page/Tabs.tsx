import type { JSX } from 'preact';
import type { QueryPatch, Report } from '../../protocol';
import { onKeys } from '../widgets/keys';

interface Props {
  tabs: Report['tabs'];
  current: string;
  apply(patch: QueryPatch): void;
}

export function Tabs({ tabs, current, apply }: Props): JSX.Element {
  // Another view has other columns, so the order chosen in this one does not follow it there.
  const show = (view: string): void => void (view === current || apply({ view, sort: null }));
  const index = tabs.findIndex(({ id }) => id === current);
  function onKeyDown(event: KeyboardEvent): void {
    const moveTo = (position: number) => (): void => {
      const next = (position + tabs.length) % tabs.length;
      ((event.currentTarget as Element).children[next] as HTMLElement).focus();
      show(tabs[next].id);
    };
    onKeys({ ArrowRight: moveTo(index + 1), ArrowLeft: moveTo(index - 1), Home: moveTo(0), End: moveTo(-1) })(event);
  }
  return (
    <div role="tablist" onKeyDown={onKeyDown}>
      {tabs.map(({ id, title }) => (
        <button
          key={id}
          role="tab"
          aria-selected={id === current}
          tabIndex={id === current ? 0 : -1}
          onClick={() => show(id)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
