// This file's name sorts first, so nothing has needed a thread yet.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { closeAll, eventually, extension, writeFile } from './support';

describe('activation', () => {
  after(closeAll);

  it('comes with any JSON file, and starts no thread', async () => {
    let threads = 0;
    process.on('worker', () => threads++);
    await vscode.window.showTextDocument(writeFile('activation/names.json', '{ "name": "Ada" }'));
    await eventually('activation', () => extension.isActive);
    await sleep(1000);
    assert.equal(threads, 0);
  });

  it('registers every command of the manifest', async () => {
    const registered = await vscode.commands.getCommands();
    const declared: { command: string }[] = extension.packageJSON.contributes.commands;
    assert.deepEqual(
      declared.filter(({ command }) => !registered.includes(command)),
      [],
    );
  });
});
