// Starts the language server when a text that could be a result is first open, and not before.
import { createRequire } from 'node:module';
import * as vscode from 'vscode';
import { couldBeResult, RESULT_TEXTS } from './language/candidates';
import type * as Client from './language/runningServer';
import { showFailure } from './messages';

/** Keeps the start out of activation, and makes one look of a burst of edits. */
const DELAY_MS = 100;

export function registerLanguageClient(context: vscode.ExtensionContext): void {
  let server: Promise<Client.RunningServer | undefined> | undefined;
  let timer: NodeJS.Timeout | undefined;

  function startIfNeeded(): void {
    const isEnabled = vscode.workspace.getConfiguration('tracestat').get('languageServer.enabled') !== false;
    if (server || !isEnabled || !vscode.workspace.textDocuments.some(couldBeResult)) return;
    server = Promise.resolve()
      // A bundle of its own, so that activation need not even parse the client library.
      .then((): typeof Client => createRequire(__filename)(context.asAbsolutePath('dist/languageClient.js')))
      .then(({ startServer }) => startServer(context.asAbsolutePath('dist/server.js')))
      .catch((error: unknown) => void showFailure(error));
  }

  function lookSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(startIfNeeded, DELAY_MS);
  }

  function onText(document: vscode.TextDocument): void {
    if (!server && vscode.languages.match(RESULT_TEXTS, document)) lookSoon();
  }

  async function stop(): Promise<void> {
    clearTimeout(timer);
    const stopping = server;
    server = undefined;
    await (await stopping)?.stop();
  }

  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(onText),
    vscode.workspace.onDidChangeTextDocument(({ document }) => onText(document)),
    // The server is told the settings once, as it starts.
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('tracestat') && stop().then(lookSoon),
    ),
    { dispose: stop },
  );
  lookSoon();
}
