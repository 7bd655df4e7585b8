import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Report } from '../../protocol';
import { Blocks } from '../blocks/Blocks';
import type { Conversation } from '../conversation';
import { DEFAULT_DETAIL_SHARE, layout } from '../layout';
import { ROW_HEIGHT } from '../widgets/useVirtualRows';
import { DetailView } from './DetailView';
import { Sentences } from './Header';
import { Sash } from './Sash';
import { FailureView } from './status';

/** Room for a table's title, its column titles and a scroll bar, in rows. */
const ROWS_AROUND_TABLE = 3.5;

/** The view's blocks, and under them the detail of the selected row. */
export function Panes({ conversation, report }: { conversation: Conversation; report: Report }): JSX.Element {
  const detail = conversation.detail.value;
  const failure = conversation.detailFailure.value;
  const { detailShare } = layout.value;
  // The pane's room is kept while its first content is on the way, so that the table does not jump.
  const isExpected =
    report.focus !== undefined && conversation.awaited.value !== undefined && !conversation.hasAskedDetail;

  // A few lines of text need only their own height. Once the pane has held more it stays as tall, row after row.
  // Nor does the table give back room while it is filtered.
  const held = useMemo(() => ({ graphics: false, tables: false, height: 0 }), [report.view]);
  held.height = Math.max(held.height, heightNeeded(report));
  held.graphics ||= detail?.blocks.some(({ kind }) => kind !== 'list' && kind !== 'table') ?? false;
  held.tables ||= detail?.blocks.some(({ kind }) => kind === 'table') ?? false;
  const hasPane = detail || failure || isExpected;
  const isAutomatic = detailShare === DEFAULT_DETAIL_SHARE;
  const isCompact = isAutomatic && !isExpected && !held.graphics;

  const hasCalls = report.blocks.some((block) => block.kind === 'flame' || (block.kind === 'table' && block.functions));
  return (
    <div
      class={hasPane && isAutomatic && !isCompact ? 'panes shared' : 'panes'}
      style={{ '--needed': `${held.height}px` }}
    >
      <Sentences kind="notes" sentences={report.notes} />
      <main class="pane">
        <Blocks key={report.view} blocks={report.blocks} sideBySide={report.sideBySide} />
      </main>
      {hasPane && (
        <>
          <Sash />
          <aside
            class={isCompact ? `detail ${held.tables ? 'low' : 'compact'}` : 'detail'}
            aria-label="Selected row"
            style={{ '--height': `${100 * detailShare}vh` }}
          >
            {detail && <DetailView detail={detail} hasCalls={hasCalls} />}
            {failure && <FailureView failure={failure} onRetry={() => conversation.start(conversation.query.value)} />}
          </aside>
        </>
      )}
    </div>
  );
}

/** In pixels. Anything but a table makes use of all the height that it gets. */
function heightNeeded({ blocks, sideBySide }: Report): number {
  const heights = blocks.map((block) =>
    block.kind === 'table' ? (block.totalRows + ROWS_AROUND_TABLE) * ROW_HEIGHT : Infinity,
  );
  const height = heights.reduce((a, b) => (sideBySide ? Math.max(a, b) : a + b), 0);
  return Math.min(height, screen.height * 10);
}
