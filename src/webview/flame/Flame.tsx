import './flame.css';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { FlameBlock } from '../../protocol';
import { useSurface } from '../surface';
import { Link } from '../widgets/controls';
import { Words } from '../widgets/Words';
import { FlamePane, zoomTo } from './FlamePane';

export function Flame({ block, aside }: { block: FlameBlock; aside?: boolean }): JSX.Element {
  const { query, act } = useSurface();
  const frames = block.panes.flatMap((pane) => pane.frames);
  const canZoom = act && frames.some(({ zoom }) => zoom !== undefined);
  const isDifferential = frames.some(({ change }) => change !== undefined);
  // Call trees in the detail pane answer a click, and may lie below the part of it that is in sight.
  const subject = JSON.stringify(block.panes.map(({ title }) => title));
  useEffect(() => {
    const section = aside && act && document.querySelector(`.detail [data-block="${CSS.escape(block.id)}"]`);
    if (section) scrollPaneTo(section);
  }, [subject]);
  const isZoomed = act && Boolean(query.choices?.zoom) && (canZoom || !aside);
  return (
    <>
      {(canZoom || isZoomed || isDifferential) && (
        <div class="line flame-key">
          {isDifferential && (
            <>
              <span class="swatch grew" /> ▲ grew <span class="swatch shrank" /> ▼ shrank
            </>
          )}
          <span class="pushed">
            {isZoomed ? <Link onClick={() => act(zoomTo(null))}>Reset zoom</Link> : canZoom && 'Double-click to zoom'}
          </span>
        </div>
      )}
      {block.panes.map(({ title, frames }) => (
        <>
          {title && (
            <p class="pane-title">
              <Words sentence={title} />
            </p>
          )}
          {frames.length > 0 ? (
            <FlamePane block={block} frames={frames} aside={aside} />
          ) : (
            <p class="empty">No calls to draw.</p>
          )}
        </>
      ))}
    </>
  );
}

/** `scrollIntoView` would also move the editor's frames around the page. */
function scrollPaneTo(section: Element): void {
  const pane = section.closest('.pane') as Element;
  pane.scrollTop += section.getBoundingClientRect().top - pane.getBoundingClientRect().top;
}
