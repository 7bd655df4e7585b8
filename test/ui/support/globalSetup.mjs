// Packages the extension, installs it in a new profile and serves VS Code for the whole run.
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveVsCode } from '../../../scripts/codeServer.mjs';
import { getCodeServer } from '../../../scripts/programs.mjs';
import { run } from '../../../scripts/run.mjs';
import { TEST_SETTINGS } from '../../browser.mjs';

export default async function setUp(project) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'tracestat-ui-')));
  const workspace = join(home, 'workspace');
  const vsix = join(home, 'package.vsix');
  mkdirSync(workspace);
  run(process.execPath, ['scripts/package.mjs', vsix], { stdio: ['ignore', 'ignore', 'inherit'] });
  // VS Code adopts the folders that it finds among a new profile's extensions.
  cpSync('test/ui/support/probe', join(home, 'extensions', 'tracestat.probe-1.0.0'), { recursive: true });
  const program = await getCodeServer();
  const { origin, password, stop } = await serveVsCode({ program, home, vsix, settings: TEST_SETTINGS });
  process.on('exit', () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  project.provide('server', { origin, password, home, workspace, program, vsix });
  return stop;
}
