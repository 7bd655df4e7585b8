import type { Command } from 'commander';
import { rowKey } from '../protocol';
import { answer } from './answer';
import { type CommonFlags, queryOf, withCommonFlags } from './commonFlags';

export function addExplain(program: Command): void {
  const command = program
    .command('explain')
    .description('why the slowest calls of a function are slow')
    .argument('<input>', 'a trace, or a folder of them')
    .argument('<function>', 'its name, as the summary shows it');
  withCommonFlags(command).action(async (input: string, name: string, flags: CommonFlags) => {
    await answer([[input]], { ...queryOf(flags, 'explain'), focus: rowKey({ name }) }, flags);
  });
}
