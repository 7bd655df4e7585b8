import { type Command, Option } from 'commander';
import { UserError } from '../protocol';
import { answer, warn } from './answer';
import { type CommonFlags, queryOf, withCommonFlags } from './commonFlags';
import { numberIn } from './flagValues';

interface CompareFlags extends CommonFlags {
  base?: string[];
  new?: string[];
  gate?: boolean;
  show?: string;
  top?: number;
  totals?: boolean;
}

const EXIT_STATUS = { pass: 0, fail: 1, undecided: 3 };
const SHOWN = ['all', 'changed', 'worse', 'better', 'unsure', 'matched', 'unmatched'];
const ROWS_TO_READ = 50;

function sidesOf(inputs: string[], flags: CompareFlags): string[][] {
  if (flags.base && flags.new && inputs.length === 0) return [flags.base, flags.new];
  if (!flags.base && !flags.new && inputs.length >= 2) return inputs.map((input) => [input]);
  throw new UserError('Give BASE and NEW, or --base INPUT... --new INPUT... for several runs a side.');
}

/** What a screen or a pull request can hold. A pipe or a file gets every row, and so does an order of the user's own. */
function usualTop({ format, out, sort }: CompareFlags): number {
  const isRead = format === 'markdown' || (format === 'text' && !out && process.stdout.isTTY);
  return isRead && !sort ? ROWS_TO_READ : 0;
}

function choicesOf(flags: CompareFlags): Record<string, string> {
  return {
    show: flags.show ?? 'all',
    top: String(Math.ceil(flags.top ?? usualTop(flags))),
    totals: flags.totals ? 'shown' : 'hidden',
    // Plain text is read beside standard error, which has the gate's answer already.
    gate: flags.gate && flags.format !== 'text' ? 'shown' : '',
  };
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('what changed, and whether it is real')
    .argument('[input...]', 'the base, then one or more results to set against it')
    .option('--base <input...>', 'the runs of the base')
    .option('--new <input...>', 'the runs of the new code')
    .option('--threshold <percent>', 'the smallest change that counts (default: 5)', numberIn(0))
    .addOption(new Option('--show <rows>', 'list only the rows with such a verdict').choices(SHOWN))
    .option(
      '--top <count>',
      `list the rows that matter most; 0 for all (default: ${ROWS_TO_READ} in Markdown and on a terminal)`,
      numberIn(0),
    )
    .option('--totals', 'show each function’s total time beside its tail')
    .option('--gate', 'exit 1 on a regression, and 3 when the data cannot decide');
  withCommonFlags(command).action(async (inputs: string[], flags: CompareFlags) => {
    const query = { ...queryOf(flags, 'changes'), choices: choicesOf(flags) };
    const askGate = await answer(sidesOf(inputs, flags), query, flags);
    if (!flags.gate) return;
    const { outcome, reason } = askGate();
    warn(reason);
    process.exitCode = EXIT_STATUS[outcome];
  });
}
