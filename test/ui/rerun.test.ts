import { appendFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test } from 'vitest';
import { rampTrace } from '../traces';
import { cellText, rowNamed, sideLabels, useVsCode } from './support';

const recording = (name: string) => ({ copy: `test/fixtures/uftrace/plain-${name}.data` });
const goBenchmark = (ns: number) => `BenchmarkParse-2 \t 1000\t ${ns} ns/op\n`;

const vscode = useVsCode({
  'uftrace.data': recording('before'),
  'trace.json': rampTrace('parse'),
  'runs/1.data': recording('before'),
  'bench.txt': goBenchmark(100).repeat(3),
});
afterEach(() => vscode.closeAll());
const pathOf = (name: string) => join(vscode.workspace, name);

test('a new uftrace recording replaces the figures, keeps the view, and compares with the one before', async () => {
  const panel = await vscode.summarize('uftrace.data');
  await panel.getByRole('searchbox').fill('r');
  await panel.getByRole('columnheader', { name: 'p50' }).first().click();
  await rowNamed(panel, 'render').click();
  expect(await cellText(panel, 'render', 'p50')).toBe('3.19µs');

  // As `uftrace record` does it.
  renameSync(pathOf('uftrace.data'), pathOf('uftrace.data.old'));
  vscode.write({ 'uftrace.data': recording('after') });
  await expect.poll(() => cellText(panel, 'render', 'p50')).toBe('1.59µs');
  expect(await rowNamed(panel, 'render').getAttribute('aria-selected')).toBe('true');
  expect(await panel.getByRole('columnheader', { name: 'p50' }).first().getAttribute('aria-sort')).toBe('descending');
  expect(await rowNamed(panel, 'lookup').count()).toBe(0);

  // The folder that is there now is watched as the first one was.
  vscode.write({ 'uftrace.data': recording('before') });
  await expect.poll(() => cellText(panel, 'render', 'p50')).toBe('3.19µs');

  await panel.getByRole('button', { name: 'Compare with previous' }).click();
  const comparison = await vscode.panel('.side.compared');
  expect(await sideLabels(comparison)).toEqual(['uftrace.data (previous)', 'uftrace.data']);
  expect(await cellText(comparison, 'render', 'p50 change')).toBe('2.0×');
});

test('a half-written file shows neither an error nor half its figures; one that stays unreadable says so', async () => {
  const panel = await vscode.summarize('trace.json');
  const next = rampTrace('parse', 2);
  for (const length of [0, next.length / 2]) {
    vscode.write({ 'trace.json': next.slice(0, length) });
    await sleep(1500);
    expect(await panel.locator('.failure, .problems').count()).toBe(0);
    expect(await cellText(panel, 'parse', 'Calls')).toBe('101');
  }
  vscode.write({ 'trace.json': next });
  await expect.poll(() => cellText(panel, 'parse', 'p50')).toBe('102µs');

  rmSync(pathOf('trace.json'));
  await panel.getByText(/figures are of an earlier version/).waitFor();
  expect(await cellText(panel, 'parse', 'p50')).toBe('102µs');
  vscode.write({ 'trace.json': rampTrace('parse', 3) });
  await expect.poll(() => cellText(panel, 'parse', 'p50')).toBe('153µs');
  expect(await panel.locator('.problems').count()).toBe(0);
});

test('while a log grows line by line, the previous version stays the run before it', async () => {
  const panel = await vscode.summarize('bench.txt');
  vscode.write({ 'bench.txt': goBenchmark(200) });
  await panel.getByRole('gridcell', { name: '200 ns' }).first().waitFor();
  appendFileSync(pathOf('bench.txt'), goBenchmark(400).repeat(2));
  await panel.getByRole('gridcell', { name: '400 ns' }).first().waitFor();
  await panel.getByRole('button', { name: 'Compare with previous' }).click();
  const comparison = await vscode.panel('.side.compared');
  expect(await comparison.getByRole('gridcell').allTextContents()).toContain('4.0×');
});

test('a folder of runs follows the recordings inside it', async () => {
  const panel = await vscode.summarize('runs');
  vscode.write({ 'runs/2.data': recording('before') });
  await expect.poll(() => cellText(panel, 'render', 'Calls')).toBe('800');
  for (const name of readdirSync(pathOf('runs/2.data'))) rmSync(pathOf(`runs/2.data/${name}`));
  vscode.write({ 'runs/2.data': recording('after') });
  await expect.poll(() => cellText(panel, 'audit', 'Calls')).toBe('400');
});
