import type { JSX } from 'preact';
import { NAME_TAIL } from '../../protocol';

/** As much of a name as fits in its place. All of it stays in the page, to be copied and read out. */
export function Name({ text }: { text: string }): JSX.Element {
  // Only plain characters are sure to read the same when they are set in two parts.
  const cut =
    text.length > 2 * NAME_TAIL && /^[ -~]*$/.test(text.slice(-NAME_TAIL - 1)) ? text.length - NAME_TAIL : text.length;
  return (
    <span class="cut-name">
      <span class="clipped">{text.slice(0, cut)}</span>
      {text.slice(cut)}
    </span>
  );
}
