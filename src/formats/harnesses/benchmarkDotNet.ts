// BenchmarkDotNet's JSON exports, in ns per operation.
import { type Metric, TIME } from '../../model';
import type { Figures } from '../../protocol';
import type { FileFormat } from '../shared/format';
import { type Json, readJson } from '../shared/json';
import { noteFailure, noteGaps, noteUnreadable } from '../shared/resultProblems';
import { addRepetitions } from './repetitions';
import { sharedNames } from './sharedNames';

const ALLOCATED: Metric = { metric: 'BytesAllocatedPerOperation', unit: 'bytes', better: 'lower', exact: true };

export const benchmarkDotNet: FileFormat = {
  id: 'benchmarkdotnet',
  title: 'BenchmarkDotNet JSON',
  sniff: ({ text }) => (/"Benchmarks"\s*:/.test(text) && /"(HostEnvironmentInfo|MethodTitle)"\s*:/.test(text) ? 3 : 0),

  async read(input, out) {
    const entries = (await readJson(input, out))
      .flatMap((document) => document.get('Benchmarks').items())
      .map((entry) => ({ entry, name: nameOf(entry), origin: jobOf(entry) }));
    const shared = sharedNames(entries);

    for (const { entry, name, origin } of entries) {
      const statistics = entry.get('Statistics');
      if (!name) noteUnreadable(out, entry.line);
      else if (!statistics.exists) noteFailure(out, name, entry.line);
      else {
        const subject = out.subject(name, shared.has(name) ? origin : '', { leadingMetric: TIME.metric });
        if (entry.line) out.foundAt(subject, entry.line);
        const launches = launchesOf(entry);
        for (const values of launches) noteGaps(out, values, entry.line);
        if (launches.flat().some(Number.isFinite)) addRepetitions(out, subject, TIME, launches);
        else if (Number.isNaN(statistics.get('Mean').number)) noteUnreadable(out, entry.line);
        else out.report('trial', subject, TIME, summaryOf(statistics), 'without the outliers that it removed');
        out.trial(subject, ALLOCATED, entry.get('Memory', ALLOCATED.metric).number);
      }
    }
  },
};

function nameOf(entry: Json): string {
  const parameters = entry.get('Parameters').string;
  const path = ['Namespace', 'Type', 'Method'].flatMap((key) => entry.get(key).string || []).join('.');
  return entry.get('FullName').string ?? (parameters ? `${path}(${parameters})` : path);
}

/** DisplayInfo reads "Type.Method: Job [parameters]". A job with no name gets a random one before its settings. */
function jobOf(entry: Json): string {
  const info = entry.get('DisplayInfo').string ?? entry.get('ShortInfo').string ?? '';
  const job = info
    .slice(info.indexOf(': ') + 1)
    .split(' [')[0]
    .trim();
  return /^Job-[A-Z]{6}\((.*)\)$/.exec(job)?.[1] ?? job;
}

/** Only the Result measurements are free of overhead and outliers. They also tell which process took each value. */
function launchesOf(entry: Json): number[][] {
  const values = entry.get('Statistics', 'OriginalValues').numbers();
  const results = entry
    .get('Measurements')
    .items()
    .filter((row) => (row.get('IterationStage').string ?? row.get('IterationMode').string) === 'Result');
  if (results.length !== (values.length || entry.get('Statistics', 'N').number)) return [values];
  const launches = new Map<number, number[]>();
  for (const row of results) {
    const launch = row.get('LaunchIndex').number;
    const value = row.get('Nanoseconds').number / row.get('Operations').number;
    if (!launches.get(launch)?.push(value)) launches.set(launch, [value]);
  }
  return launches.size > 1 || values.length === 0 ? [...launches.values()] : [values];
}

function summaryOf(statistics: Json): Figures {
  const figure = (key: string): number => statistics.get(key).number;
  const count = figure('N');
  const stddev = count === 1 ? NaN : figure('StandardDeviation');
  const figures: Figures = {
    count,
    min: figure('Min'),
    max: figure('Max'),
    mean: figure('Mean'),
    stddev,
    p50: figure('Median'),
  };
  for (const rank of [25, 67, 80, 85, 90, 95]) figures[`p${rank}`] = statistics.get('Percentiles', `P${rank}`).number;
  return figures;
}
