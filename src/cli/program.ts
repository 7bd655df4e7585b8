import { Command } from 'commander';
import { version } from '../../package.json';
import { withoutControls } from '../report/plainText';
import { addCompare } from './compare';
import { addExplain } from './explain';
import { addFormats } from './formats';
import { addRank } from './rank';
import { addSummary } from './summary';
import { addWatch } from './watch';

export function createProgram(): Command {
  const program = new Command('tracestat')
    .description('Percentiles, counter statistics and comparisons for traces, profiles and benchmark results.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.split('\n').map(withoutControls).join('\n')) });
  for (const add of [addSummary, addCompare, addRank, addExplain, addWatch, addFormats]) add(program);
  return program;
}
