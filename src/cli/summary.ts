import type { Command } from 'commander';
import { answer } from './answer';
import { type CommonFlags, queryOf, withCommonFlags } from './commonFlags';

export function addSummary(program: Command): void {
  const command = program
    .command('summary')
    .description('the percentile table')
    .argument('<input...>', 'files or folders that are runs of the same code; - for standard input');
  withCommonFlags(command).action(async (inputs: string[], flags: CommonFlags) => {
    await answer([inputs], queryOf(flags, 'summary'), flags);
  });
}
