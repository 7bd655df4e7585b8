// The command line: flags become a Query, and the engine's export is printed. It computes nothing.
import { CommanderError } from 'commander';
import { fileFault } from '../engine/diskSource';
import { type Remedy, UserError } from '../protocol';
import { warn } from './answer';
import { createProgram } from './program';

const BAD_INPUT_OR_USAGE = 2;

const REMEDIES: Record<Remedy, string> = {
  pickFormat: 'To say what it is, pass --input-format; `tracestat formats` lists them.',
  loadLess: 'Read part of it with --load-from and --load-to, or raise the budget with --memory.',
};

function fail(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT_OR_USAGE;
  else {
    process.exitCode = BAD_INPUT_OR_USAGE;
    if (error instanceof UserError)
      warn(`tracestat: ${error.message}${error.remedy ? ` ${REMEDIES[error.remedy]}` : ''}`);
    else if (process.env.TRACESTAT_DEBUG) throw error;
    else
      warn(
        `tracestat: This failed unexpectedly (${(error as Error).message}). It is a fault in Tracestat; set TRACESTAT_DEBUG=1 to see where.`,
      );
  }
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A closed pipe means that the reader, such as `head`, has all that it wants.
  if (error.code !== 'EPIPE') fail(new UserError(`Standard output: ${fileFault(error)}.`));
});

createProgram().parseAsync().catch(fail);
