import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { clamp } from '../clamp';
import { arrange, DEFAULT_DETAIL_SHARE, layout } from '../layout';
import { onKeys } from '../widgets/keys';

const KEY_STEP = 0.05;
const MOST_SHARE = 0.8;

/** The handle between the table and the detail pane. At a share of 0 the pane shows only its heading. */
export function Sash(): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const { detailShare } = layout.value;
  const resize = (share: number): void => arrange({ detailShare: clamp(share, 0, MOST_SHARE) });
  const step = (by: number) => (): void =>
    resize(by + (ref.current?.nextElementSibling?.clientHeight ?? 0) / innerHeight);
  const toggle = (): void => resize(detailShare > 0 ? 0 : DEFAULT_DETAIL_SHARE);
  function onPointerMove({ currentTarget, pointerId, clientY }: PointerEvent): void {
    const sash = currentTarget as HTMLElement;
    if (!sash.hasPointerCapture(pointerId)) return;
    const { bottom } = (sash.parentElement as HTMLElement).getBoundingClientRect();
    resize((bottom - clientY) / innerHeight);
  }
  return (
    <div
      ref={ref}
      class="sash"
      role="separator"
      tabIndex={0}
      aria-label="Height of the detail pane"
      aria-valuenow={Math.round(detailShare * 100)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onDblClick={toggle}
      onKeyDown={onKeys({
        ArrowUp: step(KEY_STEP),
        ArrowDown: step(-KEY_STEP),
        Enter: toggle,
      })}
    />
  );
}
