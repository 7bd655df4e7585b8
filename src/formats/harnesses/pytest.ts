// pytest-benchmark's JSON, in seconds. Saved runs hold the summary alone.
import { TIME } from '../../model';
import type { FileFormat } from '../shared/format';
import { readJson } from '../shared/json';
import { noteUnreadable } from '../shared/resultProblems';
import { addRepetitions } from './repetitions';
import { sharedNames } from './sharedNames';

export const pytestBenchmark: FileFormat = {
  id: 'pytest-benchmark',
  title: 'pytest-benchmark JSON',

  sniff: ({ text }) =>
    /"benchmarks"\s*:/.test(text) &&
    (/"machine_info"\s*:/.test(text) || (/"stats"\s*:/.test(text) && /"(fullname|rounds)"\s*:/.test(text)))
      ? 3
      : 0,

  async read(input, out) {
    const entries = (await readJson(input, out))
      .flatMap((document) => document.get('benchmarks').items())
      .map((entry) => {
        const origin = entry.get('fullname').string ?? '';
        return { entry, name: entry.get('name').string ?? origin, origin };
      });
    const shared = sharedNames(entries);

    for (const { entry, name, origin } of entries) {
      const stats = entry.get('stats');
      const ns = (key: string): number => stats.get(key).number * 1e9;
      const values = stats
        .get('data')
        .numbers()
        .map((seconds) => seconds * 1e9);
      const count = stats.get('rounds').number;
      const hasAllValues =
        values.length > 0 && values.length === (count || values.length) && values.every(Number.isFinite);
      if (!name || (!hasAllValues && Number.isNaN(ns('mean')))) {
        noteUnreadable(out, entry.line);
        continue;
      }
      const subject = out.subject((shared.has(name) && origin) || name, '', {
        category: entry.get('group').string,
        stableName: name,
        origin: origin.split('::').slice(0, -1).join('::') || undefined,
      });
      if (entry.line) out.foundAt(subject, entry.line);
      if (hasAllValues) addRepetitions(out, subject, TIME, [values]);
      else {
        // One round is written with a deviation of 0.
        const stddev = count === 1 ? NaN : ns('stddev');
        const quartiles = { p25: ns('q1'), p50: ns('median'), p75: ns('q3') };
        out.report('trial', subject, TIME, {
          count,
          sum: ns('total'),
          min: ns('min'),
          max: ns('max'),
          mean: ns('mean'),
          stddev,
          ...quartiles,
        });
      }
    }
  },
};
