// `npm run bench [-- SECTION… [--only REGEX]]` prints the tables of docs/performance.md. ROUNDS sets the repetitions.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { installDependencies, runNode, runTool } from '../../scripts/run.mjs';

installDependencies();
runNode('esbuild.mjs');
// The generators need the dependencies.
const { commands, readers, scale, shapes, startup } = await import('./commandLine.mjs');
const { FOLDER } = await import('./inputs/files.mjs');

/** The panel is driven by the click-through tests' harness, which runs under vitest. */
const panel = () => runTool('vitest', 'run', '--config', 'test/ui/vitest.config.mjs', '--dir', 'test/bench');
const SECTIONS = { startup, readers, shapes, commands, panel, scale };

const { values, positionals } = parseArgs({
  options: { only: { type: 'string', default: '' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) throw new Error(`There is no section "${unknown}". There are: ${Object.keys(SECTIONS).join(', ')}.`);

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}. Inputs stay in ${FOLDER}.`);
process.env.BENCH_ONLY = values.only;
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) await SECTIONS[name]();
