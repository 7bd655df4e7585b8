// Trust is a property of the server, so this file alone starts a VS Code of its own.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { serveVsCode } from '../../scripts/codeServer.mjs';
import { TEST_SETTINGS } from '../browser.mjs';
import { cellText } from './support';
import { Workbench } from './support/workbench';

test('in Restricted Mode, results open and lead to their source', async () => {
  const { program, vsix, home: sharedHome } = inject('server');
  const home = join(sharedHome, 'restricted');
  const vscode = new Workbench();
  vscode.workspace = join(home, 'workspace');
  mkdirSync(home);
  vscode.write({
    'uftrace.data': { copy: 'test/fixtures/uftrace/plain-before.data' },
    'plain.c': { copy: 'test/ui/files/plain.c' },
  });
  const settings = { ...TEST_SETTINGS, 'security.workspace.trust.startupPrompt': 'never' };
  const server = await serveVsCode({ program, home, vsix, settings, asksForTrust: true });
  onTestFinished(async () => {
    await vscode.screenshot('restricted-mode');
    await vscode.page.context().close().finally(server.stop);
  });
  await vscode.start({ ...server, home, workspace: vscode.workspace });

  await vscode.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
  const panel = await vscode.summarize('uftrace.data');
  // numpy over `uftrace dump` gives 61,745.4 ns.
  expect(await cellText(panel, 'lookup', 'p99')).toMatch(/^61\.7µs/);
  await panel.locator('.detail').getByText('plain.c:').click();
  await vscode.editorOf('plain.c').waitFor();
});
