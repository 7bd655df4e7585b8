import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Block, type Report, showsFunctions } from '../../protocol';
import { Blocks } from '../blocks/Blocks';
import type { Conversation } from '../conversation';
import { DEFAULT_DETAIL_SHARE, layout, tablesAcross } from '../layout';
import { ROW_HEIGHT } from '../widgets/useVirtualRows';
import { Sentences } from '../widgets/Words';
import { DetailView } from './DetailView';
import { Sash } from './Sash';
import { FailureView } from './status';

/** Room for column titles and a scroll bar, or for a flame graph's key, in rows. */
const ROWS_AROUND = 2.5;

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
  const held = useMemo(() => ({ graphics: false, tables: false, height: 0 }), [report.view, tablesAcross.value]);
  held.height = Math.max(held.height, heightNeeded(report));
  held.graphics ||= detail?.blocks.some(({ kind }) => kind !== 'list' && kind !== 'table') ?? false;
  held.tables ||= detail?.blocks.some(({ kind }) => kind === 'table') ?? false;
  const hasPane = detail || failure || isExpected;
  const isAutomatic = detailShare === DEFAULT_DETAIL_SHARE;
  const isCompact = isAutomatic && !isExpected && !held.graphics;

  return (
    <div class={hasPane && isAutomatic ? 'panes shared' : 'panes'} style={{ '--needed': `${held.height}px` }}>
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
            {detail && <DetailView detail={detail} hasCalls={report.blocks.some(showsFunctions)} />}
            {failure && <FailureView failure={failure} onRetry={() => conversation.start(conversation.query.value)} />}
          </aside>
        </>
      )}
    </div>
  );
}

/** In pixels. */
function heightNeeded({ blocks, sideBySide }: Report): number {
  const rows = blocks.map(rowsNeeded);
  const total = sideBySide
    ? Math.max(0, ...rows) * Math.ceil(rows.length / tablesAcross.value)
    : rows.reduce((a, b) => a + b, 0);
  return Math.min(total * ROW_HEIGHT, screen.height * 10);
}

/** Charts and lists make use of all the height that they get. */
function rowsNeeded(block: Block): number {
  const around = ROWS_AROUND + (block.title ? 1 : 0);
  if (block.kind === 'table') return around + Math.max(2, block.totalRows);
  if (block.kind !== 'flame') return Infinity;
  const rows = block.panes.map(
    ({ title, frames }) => frames.reduce((most, { depth }) => Math.max(most, depth + 1), 2) + (title ? 1 : 0),
  );
  return rows.reduce((a, b) => a + b, around);
}
