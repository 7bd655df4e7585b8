// What `cargo bench` prints, through libtest or Criterion.rs. A line sums up one process, so it is one repetition.
import { directionOf, type Metric, TIME } from '../../model';
import { nanosecondsIn } from '../../protocol';
import type { FileFormat } from '../shared/format';
import { parseNumber } from '../shared/localeNumber';
import { bareLine } from '../shared/logLine';
import { noteCrash, noteFailure, noteUnreadable } from '../shared/resultProblems';
import { timeScale } from '../shared/resultUnits';

const THROUGHPUT: Metric = { metric: 'MB/s', unit: 'MB/s', better: 'higher' };

const LIBTEST_MARK = ' ... bench:';
/** Other harnesses print this form too, in units such as `cycles/iter`. */
const LIBTEST_FIGURES = /^\s*(\S+) (\S+\/iter|\S+(?= \())(?: \(\+\/- [^)]*\))?(?: = (\S+) MB\/s)?/;
/** The estimate stands between the ends of its interval. A change reads alike, but in percent. */
const CRITERION_TIME = /(?:^|\s)time:\s+\[[\d.]+ \S?s ([\d.]+) (\S?s) [\d.]+ \S?s\]$/;

interface Result {
  name: string;
  /** The executable. */
  origin: string;
  line: number;
  figures: [Metric, number][];
}

export const cargoBench: FileFormat = {
  id: 'cargo-bench',
  title: 'cargo bench output',
  sniff: ({ text, lines }) =>
    /\s\.\.\.\sbench:\s+\S+\s\S+\/iter/.test(text) ||
    (/time:\s+\[/.test(text) && lines.some((line) => CRITERION_TIME.test(bareLine(line))))
      ? 3
      : 0,

  async read(input, out) {
    const results: Result[] = [];
    let origin = '';
    let previous = '';
    await input.forEachLine((raw, line) => {
      const text = bareLine(raw);
      const markAt = text.startsWith('test ') ? text.indexOf(LIBTEST_MARK) : -1;
      const estimate = CRITERION_TIME.exec(text);
      if (markAt >= 0) {
        const figures = libtestFigures(text.slice(markAt + LIBTEST_MARK.length));
        results.push({ name: text.slice(5, markAt).trim(), origin, line, figures });
      } else if (estimate) {
        // A long name stands on the line above.
        const name = text.slice(0, estimate.index).trim() || previous;
        results.push({
          name,
          origin,
          line,
          figures: [[TIME, Number(estimate[1]) * (nanosecondsIn(estimate[2]) ?? NaN)]],
        });
      } else if (/(^|\s)time:\s+\[[^%\]]*$/.test(text.slice(-200))) noteUnreadable(out, line);
      else if (text.startsWith('test ') && text.endsWith(' ... FAILED'))
        noteFailure(out, text.slice(5, -11).trim(), line);
      else if (text.startsWith('error: bench failed')) noteCrash(out, line);
      else if (text.startsWith('Running ')) origin = executableOf(text);
      if (text && !text.startsWith('Benchmarking ')) previous = text;
    });

    for (const { name, origin, line, figures } of results) {
      if (!name || Number.isNaN(figures[0][1])) {
        noteUnreadable(out, line);
        continue;
      }
      const subject = out.subject(name, '', origin ? { category: origin, origin } : {});
      out.foundAt(subject, line);
      for (const [metric, value] of figures) out.trial(subject, metric, value, 'row');
    }
  },
};

function libtestFigures(text: string): Result['figures'] {
  const [, value = '', unit = '', rate = ''] = LIBTEST_FIGURES.exec(text) ?? [];
  const scale = timeScale(unit);
  const better = unit.endsWith('/iter') ? 'lower' : directionOf(unit, unit);
  const metric: Metric = scale ? { ...TIME, metric: 'ns/iter' } : { metric: unit, unit, better };
  return [
    [metric, parseNumber(value) * (scale ?? 1)],
    [THROUGHPUT, parseNumber(rate)],
  ];
}

/** "Running benches/a.rs (target/release/deps/a-1f2e3d4c5b6a7988)" runs `a`. */
function executableOf(text: string): string {
  return text
    .slice(Math.max(text.lastIndexOf('/'), text.lastIndexOf('\\')) + 1)
    .replace(/-[\da-f]{16}(\.exe)?\)?$/, '');
}
