// Codicons as inline SVG, so that an offline report needs no font.
import arrowDown from '@vscode/codicons/src/icons/triangle-down.svg' with { type: 'text' };
import swap from '@vscode/codicons/src/icons/arrow-swap.svg' with { type: 'text' };
import arrowUp from '@vscode/codicons/src/icons/triangle-up.svg' with { type: 'text' };
import chevron from '@vscode/codicons/src/icons/chevron-down.svg' with { type: 'text' };
import close from '@vscode/codicons/src/icons/close.svg' with { type: 'text' };
import error from '@vscode/codicons/src/icons/error.svg' with { type: 'text' };
import info from '@vscode/codicons/src/icons/info.svg' with { type: 'text' };
import warning from '@vscode/codicons/src/icons/warning.svg' with { type: 'text' };
import type { JSX } from 'preact';

const ICONS = { arrowDown, arrowUp, chevron, close, error, info, swap, warning };

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return <span class="icon" aria-hidden="true" dangerouslySetInnerHTML={{ __html: ICONS[name] }} />;
}
