import type { Command } from 'commander';
import { formatList } from '../engine/formatList';

export function addFormats(program: Command): void {
  program
    .command('formats')
    .description('the formats that Tracestat reads, by the id that --input-format takes')
    .action(() => {
      const formats = formatList();
      const width = Math.max(...formats.map(({ id }) => id.length));
      process.stdout.write(formats.map(({ id, title }) => `${id.padEnd(width)}  ${title}\n`).join(''));
    });
}
