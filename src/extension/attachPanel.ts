import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { createBirpc } from 'birpc';
import * as vscode from 'vscode';
import type { PanelHost, PanelPage } from '../protocol';
import { showFailure } from './messages';

/** Puts the page in a webview and connects it to the host that `createHost` makes, until the panel closes. */
export function attachPanel<Host extends PanelHost>(
  panel: vscode.WebviewPanel,
  extensionUri: vscode.Uri,
  createHost: (page: PanelPage) => Host,
): Host {
  const { webview } = panel;
  let isOpen = true;
  // Listed one by one, so that the page can reach nothing else of the host.
  const methods: PanelHost = {
    ready: (saved) => host.ready(saved),
    report: (query) => host.report(query),
    rows: (query, table, start, end) => host.rows(query, table, start, end),
    detail: (query) => host.detail(query),
    perform: (action, query) => host.perform(action, query).catch(showFailure),
    export: (query, format, target) => host.export(query, format, target).catch(showFailure),
    cancel: () => host.cancel(),
  };
  const page = createBirpc<PanelPage, PanelHost>(methods, {
    post: (message) => void (isOpen && webview.postMessage(message)),
    on: (receive) => webview.onDidReceiveMessage(receive),
    eventNames: ['progress', 'refresh', 'apply'],
  });
  const host = createHost(page);
  panel.onDidDispose(() => (isOpen = false));
  webview.options = {
    enableScripts: true,
    localResourceRoots: ['dist', 'media'].map((folder) => vscode.Uri.joinPath(extensionUri, folder)),
  };
  webview.html = pageHtml(webview, extensionUri);
  return host;
}

function pageHtml(webview: vscode.Webview, extensionUri: vscode.Uri): string {
  const file = (path: string): vscode.Uri => vscode.Uri.joinPath(extensionUri, path);
  const { cspSource } = webview;
  const nonce = randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${cspSource}; font-src ${cspSource}; img-src ${cspSource} data:`;
  const styles = ['dist/webview.css', 'media/panel.css']
    .filter((path) => existsSync(file(path).fsPath))
    .map((path) => `<link rel="stylesheet" href="${webview.asWebviewUri(file(path))}">`);
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tracestat</title>
${styles.join('\n')}
</head>
<body>
<div id="root"></div>
<script nonce="${nonce}" src="${webview.asWebviewUri(file('dist/webview.js'))}"></script>
</body>
</html>`;
}
