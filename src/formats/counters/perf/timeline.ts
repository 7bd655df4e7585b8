// perf prints only the time since it started, and a file may hold many invocations one after another.

export interface Intervals {
  /** By stamp: the end in ns since the first invocation started, with the invocations laid end to end. */
  at: Float64Array;
  /** By stamp: the length in ns; NaN when the file does not tell. */
  elapsed: Float64Array;
  /** The last stamp, if its interval is under half of the usual length. */
  short?: number;
  /** How many earlier invocations end in such an interval. */
  earlierShort: number;
}

/**
 * Invocations of one interval each print nearly equal times, which may happen to rise. The runbook always works so;
 * any other file must show a fall somewhere, and times that are closer.
 */
const SAME_LENGTH = { runbook: 1.5, other: 1.1 };

/** `times` are as printed, in file order; `restarts` are the stamps that a header marks as an invocation's first. */
export function intervalsOf(times: readonly number[], restarts: ReadonlySet<number>, isRunbook: boolean): Intervals {
  const fallsUnmarked = times.some((time, i) => i > 0 && time <= times[i - 1] && !restarts.has(i));
  const sameLength = isRunbook ? SAME_LENGTH.runbook : fallsUnmarked ? SAME_LENGTH.other : 1;
  const intervals: Intervals = {
    at: new Float64Array(times.length),
    elapsed: new Float64Array(times.length),
    earlierShort: 0,
  };
  const { at, elapsed } = intervals;
  for (let first = 0, origin = 0; first < times.length;) {
    let end = first + 1;
    const leastNext = (): number => times[end - 1] * (end === first + 1 ? sameLength : 1);
    while (end < times.length && !restarts.has(end) && times[end] > leastNext()) end++;
    for (let i = first; i < end; i++) {
      at[i] = origin + times[i];
      elapsed[i] = times[i] - (i === first ? 0 : times[i - 1]);
    }
    if (end - first > 1) {
      const usual = elapsed.slice(first, end - 1).sort()[(end - first - 2) >> 1];
      // In an excerpt, the first time is not the length of the first interval.
      if (end - first > 2 && elapsed[first] > 3 * elapsed[first + 1]) elapsed[first] = NaN;
      const isShort = elapsed[end - 1] < usual / 2;
      if (isShort && end === times.length) intervals.short = end - 1;
      else if (isShort) intervals.earlierShort++;
    }
    origin = at[end - 1];
    first = end;
  }
  return intervals;
}
