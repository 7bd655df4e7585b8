import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { rampTrace } from '../traces';
import { cellText, rowNamed, sideLabels, useVsCode } from './support';

const vscode = useVsCode({
  'saved.json': rampTrace('parse'),
  'review.md': 'Results:\nBenchmarkParse-2 1000 250 ns/op\nBenchmarkRender-2 1000 750 ns/op\n',
});
afterEach(() => vscode.closeAll());

test('the clipboard is summarized, and is still there after a window reload', async () => {
  await vscode.page.evaluate((text) => navigator.clipboard.writeText(text), rampTrace('pasted', 2));
  await vscode.command('Tracestat: Summarize Performance from Clipboard');
  expect(await cellText(await vscode.panel(), 'pasted', 'p50')).toBe('102µs');
  await vscode.page.evaluate(() => navigator.clipboard.writeText('something else'));
  await vscode.reloadWindow();
  expect(await cellText(await vscode.panel(), 'pasted', 'p50')).toBe('102µs');
});

test('a selection is summarized without the text around it', async () => {
  const editor = await vscode.openText('review.md');
  const line = editor.locator('.view-line', { hasText: 'BenchmarkRender' }).locator('span').first();
  await line.click({ clickCount: 3 });
  await vscode.chooseFromMenu(line, 'Summarize Performance of Selection');
  const cells = (await (await vscode.panel()).getByRole('gridcell').allTextContents()).join();
  expect(cells).toMatch(/Render.*750.ns/);
  expect(cells).not.toContain('Parse');
});

test('a selection in the terminal is summarized, and the clipboard is left as it was', async () => {
  await vscode.command('Terminal: Create New Terminal');
  onTestFinished(() => vscode.command('Terminal: Kill All Terminals'));
  const terminal = vscode.page.locator('.terminal.xterm:visible');
  await terminal.click();
  await vscode.page.keyboard.type('cat review.md; touch shown\n');
  await expect.poll(() => existsSync(join(vscode.workspace, 'shown'))).toBe(true);
  // The terminal draws a moment after the shell has written.
  await terminal.getByText('BenchmarkRender').waitFor();
  await vscode.page.evaluate(() => navigator.clipboard.writeText('mine'));
  await vscode.command('Terminal: Select All');
  await vscode.command('Tracestat: Summarize Performance of Terminal Selection');
  expect((await (await vscode.panel()).getByRole('gridcell').allTextContents()).join()).toMatch(/Render.*750.ns/);
  expect(await vscode.page.evaluate(() => navigator.clipboard.readText())).toBe('mine');
});

test('unsaved edits are what is summarized, and their editor stays open', async () => {
  await vscode.openText('saved.json');
  await vscode.page.evaluate((text) => navigator.clipboard.writeText(text), rampTrace('parse', 4));
  await vscode.page.keyboard.press('ControlOrMeta+A');
  await vscode.page.keyboard.press('ControlOrMeta+V');
  await vscode.page.locator('.tab.dirty').waitFor();
  await vscode.command('Tracestat: Summarize Performance');
  const panel = await vscode.panel();
  expect(await sideLabels(panel)).toEqual(['saved.json (unsaved)']);
  expect(await cellText(panel, 'parse', 'p50')).toBe('204µs');
  expect(await vscode.page.locator('.tab.dirty').count()).toBe(1);
  expect(readFileSync(join(vscode.workspace, 'saved.json'), 'utf8')).toBe(rampTrace('parse'));
});

test('the walkthrough opens the sample trace, whose source is one click away', async () => {
  await vscode.command('Welcome: Open Walkthrough...');
  await vscode.pick('Get Started with Tracestat');
  await vscode.panel('h1:has-text("Right-click a result")');
  await vscode.screenshot('walkthrough');
  await vscode.page.getByRole('button', { name: 'Open a Sample Trace' }).click();
  const panel = await vscode.panel();
  // numpy gives 53.77 µs.
  expect(await cellText(panel, 'handle_order', 'p99')).toBe('53.8µs');
  await rowNamed(panel, 'handle_order').click();
  await panel.locator('.detail').getByText('shop.c:50').click();
  await vscode.editorOf('samples/shop.c').waitFor();
  await vscode.screenshot('sample');
});

test.each([
  ['Two traces compared', 'fetch_exchange_rate'],
  ['CPU counters', 'ipc'],
  ['Two benchmark runs compared', 'BM_BuildReceipt'],
])('the sample “%s” opens', async (label, firstRow) => {
  await vscode.command('Tracestat: Open a Sample');
  await vscode.pick(label);
  expect(await (await vscode.panel()).getByRole('gridcell').first().textContent()).toContain(firstRow);
});
