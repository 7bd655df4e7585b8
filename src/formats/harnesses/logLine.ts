/** A line without its indentation, and without the timestamp that a CI log puts before it. */
export function bareLine(text: string): string {
  const line = text.trim();
  return line[4] === '-' ? line.replace(/^\d{4}-\d\d-\d\dT[\d:.]+Z\s*/, '') : line;
}
