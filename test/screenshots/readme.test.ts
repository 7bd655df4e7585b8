// Remakes the README's pictures in docs/images, from the samples that ship with the extension.
import type { Frame } from 'playwright-core';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { inkOn, rowNamed, useVsCode } from '../ui/support';

const WINDOW = { width: 1560, height: 764 };
const SAMPLES = ['before.json.gz', 'after.json.gz', 'counters.csv'];
const vscode = useVsCode(Object.fromEntries(SAMPLES.map((name) => [name, { copy: `media/samples/${name}` }])));

beforeEach(() => vscode.page.setViewportSize(WINDOW));
afterEach(() => vscode.closeAll());

/** Only the editor is photographed: the rest of the window names this machine's folders. */
async function photograph(panel: Frame, name: string) {
  await vscode.page.mouse.move(0, 0);
  await panel.locator('.panel[aria-busy=false]').waitFor();
  for (const canvas of await panel.locator('canvas').all()) await expect.poll(() => inkOn(canvas)).toBeGreaterThan(0);
  await vscode.page.locator('.editor-group-container.active').screenshot({ path: `docs/images/${name}.png` });
}

test('summary', async () => {
  await photograph(await vscode.summarize('before.json.gz', '[data-block=why]'), 'summary');
});

test('compare', async () => {
  await vscode.rightClick(['before.json.gz', 'after.json.gz'], 'Compare Performance');
  const panel = await vscode.panel();
  await rowNamed(panel, 'handle_order').click();
  await panel.locator('.detail h2', { hasText: 'handle_order' }).waitFor();
  await photograph(panel, 'compare');
});

test('flame', async () => {
  await vscode.page.setViewportSize({ ...WINDOW, height: 720 });
  const panel = await vscode.summarize('after.json.gz');
  await panel.getByRole('tab', { name: 'Flame graph' }).click();
  await panel.locator('main [role=treeitem][data-key=fetch_exchange_rate]').click();
  await panel.locator('.detail h2', { hasText: 'fetch_exchange_rate' }).waitFor();
  await photograph(panel, 'flame');
});

test('counters', async () => {
  await photograph(await vscode.summarize('counters.csv', '[data-block=lanes]'), 'counters');
});
