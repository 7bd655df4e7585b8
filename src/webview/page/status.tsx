// What stands in for an answer: the wait for it, or why there is none.
import './status.css';
import type { JSX } from 'preact';
import type { Progress } from '../../protocol';
import type { Failure } from '../conversation';
import { Buttons } from '../widgets/controls';
import { Icon } from '../widgets/Icon';

/** The style sheet keeps it hidden at first, so that a quick answer comes without a flash. */
export function Waiting({ progress, onCancel }: { progress?: Progress; onCancel(): void }): JSX.Element {
  const { label = 'Working', fraction } = progress ?? {};
  const percent = fraction === undefined ? undefined : Math.floor(fraction * 100);
  return (
    <div class="waiting">
      <span class="clipped" title={label}>
        {label}…
      </span>
      <span data-tone="muted">{percent !== undefined && `${percent}%`}</span>
      <button onClick={onCancel}>Cancel</button>
      <div role="progressbar" aria-label={label} aria-valuenow={percent}>
        <div style={{ width: `${percent ?? 15}%` }} />
      </div>
    </div>
  );
}

export function FailureView({ failure, onRetry }: { failure: Failure; onRetry(): void }): JSX.Element {
  const { message, buttons = [] } = failure.status === 'failed' ? failure : { message: 'Cancelled.' };
  return (
    <div class="failure" role="alert">
      <span data-tone={failure.status === 'failed' ? 'worse' : 'muted'}>
        <Icon name={failure.status === 'failed' ? 'error' : 'info'} />
      </span>
      <p>{message}</p>
      <div class="line">
        <Buttons buttons={buttons} />
        <button onClick={onRetry}>Try again</button>
      </div>
    </div>
  );
}
