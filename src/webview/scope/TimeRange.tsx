import './scope.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { parseTime, type QueryPatch, type Scope, type ScopeChoices } from '../../protocol';
import { distinctTexts } from '../../report/formatCell';
import { clamp } from '../clamp';
import { barsPath } from '../widgets/barsPath';
import { DropDown, type Place } from '../widgets/Popup';
import { Tooltip } from '../widgets/Tooltip';

/** A shorter drag is a click, in pixels. An edge of the range can be taken hold of from as far. */
const SLACK = 4;

interface Props {
  strip: NonNullable<ScopeChoices['strip']>;
  scope: Scope;
  apply(patch: QueryPatch): void;
}

export function TimeRange(props: Props): JSX.Element {
  return (
    <div class="time-range">
      <DropDown label="Time range" quiet>
        {(close) => <RangeForm {...props} close={close} />}
      </DropDown>
      <Strip {...props} />
    </div>
  );
}

function Strip({ strip: { span, bins }, scope, apply }: Props): JSX.Element {
  const [pointer, setPointer] = useState<{ time: number; place: Place }>();
  const [anchor, setAnchor] = useState<number>();
  const dragged = anchor !== undefined && pointer ? [anchor, pointer.time].sort((a, b) => a - b) : undefined;
  const [from, to] = dragged ?? [scope.from ?? 0, scope.to ?? span];

  function follow({ clientX, currentTarget }: PointerEvent): { time: number; slack: number } {
    const { left, width, bottom } = (currentTarget as Element).getBoundingClientRect();
    // A time is no finer than a pixel, so it is rounded to one that reads well.
    const step = Math.max(1, 10 ** Math.floor(Math.log10(span / width)));
    const share = (clientX - left) / width;
    const time = share >= 1 ? span : clamp(Math.round((share * span) / step) * step, 0, span);
    setPointer({ time, place: { x: clientX, y: bottom - 10 } });
    return { time, slack: (SLACK * span) / width };
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const { time, slack } = follow(event);
    const holds = (edge?: number): boolean => edge !== undefined && Math.abs(edge - time) <= slack;
    setAnchor(holds(scope.from) ? to : holds(scope.to) ? from : time);
  }

  function onPointerUp(event: PointerEvent): void {
    const { time, slack } = follow(event);
    if (anchor === undefined || Math.abs(time - anchor) < slack) return;
    const [start, end] = [Math.min(time, anchor), Math.max(time, anchor)];
    apply({ scope: { from: start > 0 ? start : null, to: end < span ? end : null } });
  }

  // Square roots, so that one burst does not flatten the rest of the run.
  const peak = Math.max(...bins);
  const heights = bins.map((count) => count && Math.max(0.08, Math.sqrt(count / peak)));
  const percent = (time: number): string => `${clamp((100 * time) / span, 0, 100)}%`;
  return (
    <div
      class="strip"
      role="img"
      aria-label="Activity over the run. Drag to pick a time range."
      onPointerDown={onPointerDown}
      onPointerMove={follow}
      onPointerUp={onPointerUp}
      onLostPointerCapture={() => setAnchor(undefined)}
      onPointerLeave={() => setPointer(undefined)}
    >
      <svg viewBox={`0 0 ${bins.length} 1`} preserveAspectRatio="none">
        <path d={barsPath(heights)} />
      </svg>
      {(from > 0 || to < span) && <div class="chosen" style={{ left: percent(from), right: percent(span - to) }} />}
      {pointer && (
        <Tooltip place={pointer.place}>
          {distinctTexts(dragged ?? [pointer.time], 'ns').join(' to ')}
          {!dragged && <span data-tone="muted"> · drag to pick a time range</span>}
        </Tooltip>
      )}
    </div>
  );
}

function RangeForm({ strip: { span }, scope, apply, close }: Props & { close(): void }): JSX.Element {
  const [error, setError] = useState<string>();
  const [start, end] = distinctTexts([0, span], 'ns');

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [from, to] = ['from', 'to']
      .map((name) => String(form.get(name)).trim())
      .map((text) => (text ? parseTime(text) : null));
    if (from === undefined || to === undefined) return setError('Give a time with its unit, such as 10ms or 1.5s.');
    if (to !== null && to <= (from ?? 0)) return setError('The range must end after it starts.');
    if (from !== null && from >= span) return setError(`The run ends at ${end}.`);
    apply({ scope: { from: from || null, to } });
    close();
  }

  return (
    <form class="form" onSubmit={submit}>
      <label class="field">
        From <input name="from" placeholder={start} defaultValue={typedTime(scope.from)} autocomplete="off" />
      </label>
      <label class="field">
        To <input name="to" placeholder={end} defaultValue={typedTime(scope.to)} autocomplete="off" />
      </label>
      {error && (
        <p role="alert" data-tone="worse">
          {error}
        </p>
      )}
      <button class="primary pushed">Apply</button>
    </form>
  );
}

/** With every digit, so that applying the form unchanged changes nothing. */
function typedTime(ns?: number): string {
  if (ns === undefined) return '';
  const power = clamp(Math.floor(Math.log10(ns) / 3), 0, 3);
  return `${ns / 1000 ** power}${['ns', 'us', 'ms', 's'][power]}`;
}
