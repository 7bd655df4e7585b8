// Long names lose their middle: C++ names and kernel variants differ at the end as much as at the start.
import type { JSX } from 'preact';

const TAIL = 12;

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - TAIL - 1)}…${text.slice(-TAIL)}` : text;
}

/** As much of a name as fits in its place. All of it stays in the page, to be copied and read out. */
export function Name({ text }: { text: string }): JSX.Element {
  // Only plain characters are sure to read the same when they are set in two parts.
  const cut = text.length > 2 * TAIL && /^[ -~]*$/.test(text.slice(-TAIL - 1)) ? text.length - TAIL : text.length;
  return (
    <span class="cut-name">
      <span class="clipped">{text.slice(0, cut)}</span>
      {text.slice(cut)}
    </span>
  );
}
