import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame } from 'playwright-core';
import { expect, test } from 'vitest';
import { inkOn, useVsCode } from './support';

const vscode = useVsCode({
  'before.json.gz': { copy: 'media/samples/before.json.gz' },
  'after.json.gz': { copy: 'media/samples/after.json.gz' },
});

const cell = (panel: Frame, key: string, column: string) =>
  panel.locator(`[role=row][data-key="${key}"] [data-column="${column}"]`).first().textContent();
const baseLabel = (panel: Frame) => panel.locator('.side-label').first().textContent();

test('two selected files are compared, swapped and shown side by side', async () => {
  utimesSync(join(vscode.workspace, 'before.json.gz'), 1e9, 1e9);
  await vscode.rightClick(['after.json.gz', 'before.json.gz'], 'Compare Performance');
  const panel = await vscode.panel('[data-column=verdict]');
  expect(await baseLabel(panel)).toContain('before.json.gz');
  expect(await panel.locator('[role=row][data-key]').first().getAttribute('data-key')).toBe('fetch_exchange_rate');
  expect(await cell(panel, 'fetch_exchange_rate', 'verdict')).toContain('likely slower');
  expect(await cell(panel, 'handle_order', 'verdict')).toContain('likely faster');
  expect(await cell(panel, 'handle_order', 'tail')).toContain('likely slower');

  await panel.locator('.findings').getByRole('button', { name: 'handle_order' }).click();
  await expect.poll(() => panel.locator('.detail h2').textContent()).toContain('handle_order');
  await expect.poll(() => inkOn(panel.locator('[data-block=histogram] canvas'))).toBeGreaterThan(1000);
  await vscode.screenshot('changes');

  await panel.getByRole('button', { name: 'Swap base and new' }).click();
  await expect.poll(() => baseLabel(panel)).toContain('after.json.gz');
  await expect.poll(() => cell(panel, 'fetch_exchange_rate', 'verdict')).toContain('likely faster');

  await panel.getByRole('tab', { name: 'Side by side' }).click();
  await panel.locator('[data-block=side1] [role=row][data-key=parse_order]').click();
  await expect.poll(() => panel.locator('[role=row][data-key=parse_order][aria-selected=true]').count()).toBe(2);
  await expect.poll(() => panel.locator('.detail h2').textContent()).toContain('parse_order');
  await vscode.screenshot('side-by-side');
});
