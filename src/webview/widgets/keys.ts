/** Runs `handle` and keeps the event from the browser and from VS Code, which would act on it too. */
export function consume(event: Event, handle: () => void): void {
  event.preventDefault();
  event.stopPropagation();
  handle();
}

export type Keys = Partial<Record<string, () => void>>;

/** A handler for keys named as in "Shift+F10". "Ctrl" stands for Command too. Other keys go on to VS Code. */
export function onKeys(keys: Keys): (event: KeyboardEvent) => void {
  return (event) => {
    const held = [(event.ctrlKey || event.metaKey) && 'Ctrl', event.altKey && 'Alt', event.shiftKey && 'Shift'];
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const handle = keys[[...held.filter(Boolean), key].join('+')];
    if (handle) consume(event, handle);
  };
}

/** The keys that move through a list from `index`. `moveTo` must keep the position within the list. */
export function listKeys(index: number, page: number, moveTo: (index: number) => void): Keys {
  return {
    ArrowDown: () => moveTo(index + 1),
    ArrowUp: () => moveTo(index - 1),
    PageDown: () => moveTo(index + page),
    PageUp: () => moveTo(Math.max(0, index - page)),
    Home: () => moveTo(0),
    End: () => moveTo(Infinity),
    'Ctrl+Home': () => moveTo(0),
    'Ctrl+End': () => moveTo(Infinity),
  };
}
