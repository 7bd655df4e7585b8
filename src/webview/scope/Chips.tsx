import './scope.css';
import type { JSX } from 'preact';
import { narrowings, type Query, type ScopeChoices } from '../../protocol';
import { sentenceText } from '../../report/formatCell';
import { useSurface } from '../surface';
import { Icon } from '../widgets/Icon';

/** One chip for each way in which the figures are narrowed. */
export function Chips({ query, choices }: { query: Query; choices?: ScopeChoices }): JSX.Element {
  const { act } = useSurface();
  return (
    <ul class="chips line" aria-label="Scope">
      {narrowings(query.scope, choices?.laneNoun).map(({ text, undo }) => {
        const label = sentenceText(text);
        return (
          <li title={label}>
            <span class="clipped">{label}</span>
            {act && (
              <button class="quiet" aria-label={`Remove: ${label}`} onClick={() => act({ kind: 'query', patch: undo })}>
                <Icon name="close" />
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
