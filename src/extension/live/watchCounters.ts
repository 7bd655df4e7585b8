// "Watch Live Counters…". The tab is a plain webview panel with no serializer and no URI, and the command takes no
// argument, so nothing but an address typed in this window ever starts a poll.
import * as vscode from 'vscode';
import { addressLabel, counterAddress } from '../../engine/live/client';
import { attachPanel } from '../attachPanel';
import type { Services } from '../services';
import { pollSeconds } from '../settings';
import { LiveTab } from './liveTab';

const VIEW_TYPE = 'tracestat.live';

/** Only suggested, and only until the window closes. */
let lastTyped = 'http://localhost:8080/sample';

export async function watchCounters({ extensionUri }: Services): Promise<void> {
  const typed = await vscode.window.showInputBox({
    title: 'Watch Live Counters',
    prompt: 'The address to poll: a statsrv-style /sample',
    value: lastTyped,
    ignoreFocusOut: true,
    validateInput: faultOf,
  });
  if (typed === undefined) return;
  const address = counterAddress((lastTyped = typed));
  const panel = vscode.window.createWebviewPanel(VIEW_TYPE, `Live: ${addressLabel(address)}`, vscode.ViewColumn.Active);
  const tab = attachPanel(panel, extensionUri, (page) => new LiveTab(address, pollSeconds() * 1000, page));
  panel.onDidDispose(() => tab.dispose());
}

function faultOf(typed: string): string | undefined {
  try {
    return void counterAddress(typed);
  } catch (error) {
    return (error as Error).message;
  }
}
