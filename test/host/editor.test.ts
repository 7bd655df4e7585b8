import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import * as vscode from 'vscode';
import { rampTrace } from '../traces';
import { closeAll, eventually, writeFile } from './support';

async function titleAfter(command: string, ...parameters: unknown[]) {
  await vscode.commands.executeCommand(`tracestat.${command}`, ...parameters);
  const tab = await eventually('a result tab', () => {
    const { activeTab } = vscode.window.tabGroups.activeTabGroup;
    return activeTab?.input instanceof vscode.TabInputCustom ? activeTab : undefined;
  });
  return tab.label;
}

function traceFrom(year: number, path: string) {
  const uri = writeFile(`editor/${path}`, rampTrace('parse'));
  utimesSync(uri.fsPath, new Date(year, 0), new Date(year, 0));
  return uri;
}

const compare = (...inputs: vscode.Uri[]) => titleAfter('compareSelected', inputs[0], inputs);

describe('the result editor', () => {
  afterEach(closeAll);

  it('opens a file whose name is hard to put in a URI, given as a lens gives it', async () => {
    assert.equal(await titleAfter('summarize', String(traceFrom(2020, 'a #1 50%.json'))), 'a #1 50%.json');
  });

  it('is not the default editor of JSON', async () => {
    await vscode.commands.executeCommand('vscode.open', traceFrom(2020, 'plain.json'));
    await eventually(
      'a text tab',
      () => vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputText,
    );
  });

  it('leaves an untitled text open', async () => {
    const document = await vscode.workspace.openTextDocument({ content: rampTrace('parse') });
    await vscode.window.showTextDocument(document);
    assert.match(await titleAfter('summarize'), /^Untitled-\d+$/);
    assert.equal(document.isClosed, false);
  });

  it('takes the older input as the base, whatever its name', async () => {
    assert.equal(await compare(traceFrom(2021, 'before.json'), traceFrom(2020, 'z.json')), 'z.json ↔ before.json');
  });

  it('lets names decide between inputs of the same age', async () => {
    assert.equal(
      await compare(traceFrom(2020, 'after.json'), traceFrom(2020, 'before.json')),
      'before.json ↔ after.json',
    );
  });

  it('tells namesakes apart by their folders', async () => {
    assert.equal(
      await compare(traceFrom(2020, 'a/x/t.json'), traceFrom(2021, 'b/x/t.json')),
      'a∕x∕t.json ↔ b∕x∕t.json',
    );
  });

  it('does not count a run twice when its folder is selected too', async () => {
    const run = traceFrom(2020, 'runs/1.json');
    assert.equal(await titleAfter('summarize', run, [run, vscode.Uri.joinPath(run, '..')]), 'runs');
  });
});
