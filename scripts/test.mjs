// Runs every test, first getting whatever they need: dependencies, VS Code and a browser.
import { getChromium, getCodeServer } from './programs.mjs';
import { installDependencies, runNode, runTool } from './run.mjs';

installDependencies();
const codeServer = await getCodeServer();
await getChromium();

runNode('esbuild.mjs');
runTool('vitest', 'run');
runNode('test/host/support/run.mjs');
if (codeServer) runTool('vitest', 'run', '--config', 'test/ui/vitest.config.mjs');
else console.log('The click-through tests were skipped: they need code-server, which does not run on Windows.');
