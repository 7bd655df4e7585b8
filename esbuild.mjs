// Bundles each program into dist/. `node esbuild.mjs cli loader` builds only those; `--watch` keeps building.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { licenceNotices } from './scripts/licences.mjs';

const node = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  // As `require`, a built-in module loads without starting Node's ES module loader.
  supported: { 'dynamic-import': false },
};
const browser = { platform: 'browser', format: 'iife', target: 'chrome120', tsconfig: 'src/webview/tsconfig.json' };

/** V8 tells a stale cache only by the length of the source. */
const dropCodeCache = {
  name: 'drop-code-cache',
  setup: ({ onEnd, initialOptions }) =>
    onEnd(() => void (initialOptions.write !== false && rmSync('dist/commands.cache', { force: true }))),
};

const PROGRAMS = {
  cli: { ...node, entry: 'src/cli/launch.ts', banner: { js: '#!/usr/bin/env node' } },
  commands: { ...node, entry: 'src/cli/main.ts', plugins: [dropCodeCache] },
  extension: { ...node, entry: 'src/extension/activate.ts' },
  languageClient: { ...node, entry: 'src/extension/language/runningServer.ts' },
  engine: { ...node, entry: 'src/engine/threads/engineWorker.ts' },
  loader: { ...node, entry: 'src/engine/threads/loaderWorker.ts' },
  live: { ...node, entry: 'src/engine/threads/liveWorker.ts' },
  server: { ...node, entry: 'src/server/main.ts' },
  webview: { ...browser, entry: 'src/webview/panel.tsx' },
  report: { ...browser, entry: 'src/webview/report.tsx' },
};

/** The esbuild options of every program, by name. */
export const bundles = Object.fromEntries(
  Object.entries(PROGRAMS).map(([name, { entry, ...options }]) => [
    name,
    {
      ...options,
      entryPoints: { [name]: entry },
      outdir: 'dist',
      bundle: true,
      minify: !process.env.READABLE,
      sourcemap: Boolean(process.env.READABLE),
      // `file` keeps the demangler out of the bundles, so that only C++ and Rust recordings pay for loading it.
      loader: { '.wasm': 'file' },
      assetNames: '[name]',
      logLevel: 'warning',
    },
  ]),
);

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const named = process.argv.slice(2).filter((word) => word in bundles);
  if (named.includes('cli')) named.push('commands');
  const chosen = (named.length ? named : Object.keys(bundles)).map((name) => bundles[name]);
  if (process.argv.includes('--watch')) {
    for (const options of chosen) await (await esbuild.context(options)).watch();
  } else {
    const results = await Promise.all(chosen.map((options) => esbuild.build({ ...options, metafile: true })));
    if (named.length === 0)
      writeFileSync('dist/third-party-licences.txt', licenceNotices(results.map(({ metafile }) => metafile)));
    // The first run leaves the code cache that later ones start from.
    if (chosen.includes(bundles.commands))
      execFileSync(process.execPath, ['dist/cli.js', 'summary', 'media/samples/before.json.gz']);
  }
}
