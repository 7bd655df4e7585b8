// Serves VS Code on 127.0.0.1, behind a password, with a profile of its own.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { run } from './run.mjs';

/** Nothing here reaches for the network or opens over the editor. */
const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.openRepositoryInParentFolders': 'never',
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'remote.autoForwardPorts': false,
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/** These would move the server, change its password, or pass the request to an editor that is already running. */
const OVERRIDES = ['PORT', 'CODE_SERVER_HOST', 'HASHED_PASSWORD', 'VSCODE_IPC_HOOK_CLI'];

/** All that the server writes goes in `home`. Unless `asksForTrust`, every folder is trusted. */
export async function serveVsCode({ program, home, vsix, settings, asksForTrust = false }) {
  const password = randomUUID();
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OVERRIDES.includes(name))),
    // conda-forge's launcher takes its Node from PATH.
    PATH: dirname(program) + delimiter + process.env.PATH,
    PASSWORD: password,
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: home,
    XDG_RUNTIME_DIR: home,
  };
  mkdirSync(join(home, 'data', 'User'), { recursive: true });
  writeFileSync(join(home, 'data', 'User', 'settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  writeFileSync(join(home, 'config.yaml'), 'bind-addr: 127.0.0.1:0\nauth: password\n');
  // That launcher also splits its arguments at spaces, so every path is relative to `home`.
  const profile = ['--config=config.yaml', '--user-data-dir=data', '--extensions-dir=extensions'];
  if (vsix) {
    copyFileSync(vsix, join(home, 'tracestat.vsix'));
    run(program, [...profile, '--install-extension=tracestat.vsix'], {
      cwd: home,
      env,
      stdio: ['ignore', 'ignore', 2],
    });
  }

  const features = ['telemetry', 'update-check', 'proxy', 'getting-started-override'];
  const disabled = [...features, ...(asksForTrust ? [] : ['workspace-trust'])].map((name) => `--disable-${name}`);
  // A process group of its own, so that the extension host ends with it.
  const server = spawn(program, [...profile, ...disabled], { cwd: home, env, detached: true });
  const stop = () => {
    process.off('exit', stop);
    if (server.pid && server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
  };
  process.on('exit', stop);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));
  return { origin: await originOf(server), password, stop };
}

function originOf(server) {
  return new Promise((resolve, reject) => {
    let log = '';
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (chunk) => {
        log = (log + chunk).slice(-4000);
        const [, origin] = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log) ?? [];
        if (origin) resolve(origin);
      });
    }
    server.on('error', reject).on('exit', () => reject(new Error(`code-server stopped:\n${log}`)));
  });
}

/** The address that opens `folder`. `payload` holds the workbench's start-up options. */
export function workbenchAddress(origin, folder, payload) {
  const options = payload ? `&payload=${encodeURIComponent(JSON.stringify(Object.entries(payload)))}` : '';
  return `${origin}/?folder=${encodeURIComponent(folder)}${options}`;
}
