// Builds the extension and opens it on the samples: in desktop VS Code or, with no display, in one served to a browser.
import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { serveVsCode, workbenchAddress } from './codeServer.mjs';
import { DOWNLOADS, getCodeServer, IS_ROOT } from './programs.mjs';
import { installDependencies, onPath, ROOT, runNode } from './run.mjs';

const SAMPLES = join(ROOT, 'media', 'samples');
const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

installDependencies();
// Desktop VS Code refuses to run as root.
const desktop = hasDisplay && !IS_ROOT && (installedVsCode() ?? (await downloadVsCode()));
if (desktop) openDesktop(desktop);
else await serve();

function installedVsCode() {
  // On Windows, PATH has a script in the `bin` folder beside the program.
  const besidePath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, '..', 'Code.exe'));
  const usualPlaces = ['/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code', ...besidePath];
  const found = onPath('code', 'code-insiders', 'codium');
  // The `code` of a remote terminal, and WSL's, cannot load an extension from a folder.
  return found && !/remote-cli|^\/mnt\//.test(found) ? found : usualPlaces.find(existsSync);
}

async function downloadVsCode() {
  const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
  return downloadAndUnzipVSCode({ cachePath: DOWNLOADS }).catch(({ message }) =>
    console.log(`No desktop VS Code: ${message}`),
  );
}

function openDesktop(program) {
  runNode('esbuild.mjs');
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const parameters = ['--new-window', `--extensionDevelopmentPath=${ROOT}`, SAMPLES];
  spawn(program, parameters, { env, detached: true, stdio: 'ignore' }).unref();
  console.log('Opening Tracestat in VS Code.');
}

async function serve() {
  const program = await getCodeServer();
  if (!program) throw new Error('Install VS Code, then run this again.');
  const home = mkdtempSync(join(tmpdir(), 'tracestat-'));
  const vsix = join(home, 'package.vsix');
  runNode('scripts/package.mjs', vsix);
  const { origin, password } = await serveVsCode({ program, home, vsix });
  process.on('exit', () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  console.log(
    `\nTracestat is running. Stop it with Ctrl+C.\n  Address:  ${workbenchAddress(origin, SAMPLES)}\n  Password: ${password}`,
  );
}
