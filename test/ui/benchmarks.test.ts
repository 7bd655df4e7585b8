import { expect, test } from 'vitest';
import { inkOn, useVsCode } from './support';

const vscode = useVsCode({
  'kernels.txt': { copy: 'test/fixtures/gbench-console/kernels.txt' },
  'src/configs/unary-config.c': 'config.ukernel = xnn_f32_vsqrt_ukernel__sse_u16;\n',
  'bandwidth.log': { copy: 'test/fixtures/resultdb/hip-summary-and-detailed.log' },
  'bcast.csv': { copy: 'test/fixtures/mpi-raw/bcast.csv' },
});

test('the ranking orders kernels, bands their ratios and marks those in production', async () => {
  const panel = await vscode.summarize('kernels.txt');
  await panel.getByRole('tab', { name: 'Ranking' }).click();
  const names = panel.locator('[data-block=ranking0] [role=gridcell][data-column=name]');
  await expect
    .poll(async () => (await names.allTextContents()).map((name) => name.replace(/.*__/, '').trim()))
    .toEqual(['sse_u4', 'sse_u16*', 'scalar_u4', 'scalar_u1', expect.stringMatching(/^sse_u8/)]);

  // At N:64 the five take 65.0, 85.3, 305, 366 and 90.1 ns.
  const cells = panel.locator('[data-block=ranking0] [role=gridcell][data-column="case:N:64/real_time"]');
  expect(await cells.allTextContents()).toEqual(['65 ns', '1.31×', '4.69×', '5.63×', '1.39×']);
  expect(await cells.evaluateAll((all) => all.map((cell) => cell.getAttribute('data-band')))).toEqual([
    '0',
    '3',
    '4',
    '4',
    '3',
  ]);

  await names.nth(1).click();
  await expect.poll(() => panel.locator('.detail').textContent()).toContain('used in production');
  await vscode.screenshot('ranking');
});

test('the sweep draws bandwidth and time against size', async () => {
  await vscode.closeAll();
  const panel = await vscode.summarize('bandwidth.log');
  await panel.getByRole('tab', { name: 'Sweep' }).click();
  const chart = panel.locator('[data-block=sweep0]');
  await expect.poll(() => chart.textContent()).toContain('GB/sec by size, higher is better');
  await expect.poll(() => inkOn(chart.locator('canvas'))).toBeGreaterThan(1000);
  expect(await panel.locator('[data-block=sweep1]').textContent()).toContain('Time by size, lower is better');
  await vscode.screenshot('sweep');

  await panel.getByLabel('Metric').selectOption('time');
  await expect.poll(() => chart.textContent()).toContain('Time by size');
});

test('trimming gives mpiperf’s interval, at the chosen confidence', async () => {
  await vscode.closeAll();
  const panel = await vscode.summarize('bcast.csv');
  await panel.getByLabel('Trimming', { exact: true }).selectOption('25');
  const first = (column: string) =>
    panel.locator(`[data-block=results] [role=gridcell][data-column="trimmed.${column}"]`).first().textContent();
  // From scipy: 1438.19 ± 31.58 ns at 95%, and ± 43.66 ns at 99%.
  await expect
    .poll(() => Promise.all(['kept', 'mean', 'ciLow', 'ciHigh'].map(first)))
    .toEqual(['16', '1.44 µs', '1.41 µs', '1.47 µs']);
  await panel.getByLabel('Confidence', { exact: true }).first().selectOption('99');
  await expect.poll(() => Promise.all(['ciLow', 'ciHigh'].map(first))).toEqual(['1.39 µs', '1.48 µs']);
  await vscode.screenshot('trimmed');
});
