import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Conversation } from '../conversation';
import { Chips } from '../scope/Chips';
import { type Surface, SurfaceContext } from '../surface';
import { Buttons } from '../widgets/controls';
import { ExportMenu } from './ExportMenu';
import { Header } from './Header';
import { Panes } from './Panes';
import { FailureView, Waiting } from './status';
import { Toolbar } from './Toolbar';

export function Panel({ conversation }: { conversation: Conversation }): JSX.Element {
  const { host, act, apply } = conversation;
  const answer = conversation.answer.value;
  const query = conversation.query.value;
  const selected = conversation.selected.value;
  const failure = conversation.failure.value;
  const awaited = conversation.awaited.value;
  const answered = answer?.query ?? query;
  const surface = useMemo(
    (): Surface => ({
      query: answered,
      selected,
      selections: answer?.selections,
      act,
      sortBy: (sort) => apply({ sort: sort ?? null }),
      rows: (...window) => conversation.rows(answered, ...window),
    }),
    [answered, selected, answer?.selections],
  );
  return (
    <SurfaceContext.Provider value={surface}>
      <div class={answer ? 'panel' : 'panel blank'} aria-busy={awaited !== undefined} data-awaited={awaited}>
        {answer && (
          <>
            <Header report={answer.report}>
              <Buttons buttons={answer.report.buttons} />
              <ExportMenu
                formats={answer.report.exports}
                onExport={(format, target) =>
                  void host.export({ ...answered, view: answer.report.view, focus: selected }, format, target)
                }
              />
            </Header>
            <Toolbar report={answer.report} query={query} apply={apply} />
          </>
        )}
        {failure && !awaited && <FailureView failure={failure} onRetry={() => conversation.start(query)} />}
        {failure && !answer && <Chips query={query} />}
        {answer && !failure && <Panes conversation={conversation} report={answer.report} />}
        {awaited && <LiveProgress conversation={conversation} />}
      </div>
    </SurfaceContext.Provider>
  );
}

/** A component of its own, so that progress renders nothing else again. */
function LiveProgress({ conversation }: { conversation: Conversation }): JSX.Element {
  return <Waiting progress={conversation.progress.value} onCancel={() => void conversation.host.cancel()} />;
}
