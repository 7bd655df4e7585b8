import type { JSX } from 'preact';
import { useId, useMemo, useRef, useState } from 'preact/hooks';
import type { QueryPatch, ScopeChoices } from '../../protocol';
import { quantityText } from '../../report/formatCell';
import { clamp } from '../clamp';
import { Link } from '../widgets/controls';
import { listKeys, onKeys } from '../widgets/keys';
import { DropDown } from '../widgets/Popup';
import { ROW_HEIGHT, useVirtualRows } from '../widgets/useVirtualRows';

const ROWS_SHOWN = 11;

interface Props extends Pick<ScopeChoices, 'lanes' | 'laneNoun'> {
  /** None means all. */
  chosen: string[];
  apply(patch: QueryPatch): void;
}

export function LanePicker(props: Props): JSX.Element {
  const { lanes, laneNoun, chosen } = props;
  const [some, all] = [chosen, lanes].map(({ length }) => quantityText({ value: length, unit: 'count' }));
  return (
    <DropDown
      label={`Choose ${laneNoun}s`}
      face={chosen.length ? `${some} of ${all} ${laneNoun}s` : `All ${laneNoun}s`}
    >
      {() => <LaneList {...props} />}
    </DropDown>
  );
}

function LaneList({ lanes, laneNoun, chosen, apply }: Props): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const cursorId = useId();
  const [search, setSearch] = useState('');
  const [cursor, setCursor] = useState(0);
  const listed = useMemo(
    () => lanes.filter((lane) => lane.toLowerCase().includes(search.toLowerCase())),
    [lanes, search],
  );
  const virtualizer = useVirtualRows(list, listed.length);
  const ticked = new Set(chosen);

  const choose = (names: string[]): void => apply({ scope: { lanes: names.length > 0 ? names : null } });
  function toggle(index: number): void {
    const lane = listed[index];
    setCursor(index);
    if (lane !== undefined) choose(ticked.has(lane) ? chosen.filter((each) => each !== lane) : [...chosen, lane]);
  }
  function moveTo(index: number): void {
    const next = clamp(index, 0, listed.length - 1);
    setCursor(next);
    virtualizer.scrollToIndex(next);
  }

  return (
    <div class="form lanes">
      <input
        placeholder={`Find ${laneNoun}s`}
        aria-label={`Find ${laneNoun}s`}
        onInput={({ currentTarget }) => {
          setSearch(currentTarget.value);
          moveTo(0);
        }}
        onKeyDown={onKeys({ ArrowDown: () => list.current?.focus(), Enter: () => choose(search ? listed : []) })}
      />
      <div
        ref={list}
        role="listbox"
        style={{ height: `${Math.min(lanes.length, ROWS_SHOWN) * ROW_HEIGHT}px` }}
        tabIndex={0}
        aria-label={`${laneNoun}s`}
        aria-multiselectable
        aria-activedescendant={cursorId}
        onKeyDown={onKeys({
          ...listKeys(cursor, ROWS_SHOWN, moveTo),
          ' ': () => toggle(cursor),
          Enter: () => toggle(cursor),
        })}
      >
        <div style={{ height: `${listed.length * ROW_HEIGHT}px` }}>
          {virtualizer.getVirtualItems().map(({ index, start }) => (
            <div
              key={index}
              role="option"
              id={index === cursor ? cursorId : undefined}
              style={{ top: `${start}px` }}
              title={listed[index]}
              aria-selected={ticked.has(listed[index])}
              aria-posinset={index + 1}
              aria-setsize={listed.length}
              onClick={() => toggle(index)}
            >
              <input type="checkbox" checked={ticked.has(listed[index])} inert />
              <span class="clipped">{listed[index]}</span>
            </div>
          ))}
        </div>
      </div>
      <div class="line">
        <Link onClick={() => choose([])}>All {laneNoun}s</Link>
        <span class="pushed">
          {search && (listed.length > 0 ? <Link onClick={() => choose(listed)}>Only those found</Link> : 'None found')}
        </span>
      </div>
    </div>
  );
}
