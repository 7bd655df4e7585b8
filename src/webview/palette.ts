// A canvas cannot use CSS variables, so charts read the theme here and draw again when it changes.
import { signal } from '@preact/signals';
import type { Tone } from '../protocol';

export const SERIES_COLOURS = 8;

export interface Palette {
  font: string;
  colour(name: Tone | 'text' | 'grid' | 'raised' | 'border' | `series-${number}`): string;
}

function currentPalette(): Palette {
  const style = getComputedStyle(document.body);
  return { font: style.fontFamily, colour: (name) => style.getPropertyValue(`--${name}`).trim() };
}

export const palette = signal(currentPalette());

const repaint = (): void => void (palette.value = currentPalette());
const observer = new MutationObserver(repaint);
observer.observe(document.documentElement, { attributeFilter: ['style'] });
observer.observe(document.body, { attributeFilter: ['class'] });
