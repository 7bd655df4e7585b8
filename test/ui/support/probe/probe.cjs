/* eslint-disable @typescript-eslint/no-require-imports -- VS Code loads an extension as CommonJS */
const { renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const vscode = require('vscode');

/** Ruby has no built-in symbols, so its `def` lines are the probe's to report. */
function symbolsOf(document) {
  return [...document.getText().matchAll(/def (\w+)/g)].map(({ 1: name, index }) => {
    const location = new vscode.Location(document.uri, document.positionAt(index));
    return new vscode.SymbolInformation(name, vscode.SymbolKind.Function, '', location);
  });
}

exports.activate = () => {
  const threads = new Set();
  process.on('worker', (worker) => threads.add(worker.on('exit', () => threads.delete(worker))));
  const delays = monitorEventLoopDelay();
  delays.enable();

  vscode.commands.registerCommand('probe.report', () => {
    const file = join(vscode.workspace.workspaceFolders[0].uri.fsPath, '..', 'probe.json');
    const state = {
      threads: threads.size,
      memoryMb: process.memoryUsage.rss() / 2 ** 20,
      longestBlockMs: delays.max / 1e6,
    };
    delays.reset();
    writeFileSync(`${file}.part`, JSON.stringify(state));
    renameSync(`${file}.part`, file);
  });
  vscode.commands.registerCommand('probe.endThread', () => [...threads].at(-1).terminate());

  vscode.languages.registerDocumentSymbolProvider('ruby', { provideDocumentSymbols: symbolsOf });
  vscode.languages.registerWorkspaceSymbolProvider({
    async provideWorkspaceSymbols(query) {
      const files = await vscode.workspace.findFiles('**/*.rb');
      const documents = await Promise.all(files.map((file) => vscode.workspace.openTextDocument(file)));
      return documents.flatMap(symbolsOf).filter(({ name }) => name.includes(query));
    },
  });
};
