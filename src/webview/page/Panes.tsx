import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Report } from '../../protocol';
import { Blocks } from '../blocks/Blocks';
import type { Conversation } from '../conversation';
import { DEFAULT_DETAIL_SHARE, layout } from '../layout';
import { DetailView } from './DetailView';
import { Sentences } from './Header';
import { Sash } from './Sash';
import { FailureView } from './status';

/** The view's blocks, and under them the detail of the selected row. */
export function Panes({ conversation, report }: { conversation: Conversation; report: Report }): JSX.Element {
  const detail = conversation.detail.value;
  const failure = conversation.detailFailure.value;
  const { detailShare } = layout.value;
  // The pane's room is kept while its first content is on the way, so that the table does not jump.
  const isExpected =
    report.focus !== undefined && conversation.awaited.value !== undefined && !conversation.hasAskedDetail;

  // A few lines of text need only their own height. Once the pane has held a chart it stays as tall, row after row.
  const held = useMemo(() => ({ graphics: false }), [report.view]);
  held.graphics ||= detail?.blocks.some(({ kind }) => kind !== 'list' && kind !== 'table') ?? false;
  const isCompact = !isExpected && !held.graphics && detailShare === DEFAULT_DETAIL_SHARE;

  const hasCalls = report.blocks.some((block) => block.kind === 'flame' || (block.kind === 'table' && block.functions));
  return (
    <div class="panes">
      <Sentences kind="notes" sentences={report.notes} />
      <main class="pane">
        <Blocks key={report.view} blocks={report.blocks} sideBySide={report.sideBySide} />
      </main>
      {(detail || failure || isExpected) && (
        <>
          <Sash />
          <aside
            class={isCompact ? 'detail compact' : 'detail'}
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
