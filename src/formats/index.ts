// Turns bytes into Runs. It knows no statistic and no view, and reaches the disk only through a Source or a Folder.
import type { Run } from '../model';
import { problemText, UserError } from '../protocol';
import { afterLog } from './afterLog';
import { fileFormatOf, folderFormatOf } from './detect';
import { type Format, OutOfOrder, type ReadOptions } from './shared/format';
import { Input } from './shared/input';
import { RunBuilder } from './shared/runBuilder';
import type { Folder, Source } from './shared/source';

export interface LoadOptions extends ReadOptions {
  /** A format id, in place of detection. */
  format?: string;
  /** In bytes. */
  memoryBudget?: number;
}

/** Reads one file. `label` is how messages name it. */
export function readFile(source: Source, options: LoadOptions = {}, label = source.name): Promise<Run> {
  return naming(label, async () => {
    const whole = await Input.open(source);
    if (whole.damage && whole.head.bytes.length === 0) throw new UserError(whole.damage);
    // A format that the user names holds for the whole file, whatever the sniffers make of its start.
    const { input = whole, skippedLines = 0 } = (options.format ? undefined : await afterLog(whole)) ?? {};
    const format = fileFormatOf(input.head, options.format);
    const read = (outOfOrder: boolean): Promise<Run> =>
      build(label, format, options, async (out) => {
        await format.read(input, out, { ...options, outOfOrder });
        out.shiftLines(skippedLines);
        if (skippedLines)
          out.problem('log-skipped', 'info', 'The first {n} lines are taken for log text.', undefined, skippedLines);
        if (whole.damage) out.problem('compression-damaged', 'error', whole.damage);
      });
    return read(false).catch((error: unknown) => (error instanceof OutOfOrder ? read(true) : Promise.reject(error)));
  });
}

/** Reads a folder that is a recording, or else each run inside it. */
export async function readFolder(folder: Folder, options: LoadOptions = {}, label = folder.name): Promise<Run[]> {
  const recording = await readRecording(folder, options, label);
  if (recording) return [recording];

  const { files, folders } = await folder.list();
  const entries = [...files, ...folders].filter(({ name }) => !name.startsWith('.'));
  entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const runs: Run[] = [];
  const skipped: { name: string; error: UserError }[] = [];
  for (const entry of entries) {
    const path = `${label.replace(/[\\/]$/, '')}/${entry.name}`;
    try {
      const run = await ('list' in entry ? readRecording(entry, options, path) : readFile(entry, options, path));
      if (run) runs.push(run);
    } catch (error) {
      if (!(error instanceof UserError) || error.remedy === 'loadLess') throw error;
      skipped.push({ name: entry.name, error });
    }
  }
  const damaged = skipped.find(({ error }) => error.remedy !== 'pickFormat');
  if (runs.length === 0) {
    throw new UserError(
      `${label}: This folder is not a recording, and holds no result that Tracestat can read. ${damaged?.error.message ?? ''}`.trim(),
    );
  }
  if (skipped.length > 0) {
    const names =
      skipped
        .slice(0, 5)
        .map(({ name }) => name)
        .join(', ') + (skipped.length > 5 ? ', …' : '');
    const message =
      `{n} {file|files} in the folder could not be read as a result and {is|are} left out: ${names}. ${damaged?.error.message ?? ''}`.trim();
    runs[0].problems.push({
      code: 'files-skipped',
      severity: damaged ? 'loss' : 'info',
      message,
      count: skipped.length,
      file: label,
      lines: [],
    });
  }
  return runs;
}

function readRecording(folder: Folder, options: LoadOptions, label: string): Promise<Run | undefined> {
  return naming(label, async () => {
    const format = await folderFormatOf(folder, options.format);
    return format && build(label, format, options, (out) => format.read(folder, out, options));
  });
}

async function build(
  label: string,
  { id, title }: Format,
  options: LoadOptions,
  read: (out: RunBuilder) => Promise<void>,
): Promise<Run> {
  const out = new RunBuilder(label, { id, title }, options.memoryBudget ?? Infinity);
  await read(out);
  const run = out.finish();
  if (!hasFigures(run)) {
    const causes = run.problems.map(
      (problem) => (problem.lines.length ? `Line ${problem.lines[0]}: ` : '') + problemText(problem),
    );
    throw new UserError([`Read as ${title}, it holds no results.`, ...causes].join(' '));
  }
  return run;
}

function hasFigures({ datasets }: Run): boolean {
  return datasets.some(
    ({ reported, measures }) => reported.length > 0 || measures.some(({ values }) => values.some(Number.isFinite)),
  );
}

/** Puts the input's name before the message of a refusal, so that readers need not. */
async function naming<T>(label: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${label}: ${error.message}`, error.remedy) : error;
  }
}
