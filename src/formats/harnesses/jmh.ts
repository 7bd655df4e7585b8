// JMH's JSON results. The primary metric is named after the mode.
import type { Figures } from '../../protocol';
import type { FileFormat } from '../shared/format';
import { type Json, readJson } from '../shared/json';
import { noteGaps, noteUnreadable } from '../shared/resultProblems';
import type { RunBuilder } from '../shared/runBuilder';
import { jmhMetric, percentileIn } from './jmhMetric';
import { addRepetitions } from './repetitions';
import { sharedNames } from './sharedNames';

/** `sample` mode counts its values in a histogram, so a small file can stand for any number of them. */
const MAX_SAMPLED_VALUES = 10_000_000;

export const jmhJson: FileFormat = {
  id: 'jmh',
  title: 'JMH JSON',
  sniff: ({ text }) =>
    /"primaryMetric"\s*:/.test(text) && /"benchmark"\s*:/.test(text) ? 3 : /"jmhVersion"\s*:/.test(text) ? 2 : 0,

  async read(input, out) {
    const entries = (await readJson(input, out))
      .flatMap((document) => (document.get('primaryMetric').exists && !document.cut ? document : document.items()))
      .map((entry) => {
        const params = entry
          .get('params')
          .entries()
          .map(([key, value]) => `${key}=${value.string ?? JSON.stringify(value.number)}`);
        const benchmark = entry.get('benchmark').string;
        return {
          entry,
          benchmark,
          params,
          name: `${benchmark}\0${params}`,
          origin: `threads=${entry.get('threads').number}`,
        };
      });
    const shared = sharedNames(entries);
    const allowance = { values: MAX_SAMPLED_VALUES };

    for (const { entry, benchmark, params, name, origin } of entries) {
      const mode = entry.get('mode').string;
      if (!benchmark || !mode || !entry.get('primaryMetric', 'scoreUnit').string) {
        noteUnreadable(out, entry.line);
        continue;
      }
      const subject = out.subject(benchmark, [...params, ...(shared.has(name) ? [origin] : [])].join(','), {
        leadingMetric: mode,
      });
      if (entry.line) out.foundAt(subject, entry.line);
      readMetric(out, subject, mode, entry.get('primaryMetric'), allowance);
      for (const [key, result] of entry.get('secondaryMetrics').entries()) {
        if (!percentileIn(key)) readMetric(out, subject, key, result, allowance);
      }
    }
  },
};

function readMetric(out: RunBuilder, subject: number, key: string, result: Json, allowance: { values: number }): void {
  const { metric, scale } = jmhMetric(key, result.get('scoreUnit').string ?? '');
  const forks = result
    .get('rawData')
    .items()
    .map((fork) => fork.numbers().map((value) => value * scale));
  for (const values of forks) noteGaps(out, values, result.line);

  const histograms = result.get('rawDataHistogram').items().map(binsOf);
  const count = histograms.flat().reduce((sum, [, times]) => sum + times, 0);
  if (count <= allowance.values) {
    allowance.values -= count;
    for (const bins of histograms) forks.push(expanded(bins, scale));
  } else {
    const message = `Past ${MAX_SAMPLED_VALUES / 1e6} million sampled values, JMH's own figures are shown: for {n} {result|results}.`;
    out.problem('too-many-values', 'info', message, result.line);
  }

  if (forks.some((values) => values.some(Number.isFinite))) return addRepetitions(out, subject, metric, forks);
  const percentile = (rank: string): number => result.get('scorePercentiles', rank).number * scale;
  const figures: Figures = {
    count: count || NaN,
    mean: result.get('score').number * scale,
    min: percentile('0.0'),
    max: percentile('100.0'),
  };
  for (const rank of [50, 90, 95, 99, 99.9]) figures[`p${rank}`] = percentile(rank.toFixed(1));
  out.report('trial', subject, metric, figures, 'JMH’s score and percentiles');
}

/** The [value, count] pairs of all iterations of a fork. */
function binsOf(fork: Json): number[][] {
  const bins = fork.items().flatMap((iteration) => iteration.items().map((bin) => bin.numbers()));
  return bins.filter(([value, times]) => Number.isFinite(value) && Number.isInteger(times) && times > 0);
}

function expanded(bins: number[][], scale: number): number[] {
  const values: number[] = [];
  for (const [value, times] of bins) for (let i = 0; i < times; i++) values.push(value * scale);
  return values;
}
