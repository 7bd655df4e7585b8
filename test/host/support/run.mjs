// Runs test/host/*.test.ts inside a real extension host. Arguments keep only the files whose names hold them.
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { DOWNLOADS, getCodeServer } from '../../../scripts/programs.mjs';
import { ROOT, runNode } from '../../../scripts/run.mjs';

const wanted = process.argv.slice(2);
const files = readdirSync(join(ROOT, 'test/host')).filter(
  (name) => name.endsWith('.test.ts') && (wanted.length === 0 || wanted.some((word) => name.includes(word))),
);
if (files.length === 0) throw new Error(`No test file matches ${wanted.join(' ')}.`);

runNode('esbuild.mjs');
const outdir = join(DOWNLOADS, 'host');
rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: ROOT,
  entryPoints: ['support/suite.ts', ...files].map((name) => `test/host/${name}`),
  entryNames: '[name]',
  outdir,
  bundle: true,
  platform: 'node',
  external: ['vscode', 'mocha'],
});

const home = realpathSync(mkdtempSync(join(tmpdir(), 'tracestat-host-')));
process.on('exit', () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
mkdirSync(join(home, 'workspace'));
const codeServer = await getCodeServer();
await runTests({
  // Without code-server, desktop VS Code is downloaded.
  vscodeExecutablePath: codeServer && join(ROOT, 'test/host/support/launcher.mjs'),
  extensionDevelopmentPath: ROOT,
  extensionTestsPath: join(outdir, 'suite.js'),
  extensionTestsEnv: { TRACESTAT_TEST_HOME: home },
  launchArgs: [join(home, 'workspace')],
});
