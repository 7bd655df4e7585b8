// Opens a served VS Code in headless Chromium, for both the click-through and the in-host tests.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { getChromium, IS_ROOT } from '../scripts/programs.mjs';

/** A workbench that holds still and spends no time on what no test looks at. */
export const TEST_SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'explorer.autoReveal': false,
  'explorer.compactFolders': false,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.autoRepositoryDetection': false,
  'terminal.integrated.gpuAcceleration': 'off',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.reduceMotion': 'on',
  'workbench.tips.enabled': false,
};

/** How long a test waits for anything. Set it lower to see failures sooner. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** A page that is logged in to the server. The browser's profile goes in the server's `home`. */
export async function logIn({ origin, password, home }) {
  const context = await chromium.launchPersistentContext(mkdtempSync(join(home, 'browser-')), {
    executablePath: await getChromium(),
    // Chromium cannot start its sandbox as root.
    chromiumSandbox: !IS_ROOT,
    args: [
      '--disable-gpu',
      '--disable-lcd-text',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
    // Scroll bars take room, and tell the user that there is more.
    ignoreDefaultArgs: ['--hide-scrollbars'],
    viewport: { width: 1400, height: 900 },
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.request.post(`${origin}/login`, { form: { password }, maxRedirects: 0 });
  return context.pages()[0];
}
