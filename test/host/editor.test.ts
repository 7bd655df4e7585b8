import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { rampTrace } from '../traces';
import { closeAll, eventually, extension, writeFile } from './support';

const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab;
const resultTab = () =>
  eventually('a result tab', () => (activeTab()?.input instanceof vscode.TabInputCustom ? activeTab() : undefined));

describe('the result editor', () => {
  afterEach(closeAll);

  it('opens a file', async () => {
    await extension.activate();
    await vscode.commands.executeCommand('tracestat.summarize', writeFile('editor/one.json', rampTrace('parse')));
    assert.equal((await resultTab()).label, 'one.json');
  });
});
