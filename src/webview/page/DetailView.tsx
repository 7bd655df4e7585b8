import './panes.css';
import type { JSX } from 'preact';
import type { Detail, ListBlock } from '../../protocol';
import { Blocks } from '../blocks/Blocks';
import { useSurface } from '../surface';
import { Link, Selects } from '../widgets/controls';
import { onlyUnder } from '../widgets/functionMenu';
import { Name } from '../widgets/Name';
import { Facts } from '../widgets/Words';

/** Holds the place of the blocks that are on their way, so that the charts beside it keep their width. */
const TO_COME: ListBlock = { kind: 'list', id: 'toCome', items: [{ text: ['Working…'], tone: 'muted' }] };

/** `hasCalls`: the view is of functions that call each other, so the scope can be narrowed to one. */
export function DetailView({ detail, hasCalls }: { detail: Detail; hasCalls?: boolean }): JSX.Element {
  const { query, act } = useSurface();
  const { title, param, source, facts, controls, blocks, partial } = detail;
  return (
    <>
      <div class="line detail-heading">
        <h2 title={param ? `${title} ${param}` : title}>
          <code>
            <Name text={title} />
          </code>
          {param && (
            <span class="clipped param" data-tone="muted">
              {' '}
              {param}
            </span>
          )}
        </h2>
        {source && act && <Link onClick={() => act(source.action)}>{source.label}</Link>}
        <Facts facts={facts} />
        <div class="line pushed">
          {hasCalls && source && act && query.scope.under !== title && (
            <Link onClick={() => act(onlyUnder(title))}>Only calls under this</Link>
          )}
          <Selects controls={controls} />
        </div>
      </div>
      <div class="pane">
        <Blocks blocks={partial ? [...blocks, TO_COME] : blocks} aside />
      </div>
    </>
  );
}
