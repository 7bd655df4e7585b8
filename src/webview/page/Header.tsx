import './page.css';
import './header.css';
import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Report, SideHeader } from '../../protocol';
import { sentenceText } from '../../report/formatCell';
import { useSurface } from '../surface';
import { Select } from '../widgets/controls';
import { Icon } from '../widgets/Icon';
import { Name } from '../widgets/Name';
import { Facts, Sentences } from '../widgets/Words';
import { Problems } from './Problems';

/** What was read and what stands out in it. `children` are the buttons at the top right. */
export function Header({ report, children }: { report: Report; children?: ComponentChildren }): JSX.Element {
  const { sides, problems, findings } = report;
  const header = useSteadyHeight();
  return (
    <header ref={header}>
      <div class="title-bar">
        <div class="line">
          {sides.length === 1 ? <Side side={sides[0]} /> : <ComparedSides sides={sides} />}
          {problems.length > 0 && <Problems problems={problems} brief={sides.length > 1} />}
        </div>
        <div class="line actions">{children}</div>
      </div>
      <Sentences kind="findings" sentences={findings} />
    </header>
  );
}

/** Findings come and go with the scope and with live data. Keeping their room holds the controls below them still. */
function useSteadyHeight(): RefObject<HTMLElement | null> {
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (ref.current) ref.current.style.minHeight = `${ref.current.getBoundingClientRect().height}px`;
  });
  useEffect(() => {
    const release = (): unknown => ref.current?.style.removeProperty('min-height');
    addEventListener('resize', release);
    return () => removeEventListener('resize', release);
  }, []);
  return ref;
}

function Side({ side: { label, facts }, role }: { side: SideHeader; role?: 'base' | 'new' }): JSX.Element {
  return (
    <div class={role ? 'side compared' : 'side'} title={role && facts.map((fact) => sentenceText(fact)).join(' · ')}>
      <div class="side-name">
        {role && <span data-tone="muted">{role === 'base' ? 'Base' : 'New'}</span>}
        <h1 class="side-label clipped" data-tone={role} title={label}>
          <Name text={label} />
        </h1>
      </div>
      <Facts facts={facts} />
    </div>
  );
}

function ComparedSides({ sides }: { sides: SideHeader[] }): JSX.Element {
  const { query, act } = useSurface();
  const { base = 0 } = query;
  // The report moves the base to the front, while a query counts sides in the order of the inputs.
  const inputOrder = sides.slice(1).toSpliced(base, 0, sides[0]);
  const choices = inputOrder.map(({ label }, i) => ({ value: String(i), label: `Base: ${label}`, patch: { base: i } }));
  return (
    <>
      <Side side={sides[0]} role="base" />
      {act && sides.length === 2 && (
        <button
          aria-label="Swap base and new"
          title="Swap base and new"
          onClick={() => act({ kind: 'query', patch: { base: 1 - base } })}
        >
          <Icon name="swap" />
        </button>
      )}
      {sides.slice(1).map((side) => (
        <Side side={side} role="new" />
      ))}
      {act && sides.length > 2 && <Select control={{ id: 'base', label: 'Base', value: String(base), choices }} />}
    </>
  );
}
