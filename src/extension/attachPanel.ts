import { randomUUID } from 'node:crypto';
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
  const bundles = vscode.Uri.joinPath(extensionUri, 'dist');
  webview.options = { enableScripts: true, localResourceRoots: [bundles] };
  webview.html = pageHtml(webview, bundles);
  return host;
}

function pageHtml(webview: vscode.Webview, bundles: vscode.Uri): string {
  const address = (name: string): vscode.Uri => webview.asWebviewUri(vscode.Uri.joinPath(bundles, name));
  const nonce = randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tracestat</title>
<link rel="stylesheet" href="${address('webview.css')}">
</head>
<body>
<div id="root"></div>
<script nonce="${nonce}" src="${address('webview.js')}"></script>
</body>
</html>`;
}
