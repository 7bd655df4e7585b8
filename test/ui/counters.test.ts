import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startCounterServer, steadily } from '../counterServer';
import { cellText, inkOn, rowNamed, useVsCode } from './support';

/** Twenty rounds of two groups on eight CPUs. The IPC is 2, except on CPU5, which is nearly idle at 0.25. */
function runbookFile() {
  const lines: string[] = [];
  for (let round = 0; round < 20; round++) {
    const groups: Record<string, (cpu: number) => number>[] = [
      { cycles: () => 4e9, instructions: (cpu) => (cpu === 5 ? 1e9 : 8e9) },
      { instructions: () => 1e9, l2_refills: (cpu) => 1e6 * (3 + ((round + cpu) % 5)) },
    ];
    groups.forEach((counters, group) => {
      for (const [name, count] of Object.entries(counters)) {
        for (let cpu = 0; cpu < 8; cpu++) {
          lines.push(`     5.00${group}000000|CPU${cpu}|${count(cpu)}||group${group}-${name}|5000000000|100.00||\n`);
        }
      }
    });
  }
  return lines.join('');
}

const vscode = useVsCode({ 'stats.csv': runbookFile() });

async function watch() {
  const server = await startCounterServer();
  onTestFinished(async () => void (await server.close()));
  await vscode.command('Tracestat: Watch Live Counters…');
  await vscode.answer('Watch Live Counters', server.host);
  return { server, panel: await vscode.panel('[data-key=requests]') };
}

/** Whether the count of polls holds still for longer than two intervals. */
async function isQuiet(server: { polls: number }) {
  const before = server.polls;
  await sleep(2500);
  return server.polls === before;
}

test('a runbook file shows its ratios first, and each CPU over time', async () => {
  const panel = await vscode.summarize('stats.csv');
  expect(await panel.locator('[data-column=name][role=gridcell]').first().textContent()).toBe('ipc');
  expect([await cellText(panel, 'ipc', 'p50'), await cellText(panel, 'ipc', 'p10')]).toEqual(['2', '0.250']);
  await rowNamed(panel, 'ipc').click();
  await expect.poll(() => panel.locator('.detail').textContent()).toContain('0.250 on CPU5');
  await expect.poll(() => inkOn(panel.locator('[data-block=lanes] canvas'))).toBeGreaterThanOrEqual(8 * 20);
  await vscode.screenshot('counters-runbook');

  await panel.getByLabel('How CPUs combine').selectOption('sum');
  // (7 × 8 + 1) / (8 × 4)
  await expect.poll(() => cellText(panel, 'ipc', 'p10')).toBe('1.78');
  await vscode.closeAll();
});

test('a live counter changes on screen, and can be paused, reset and saved', async () => {
  const { server, panel } = await watch();
  const value = async () => Number((await cellText(panel, 'requests', 'Value'))?.replaceAll(',', ''));
  const first = await value();
  await expect.poll(value).toBeGreaterThan(first + 200);
  expect([await cellText(panel, 'requests', 'Delta'), await cellText(panel, 'requests', 'Rate')]).toEqual([
    '+100',
    '50/s',
  ]);

  server.answer = (response) => response.writeHead(500).end();
  await expect.poll(() => panel.locator('.notes').textContent()).toContain('status 500');
  const beforeGap = await value();
  server.answer = steadily;
  await expect.poll(value).toBeGreaterThan(beforeGap + 400);
  await expect.poll(() => inkOn(panel.locator('[data-block=rate] canvas'))).toBeGreaterThan(500);
  await vscode.screenshot('counters-live');

  await panel.getByRole('button', { name: 'Pause' }).click();
  await panel.getByRole('button', { name: 'Resume' }).waitFor();
  await expect.poll(() => isQuiet(server)).toBe(true);
  await panel.getByRole('button', { name: 'Reset baseline' }).click();
  await expect.poll(() => cellText(panel, 'requests', 'Since baseline')).toBe('0');
  await panel.getByRole('button', { name: 'Resume' }).click();
  await expect.poll(() => cellText(panel, 'requests', 'Since baseline')).toMatch(/^\+\d00$/);

  const saved = join(vscode.workspace, 'saved.jsonl');
  await panel.getByRole('button', { name: 'Save recording…' }).click();
  // The dialog fills in its suggestion late, over whatever has been typed.
  await expect.poll(() => vscode.quickInput.locator('.quick-input-box input').inputValue()).toMatch(/\.jsonl$/);
  await vscode.answer('Save Recording', saved);
  await expect.poll(() => existsSync(saved)).toBe(true);
  await vscode.closeAll();
  await expect.poll(() => isQuiet(server)).toBe(true);
  expect(await cellText(await vscode.summarize('saved.jsonl'), 'requests', 'p50')).toBe('50/s');
  await vscode.screenshot('counters-recording');
  await vscode.closeAll();
});

test('a reloaded window does not poll again', async () => {
  const { server } = await watch();
  await vscode.reloadWindow();
  await expect.poll(() => isQuiet(server)).toBe(true);
  expect(await vscode.page.locator('.tab', { hasText: 'Live:' }).count()).toBe(0);
});
