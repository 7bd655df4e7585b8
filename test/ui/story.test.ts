// One investigation, from the right-click to the cause. The traces are recordings of a server in which 2% of the
// requests reach store_scan; the change makes that three times slower, and parse_headers a little faster.
import { expect, test } from 'vitest';
import { useVsCode } from './support';

const vscode = useVsCode({
  'before.json.gz': { copy: 'test/fixtures/chrome-trace/server-before.json.gz' },
  'after.json.gz': { copy: 'test/fixtures/chrome-trace/server-after.json.gz' },
});

test('a right-click names the cause of the tail, and one click shows it in a slow call', async () => {
  const panel = await vscode.summarize('after.json.gz', '[data-block=why]');
  const findings = panel.locator('.findings');
  expect(await findings.textContent()).toContain('store_scan accounts for 21 of its 30 slowest calls');
  expect(await panel.locator('[role=row][aria-selected=true]').getAttribute('data-key')).toBe('handle_request');
  expect(await panel.locator('[data-block=why] li').nth(1).textContent()).toMatch(
    /21 in store_scan.*never in typical calls/,
  );
  await vscode.screenshot('story-summary');

  await findings.getByRole('button', { name: 'Show' }).first().click();
  const calls = panel.locator('[data-block=calls]');
  const frames = (name: string) => calls.locator(`[role=treeitem][data-key=${name}]`);
  await frames('store_scan').waitFor();
  await vscode.screenshot('story-slow-call');
  expect([await frames('store_scan').count(), await frames('load_session').count()]).toEqual([1, 2]);
  const [slow, typical] = await Promise.all((await frames('handle_request').all()).map((frame) => frame.boundingBox()));
  expect(slow!.width / typical!.width).toBeCloseTo(162 / 21.8, 0);

  await panel.locator('[data-block=slowest]').getByRole('button').first().click();
  await expect.poll(() => calls.textContent()).toMatch(/3\.42\sms.*slowed most by parse_headers/);
});

test('the flame graph zooms, searches and selects', async () => {
  await vscode.closeAll();
  const panel = await vscode.summarize('after.json.gz');
  await panel.getByRole('tab', { name: 'Flame graph' }).click();
  const frame = (name: string) => panel.locator(`[data-block=flame] [role=treeitem][data-key=${name}]`);
  await frame('store_scan').click();
  await expect.poll(() => panel.locator('.detail h2').textContent()).toContain('store_scan');
  expect(await panel.locator('[data-block=callers]').textContent()).toContain('load_session');
  await vscode.screenshot('story-flame');

  await frame('authorize').dblclick();
  await frame('render_body').waitFor({ state: 'detached' });
  await panel.getByRole('searchbox').fill('scan');
  await expect.poll(() => panel.locator('[data-block=flame]').textContent()).toContain('matches 11% of the total');
  await vscode.screenshot('story-flame-zoomed');

  await panel.getByLabel('Direction').selectOption('bottomUp');
  await expect.poll(() => frame('handle_request').count()).toBeGreaterThan(5);
  await vscode.screenshot('story-bottom-up');
});

test('a comparison traces the slower tail to its cause', async () => {
  await vscode.closeAll();
  await vscode.rightClick(['before.json.gz', 'after.json.gz'], 'Compare Performance');
  const panel = await vscode.panel('[role=row][data-key=handle_request]');
  expect(await panel.locator('[role=row][data-key]').first().getAttribute('data-key')).toBe('store_scan');
  await panel.locator('[role=row][data-key=handle_request]').click();
  const changes = panel.locator('[data-block=changedInside] li');
  await expect
    .poll(() => changes.allTextContents())
    .toEqual([expect.stringMatching(/\+92\.5\sµs store_scan/), expect.stringMatching(/−1\.8\d\sµs parse_headers/)]);
  await vscode.screenshot('story-comparison');

  await panel.getByRole('tab', { name: 'Flame graph' }).click();
  await panel.locator('[data-block=flame] [role=treeitem][data-key=store_scan]').waitFor();
  await vscode.screenshot('story-differential');
});
