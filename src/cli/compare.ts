import type { Command } from 'commander';
import { UserError } from '../protocol';
import { answer, warn } from './answer';
import { type CommonFlags, queryOf, withCommonFlags } from './commonFlags';
import { numberIn } from './flagValues';

interface CompareFlags extends CommonFlags {
  base?: string[];
  new?: string[];
  gate?: boolean;
}

const EXIT_STATUS = { pass: 0, fail: 1, undecided: 3 };

function sidesOf(inputs: string[], flags: CompareFlags): string[][] {
  if (flags.base && flags.new && inputs.length === 0) return [flags.base, flags.new];
  if (!flags.base && !flags.new && inputs.length >= 2) return inputs.map((input) => [input]);
  throw new UserError('Give BASE and NEW, or --base INPUT... --new INPUT... for several runs a side.');
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('what changed, and whether it is real')
    .argument('[input...]', 'the base, then one or more results to set against it')
    .option('--base <input...>', 'the runs of the base')
    .option('--new <input...>', 'the runs of the new code')
    .option('--threshold <percent>', 'the smallest change that counts (default: 5)', numberIn(0))
    .option('--gate', 'exit 1 on a regression, and 3 when the data cannot decide');
  withCommonFlags(command).action(async (inputs: string[], flags: CompareFlags) => {
    const askGate = await answer(sidesOf(inputs, flags), queryOf(flags, 'changes'), flags);
    if (!flags.gate) return;
    const { outcome, reason } = askGate();
    warn(reason);
    process.exitCode = EXIT_STATUS[outcome];
  });
}
