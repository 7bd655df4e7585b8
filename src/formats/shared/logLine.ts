/** What GitHub Actions (also through `gh run view`), CTest, sbt, Maven and a quoting mail put before each line. */
const LOG_PREFIX = /^(?:(?:[^\t]*\t[^\t]*\t)?\d{4}-\d\d-\d\dT[\d:.]+Z(?: |$))?(?:\d+: |\[(?:info|INFO)\] |> )?\s*/;

/** A line with plain spaces, and without its indentation or what a log puts before it. */
export function bareLine(text: string): string {
  return text.replaceAll('\u00a0', ' ').trim().replace(LOG_PREFIX, '');
}
