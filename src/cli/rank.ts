import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { productionIdentifiers } from '../engine/production';
import { answer } from './answer';
import { type CommonFlags, queryOf, withCommonFlags } from './commonFlags';

const USUAL_FOLDER = join('src', 'configs');

export function addRank(program: Command): void {
  const command = program
    .command('rank')
    .description('kernels by cases, as ratios to the best')
    .argument('<input...>', 'results named implementation/case; - for standard input')
    .option('--production <dir>', 'mark the kernels that the C files in this folder name (default: src/configs)')
    .option('--kernel-marker <word>', 'the word in the part of a name that is the kernel (default: ukernel)');
  withCommonFlags(command).action(
    async (inputs: string[], given: Omit<CommonFlags, 'production'> & { production?: string }) => {
      const folder = given.production ?? (existsSync(USUAL_FOLDER) ? USUAL_FOLDER : undefined);
      const flags = { ...given, production: folder === undefined ? undefined : productionIdentifiers(folder) };
      await answer([inputs], queryOf(flags, 'rank'), flags);
    },
  );
}
