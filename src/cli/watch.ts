import { appendFileSync, closeSync, fstatSync, openSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { fileFault } from '../engine/diskSource';
import { addressLabel, counterAddress } from '../engine/live/address';
import { EMPTY_QUERY, UserError } from '../protocol';
import { warn } from './answer';
import { numberIn } from './flagValues';

interface WatchFlags {
  out: string;
  interval: number;
  count?: number;
  append?: boolean;
}

const CLEAR_SCREEN = '\u001b[H\u001b[J';
const LINES_AROUND_THE_TABLE = 10;
const A_DAY = 86_400;

export function addWatch(program: Command): void {
  program
    .command('watch')
    .description('poll live counters and record them; Ctrl+C stops')
    .argument('<url>', 'a statsrv-style address, such as http://localhost:8080/sample')
    .requiredOption('--out <file>', 'the JSON Lines recording to write; - for standard output')
    .option('--interval <seconds>', 'the time between polls', numberIn(0.001, A_DAY + 1), 1)
    .option('--count <n>', 'stop after this many polls', wholeNumber)
    .option('--append', 'add to a recording that exists')
    .action(watchCounters);
}

async function watchCounters(url: string, flags: WatchFlags): Promise<void> {
  const address = counterAddress(url);
  const [{ Watch }, { renderText }] = await Promise.all([import('../engine/live/watch'), import('../report/text')]);
  const { stdout } = process;
  const file = flags.out === '-' ? undefined : openRecording(flags);
  const isRedrawn = file !== undefined && stdout.isTTY;
  const show = (rowCount: number): void => {
    const report = watch.report(EMPTY_QUERY, rowCount);
    stdout.write(
      (isRedrawn ? CLEAR_SCREEN : '') +
        renderText(
          { report: { ...report, notes: isRedrawn ? report.notes : [] } },
          'auto',
          isRedrawn && stdout.hasColors(),
        ),
    );
  };
  const watch = new Watch(address, flags.interval * 1000, (line) => {
    if (file === undefined) stdout.write(line);
    else onFile(flags.out, () => appendFileSync(file, line));
    const { polls, failure } = watch.board;
    if (isRedrawn) show(Math.max(1, stdout.rows - LINES_AROUND_THE_TABLE));
    else if (failure) warn(`Poll ${polls} failed: ${failure}.`);
  });

  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  stdout.once('error', () => stop.abort());
  await watch.run(stop.signal, flags.count);
  if (file !== undefined) closeSync(file);
  const { polls, failures, failure = 'it was stopped first' } = watch.board;
  if (polls === failures) throw new UserError(`${addressLabel(address)}: No poll succeeded: ${failure}.`);
  if (file !== undefined && !isRedrawn) show(Infinity);
}

/** A recording cannot be made again, so one that exists is never replaced. */
function openRecording({ out, append }: WatchFlags): number {
  const file = onFile(out, () => openSync(out, 'a'));
  const stats = fstatSync(file);
  if (!stats.isFile() || stats.size === 0) return file;
  if (!append) throw new UserError(`${out}: It exists already. Choose another name, or add to it with --append.`);
  // Its last line may have no end.
  onFile(out, () => appendFileSync(file, '\n'));
  return file;
}

function onFile<T>(path: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    throw new UserError(`${path}: ${fileFault(error)}.`);
  }
}

function wholeNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a whole number from 1 up.');
}
