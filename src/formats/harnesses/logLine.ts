/** A line with plain spaces, and without its indentation or the timestamp that a CI log puts before it. */
export function bareLine(text: string): string {
  const line = text.replaceAll('\u00a0', ' ').trim();
  return line[4] === '-' ? line.replace(/^\d{4}-\d\d-\d\dT[\d:.]+Z\s*/, '') : line;
}
