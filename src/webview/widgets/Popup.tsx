import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './Icon';
import { consume } from './keys';

export interface Place {
  x: number;
  y: number;
}

const WINDOW_MARGIN = 4;

/** Shows an element of the top layer at a place, moved as far as it takes to stay in the window. */
export function showAt(element: HTMLElement, { x, y }: Place): void {
  element.togglePopover(true);
  const within = (start: number, size: number, room: number): string =>
    `${Math.max(WINDOW_MARGIN, Math.min(start, room - size - WINDOW_MARGIN))}px`;
  element.style.left = within(x, element.offsetWidth, innerWidth);
  element.style.top = within(y, element.offsetHeight, innerHeight);
}

export function below(element: Element): Place {
  const { left, bottom } = element.getBoundingClientRect();
  return { x: left, y: bottom + 2 };
}

interface PopupProps {
  place: Place;
  label: string;
  role?: 'dialog' | 'menu';
  onClose(): void;
  children: ComponentChildren;
}

/** Takes the focus, closes on Escape or when the focus leaves, and then gives the focus back. */
export function Popup({ place, label, role = 'dialog', onClose, children }: PopupProps): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const opener = useRef(document.activeElement as HTMLElement | null);
  useLayoutEffect(() => {
    const popup = ref.current as HTMLElement;
    showAt(popup, place);
    (popup.querySelector<HTMLElement>('input, button') ?? popup).focus();
    return () => {
      if (popup.contains(document.activeElement) || document.activeElement === document.body) opener.current?.focus();
    };
  }, [place]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') return consume(event, onClose);
    if (role !== 'menu') return;
    const items = [...(ref.current as HTMLElement).querySelectorAll('button')];
    const at = items.indexOf(document.activeElement as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) consume(event, () => items.at(next)?.focus());
  };
  const onFocusOut = ({ relatedTarget }: FocusEvent): void => {
    // A drop-down's own button closes it by its click.
    const toggles = relatedTarget === opener.current && opener.current?.ariaExpanded === 'true';
    if (!toggles && !ref.current?.contains(relatedTarget as Node)) onClose();
  };
  return (
    <div
      ref={ref}
      class="popup"
      popover="manual"
      role={role as 'menu'}
      aria-label={label}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onFocusOut={onFocusOut}
      onContextMenu={(event) => role === 'menu' && event.preventDefault()}
    >
      {children}
    </div>
  );
}

interface DropDownProps extends Pick<PopupProps, 'label' | 'role'> {
  /** What the button shows, when that is not the label. */
  face?: ComponentChildren;
  quiet?: boolean;
  children(close: () => void): ComponentChildren;
}

export function DropDown({ label, face = label, role = 'dialog', quiet, children }: DropDownProps): JSX.Element {
  const [place, setPlace] = useState<Place>();
  const close = (): void => setPlace(undefined);
  return (
    <>
      <button
        class={quiet ? 'quiet' : 'drop-down'}
        title={label}
        aria-haspopup={role}
        aria-expanded={place !== undefined}
        onClick={({ currentTarget }) => setPlace(place ? undefined : below(currentTarget))}
      >
        {face}
        <Icon name="chevron" />
      </button>
      {place && (
        <Popup place={place} label={label} role={role} onClose={close}>
          {children(close)}
        </Popup>
      )}
    </>
  );
}

export interface MenuItem {
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  run(): void;
}

export function MenuItems({ items, close }: { items: MenuItem[]; close(): void }): JSX.Element {
  const choose = ({ run }: MenuItem): void => {
    close();
    run();
  };
  return (
    <>
      {items.map((item) => (
        <button
          role="menuitem"
          onClick={() => choose(item)}
          onPointerMove={({ currentTarget }) => currentTarget.focus()}
        >
          {item.label}
          {item.shortcut && <kbd aria-hidden="true">{item.shortcut}</kbd>}
        </button>
      ))}
    </>
  );
}

/** Returns the menu to render, and a function that opens it. */
export function useContextMenu(): [JSX.Element | undefined, (place: Place, items: MenuItem[]) => void] {
  const [menu, setMenu] = useState<{ place: Place; items: MenuItem[] }>();
  const close = (): void => setMenu(undefined);
  return [
    menu && (
      <Popup place={menu.place} label="Actions" role="menu" onClose={close}>
        <MenuItems items={menu.items} close={close} />
      </Popup>
    ),
    (place, items) => setMenu({ place, items }),
  ];
}
