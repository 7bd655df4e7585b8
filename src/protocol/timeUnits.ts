const TIME_UNITS: [spelling: RegExp, ns: number][] = [
  [/^(ps|psec|picoseconds?)$/, 1e-3],
  [/^(ns|nsecs?|nanos|nanoseconds?)$/, 1],
  [/^([uµμ]s|[uµμ]secs?|micros|microseconds?)$/, 1e3],
  [/^(ms|msecs?|millis|milliseconds?)$/, 1e6],
  [/^(s|secs?|seconds?)$/, 1e9],
  [/^(m|mins?|minutes?)$/, 60e9],
  [/^(h|hrs?|hours?)$/, 3600e9],
];

/** The ns in one of `unit`, however it is spelled, or undefined when it is not a unit of time. */
export function nanosecondsIn(unit: string): number | undefined {
  const spelling = unit.trim().toLowerCase();
  return TIME_UNITS.find(([pattern]) => pattern.test(spelling))?.[1];
}

/** The whole ns in a time as people type it, such as "10ms" or "1.5 s"; undefined for any other text. Only 0 needs no unit. */
export function parseTime(text: string): number | undefined {
  const [, digits, unit] = /^\s*((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(.*)$/i.exec(text) ?? [];
  if (!digits) return undefined;
  const size = Number(digits) === 0 && !unit.trim() ? 1 : nanosecondsIn(unit);
  return size === undefined ? undefined : Math.round(Number(digits) * size);
}
