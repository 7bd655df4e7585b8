/** How much of a long name's end is kept: C++ names and kernel variants differ there as much as at the start. */
export const NAME_TAIL = 12;

/** The text with its middle left out, if it is longer than `length`. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  const cut = `${text.slice(0, length - NAME_TAIL - 1)}…${text.slice(-NAME_TAIL)}`;
  // Half of a surrogate pair is no character, and cannot stand in a URI.
  return cut.replace(/\p{Surrogate}/gu, '');
}
