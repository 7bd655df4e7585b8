import * as vscode from 'vscode';
import { attachPanel } from './attachPanel';
import { ResultTab } from './resultTab';
import type { Services } from './services';
import { sidesAt, VIEW_TYPE } from './tabAddress';

/** One read-only editor shows files, folders, text and comparisons. Nothing is read until its page asks. */
export function registerResultEditor(services: Services): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
    resolveCustomEditor({ uri }, panel) {
      const { tabs, extensionUri } = services;
      const tab = attachPanel(panel, extensionUri, (page) => new ResultTab(sidesAt(uri), panel, page, services));
      tabs.bringToFront(tab);
      panel.onDidChangeViewState(() => panel.active && tabs.bringToFront(tab));
      panel.onDidDispose(() => {
        tabs.remove(tab);
        tab.dispose();
      });
    },
  };
  return vscode.Disposable.from(
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, provider, { supportsMultipleEditorsPerDocument: true }),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => services.snapshots.release(closed)),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('tracestat')) for (const tab of services.tabs.all) tab.settingsChanged(change);
    }),
  );
}
