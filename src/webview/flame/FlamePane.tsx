import type { JSX } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Action, FlameBlock, Frame } from '../../protocol';
import { useSurface } from '../surface';
import { copyItem, functionItems } from '../widgets/functionMenu';
import { consume, onKeys } from '../widgets/keys';
import { below, type MenuItem, type Place, useContextMenu } from '../widgets/Popup';
import { Tooltip } from '../widgets/Tooltip';
import { ROW_HEIGHT, useVirtualRows } from '../widgets/useVirtualRows';
import { FrameBox } from './FrameBox';
import { FrameFigures } from './FrameFigures';
import { frameTree } from './frameTree';

export function zoomTo(zoom: string | null): Action {
  return { kind: 'query', patch: { choices: { zoom } } };
}

interface Props {
  block: FlameBlock;
  frames: Frame[];
  /** In the detail pane, which a new selection would replace: there a click only points at a frame. */
  aside?: boolean;
}

export function FlamePane({ block, frames, aside }: Props): JSX.Element {
  const { query, selected, act } = useSurface();
  const pane = useRef<HTMLDivElement>(null);
  const cursorId = useId();
  const tree = useMemo(() => frameTree(frames), [frames]);
  const virtualizer = useVirtualRows(pane, tree.levels.length);
  const [menu, openMenu] = useContextMenu();
  const [tip, setTip] = useState<{ index: number; place: Place }>();
  const [chosen, setChosen] = useState(0);
  const cursor = Math.min(chosen, frames.length - 1);

  const zoom = query.choices?.zoom;
  useLayoutEffect(() => {
    const index = Math.max(0, zoom ? frames.findIndex((frame) => frame.zoom === zoom) : 0);
    setChosen(index);
    setTip(undefined);
    virtualizer.scrollToIndex(Math.max(0, tree.levelOf(index) - 2), { align: 'start' });
  }, [zoom]);

  const select = ({ key }: Frame): void => void (key && act?.({ kind: 'query', patch: { focus: key } }));
  const open = (frame: Frame): void => (frame.zoom === undefined ? select(frame) : act?.(zoomTo(frame.zoom || null)));
  const cursorPlace = (): Place => below(document.getElementById(cursorId) ?? (pane.current as Element));

  function moveTo(index?: number): void {
    if (index === undefined) return;
    setChosen(index);
    virtualizer.scrollToIndex(tree.levelOf(index));
    requestAnimationFrame(() => setTip({ index, place: cursorPlace() }));
  }

  function showMenu(frame: Frame, place: Place): void {
    const items: MenuItem[] = [];
    if (act && frame.zoom !== undefined) items.push({ label: 'Zoom In', shortcut: 'Enter', run: () => open(frame) });
    if (act && frame.key)
      items.push(
        { label: 'Select', shortcut: 'Space', run: () => select(frame) },
        ...functionItems(act, frame.name, frame.code),
      );
    setTip(undefined);
    openMenu(place, [...items, copyItem('Copy Name', frame.name)]);
  }

  /** A handler for the frame under the pointer. */
  const onFrame = (handle: (index: number, event: MouseEvent) => void) => (event: MouseEvent) => {
    const index = (event.target as Element).closest<HTMLElement>('[data-index]')?.dataset.index;
    if (index === undefined) setTip(undefined);
    else handle(Number(index), event);
  };

  const levels = virtualizer.getVirtualItems().map(({ index }) => index);
  const isSearching = Boolean(query.filter) && !aside;
  const boxes = useMemo(
    () =>
      levels.flatMap((level) =>
        tree.levels[level].map((index) => (
          <FrameBox
            key={index}
            {...{ block, index, level }}
            frame={frames[index]}
            id={index === cursor ? cursorId : undefined}
            selected={!aside && frames[index].key === selected}
            unit={query.options.unit}
          />
        )),
      ),
    [tree, levels[0], levels.length, cursor, selected, query.options.unit],
  );
  return (
    <>
      <div
        ref={pane}
        role="tree"
        class={isSearching ? 'flame searching' : 'flame'}
        tabIndex={0}
        aria-label={block.title ?? 'Flame graph'}
        aria-activedescendant={cursorId}
        onKeyDown={onKeys({
          ArrowUp: () => moveTo(tree.parentOf(cursor)),
          ArrowDown: () => moveTo(tree.widestChildOf(cursor)),
          ArrowLeft: () => moveTo(tree.beside(cursor, -1)),
          ArrowRight: () => moveTo(tree.beside(cursor, 1)),
          Home: () => moveTo(0),
          Enter: () => open(frames[cursor]),
          ' ': () => select(frames[cursor]),
          Escape: () => (zoom ? act?.(zoomTo(null)) : setTip(undefined)),
          'Shift+F10': () => showMenu(frames[cursor], cursorPlace()),
          ContextMenu: () => showMenu(frames[cursor], cursorPlace()),
        })}
        onClick={onFrame((index) => {
          setChosen(index);
          if (!aside) select(frames[index]);
        })}
        onDblClick={onFrame((index) => open(frames[index]))}
        onContextMenu={onFrame((index, event) =>
          consume(event, () => showMenu(frames[index], { x: event.clientX, y: event.clientY })),
        )}
        onPointerMove={onFrame((index, { clientX, clientY }) => setTip({ index, place: { x: clientX, y: clientY } }))}
        onPointerLeave={() => setTip(undefined)}
        onBlur={() => setTip(undefined)}
      >
        <div style={{ height: `${tree.levels.length * ROW_HEIGHT}px` }}>{boxes}</div>
      </div>
      {tip && frames[tip.index] && !menu && (
        <Tooltip place={tip.place}>
          <FrameFigures block={block} frame={frames[tip.index]} />
        </Tooltip>
      )}
      {menu}
    </>
  );
}
