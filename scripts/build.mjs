// Builds the extension and the command line into dist/, on a fresh clone too.
import { installDependencies, runNode } from './run.mjs';

installDependencies();
runNode('esbuild.mjs', ...process.argv.slice(2));
