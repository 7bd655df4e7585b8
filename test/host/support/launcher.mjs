#!/usr/bin/env node
// Takes the place of the VS Code executable for @vscode/test-electron, and runs the suite under code-server.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { serveVsCode, workbenchAddress } from '../../../scripts/codeServer.mjs';
import { getCodeServer } from '../../../scripts/programs.mjs';
import { logIn, TEST_SETTINGS } from '../../browser.mjs';

const LONGEST_RUN_MS = 10 * 60_000;
/** The suite starts its own lines with this, to tell them from the workbench's chatter. */
const REPORT = '[mocha]';

const { values, positionals } = parseArgs({ strict: false });
const home = process.env.TRACESTAT_TEST_HOME;
const onServer = (path) => `vscode-remote://remote${pathToFileURL(path).pathname}`;

const server = await serveVsCode({ program: await getCodeServer(), home, settings: TEST_SETTINGS });
const page = await logIn({ ...server, home });
await new Promise((resolve, reject) => {
  setTimeout(resolve, LONGEST_RUN_MS);
  const payload = {
    extensionDevelopmentPath: onServer(values.extensionDevelopmentPath),
    extensionTestsPath: onServer(values.extensionTestsPath),
  };
  // The workbench reports to these two functions when a page has them.
  Promise.all([
    page.exposeFunction('codeAutomationExit', resolve),
    page.exposeFunction('codeAutomationLog', (_level, [first, ...rest]) => first === REPORT && console.log(...rest)),
  ])
    .then(() => page.goto(workbenchAddress(server.origin, positionals[0], payload)))
    .catch(reject);
});
await page.context().close();
// The workbench's own exit code is 0 even when the extension host crashed.
process.exit(existsSync(join(home, 'passed')) ? 0 : 1);
