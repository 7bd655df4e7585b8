import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const FOLDERS = [
  'protocol',
  'model',
  'stats',
  'formats',
  'analysis',
  'report',
  'engine',
  'server',
  'cli',
  'extension',
  'webview',
];
const PLATFORMS = ['node:', 'vscode$', 'vscode-languageclient', 'vscode-languageserver', 'preact', '@preact', 'chart'];
const CORE = ['protocol', 'model', 'stats', 'formats', 'analysis', 'report'];

/** Lets the files under `src/<path>` import only the named folders and platforms: the table in docs/architecture.md. */
function layer(path, folders, platforms = [], morePatterns = []) {
  const otherFolders = FOLDERS.filter((folder) => folder !== path.split('/')[0] && !folders.includes(folder));
  const otherPlatforms = PLATFORMS.filter((platform) => !platforms.includes(platform));
  const message = `src/${path} may not depend on this: see docs/architecture.md.`;
  const patterns = [`^(\\.\\./)+(${otherFolders.join('|')})(/|$)`, `^(${otherPlatforms.join('|')})`, ...morePatterns];
  return {
    files: [`src/${path}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: patterns.map((regex) => ({ regex, message })) }] },
  };
}

export default defineConfig(
  { ignores: ['dist', '.vscode-test', 'test/fixtures', 'media/samples'] },
  js.configs.recommended,
  typescript.configs.strict,
  { files: ['test/**', 'scripts/**', '*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['src/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': ['error', { fixStyle: 'inline-type-imports' }],
      eqeqeq: 'error',
      'no-console': 'error',
    },
  },
  layer('protocol', []),
  layer('stats', []),
  layer('model', ['protocol']),
  layer('formats', ['model', 'protocol']),
  layer('formats/shared', ['model', 'protocol'], ['node:']),
  layer('analysis', ['model', 'stats', 'protocol']),
  layer('report', ['protocol']),
  layer('engine', CORE, ['node:']),
  layer('server', CORE, ['node:', 'vscode-languageserver']),
  layer('cli', ['engine', 'report', 'protocol'], ['node:']),
  layer(
    'extension',
    ['engine', 'report', 'protocol'],
    ['node:', 'vscode$', 'vscode-languageclient'],
    ['^(\\.\\./)+engine/(?!client|live/client)'],
  ),
  layer('webview', ['report', 'protocol'], ['preact', '@preact', 'chart'], ['^(\\.\\./)+report/(?!formatCell)']),
);
