// `npm run bench [-- SECTION… [--only REGEX]]` prints the tables of docs/performance.md. ROUNDS sets the repetitions.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { commands, readers, scale, shapes, startup } from './commandLine.mjs';
import { FOLDER } from './inputs/files.mjs';

const SECTIONS = { startup, readers, shapes, commands, scale };

const { values, positionals } = parseArgs({
  options: { only: { type: 'string', default: '' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) throw new Error(`There is no section "${unknown}". There are: ${Object.keys(SECTIONS).join(', ')}.`);

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}. Inputs stay in ${FOLDER}.`);
const wanted = ({ name }) => new RegExp(values.only, 'i').test(name);
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) await SECTIONS[name](wanted);
