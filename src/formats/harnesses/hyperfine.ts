// hyperfine's JSON export: `times` in version 1, `measurements` from version 2. Each value is a process of its own.
import { directionOf, type Metric, TIME } from '../../model';
import { nanosecondsIn } from '../../protocol';
import type { FileFormat } from '../shared/format';
import { type Json, readJson } from '../shared/json';
import { noteGaps, noteUnreadable } from '../shared/resultProblems';
import type { RunBuilder } from '../shared/runBuilder';
import { commandSubjects, markFailed, reportSeconds } from './hyperfineCommands';

const MEMORY: Metric = { metric: 'memory_usage_byte', unit: 'bytes', better: 'lower' };
/** Version 2's names for what version 1 also measured, so that files of both compare. */
const RENAMED = new Map([
  ['time_wall_clock', TIME.metric],
  ['time_user', 'user'],
  ['time_system', 'system'],
]);

export const hyperfineJson: FileFormat = {
  id: 'hyperfine',
  title: 'hyperfine JSON',

  sniff: ({ text }) =>
    /"results"\s*:\s*\[\s*\{/.test(text) &&
    /"command"\s*:/.test(text) &&
    (/"time_wall_clock"\s*:/.test(text) || (/"mean"\s*:/.test(text) && /"(times|median)"\s*:/.test(text)))
      ? 3
      : 0,

  async read(input, out) {
    for (const document of await readJson(input, out)) {
      const commands = document
        .get('results')
        .items()
        .flatMap((result) => {
          const name = result.get('name').string ?? result.get('command').string;
          if (name === undefined) noteUnreadable(out, result.line);
          return name === undefined ? [] : { name, origin: parametersOf(result), line: result.line, result };
        });
      commandSubjects(out, commands).forEach((subject, i) => {
        const { result } = commands[i];
        if (result.get('measurements').exists) readMeasurements(out, subject, result);
        else readTimes(out, subject, result);
      });
    }
  },
};

function parametersOf(result: Json): string {
  const parameters = result.get('parameters').entries();
  return parameters.map(([key, value]) => `${key}=${value.string ?? value.get('value').string ?? ''}`).join(',');
}

function readTimes(out: RunBuilder, subject: number, result: Json): void {
  const times = result.get('times').numbers();
  noteGaps(out, times, result.line);
  for (const seconds of times) out.trial(subject, TIME, seconds * 1e9, 'row');
  reportSeconds(out, subject, (key) => result.get(key).number, times.some(Number.isFinite));
  if (!times.some(Number.isFinite) && Number.isNaN(result.get('mean').number)) noteUnreadable(out, result.line);
  for (const bytes of result.get(MEMORY.metric).numbers()) out.trial(subject, MEMORY, bytes, 'row');
  noteExitCodes(out, subject, result.get('exit_codes').numbers(), result.line);
}

function readMeasurements(out: RunBuilder, subject: number, result: Json): void {
  const runs = result.get('measurements').items();
  noteGaps(
    out,
    runs.map((run) => run.get('time_wall_clock', 'value').number),
    result.line,
  );
  for (const run of runs) {
    for (const [key, figure] of run.entries()) {
      const given = figure.get('unit').string ?? '';
      const ns = nanosecondsIn(given);
      const unit = ns ? 'ns' : given === 'byte' ? 'bytes' : given;
      const metric = { metric: RENAMED.get(key) ?? key, unit, better: directionOf(key, unit) };
      out.trial(subject, metric, figure.get('value').number * (ns ?? 1), 'row');
    }
  }
  const codes = runs.map((run) => run.get('exit_code')).filter(({ value }) => value !== undefined);
  noteExitCodes(
    out,
    subject,
    codes.map(({ number }) => number),
    result.line,
  );
}

/** A process that a signal killed has no code. */
function noteExitCodes(out: RunBuilder, subject: number, codes: number[], line?: number): void {
  const failures = codes.filter((code) => code !== 0).length;
  if (failures > 0) markFailed(out, subject, `failed in ${failures} of ${codes.length} runs`, line);
}
