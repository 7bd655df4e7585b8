// Builds the extension and writes its .vsix: in the root, or at the path given.
import { installDependencies, runNode, runTool } from './run.mjs';

const [file] = process.argv.slice(2);
installDependencies();
runNode('esbuild.mjs');
runTool(
  '@vscode/vsce',
  'package',
  '--no-dependencies',
  '--allow-missing-repository',
  '--no-rewrite-relative-links',
  ...(file ? ['--out', file] : []),
);
