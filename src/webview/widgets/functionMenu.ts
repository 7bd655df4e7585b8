import type { Action, Position } from '../../protocol';
import type { MenuItem } from './Popup';

export function copyItem(label: string, text: string): MenuItem {
  return { label, run: () => void navigator.clipboard.writeText(text) };
}

/** What can be done with a function, wherever it is shown. */
export function functionItems(act: (action: Action) => void, name: string, code?: Position): MenuItem[] {
  return [
    { label: 'Go to Source', run: () => act({ kind: 'source', name, code }) },
    { label: 'Only Calls Under This', run: () => act(onlyUnder(name)) },
  ];
}

export function onlyUnder(name: string): Action {
  return { kind: 'query', patch: { scope: { under: name }, choices: { zoom: null } } };
}
