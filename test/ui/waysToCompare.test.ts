import { execFileSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { rampTrace } from '../traces';
import { cellText, sideLabels, useVsCode } from './support';

const vscode = useVsCode({
  'monday.json': rampTrace('parse', 1),
  'tuesday.json': rampTrace('parse', 3),
  'friday.json': rampTrace('parse', 2),
  'uftrace.data': { copy: 'test/fixtures/uftrace/plain-after.data' },
  'uftrace.data.old': { copy: 'test/fixtures/uftrace/plain-before.data' },
  'repository/bench.json': rampTrace('parse', 1),
});
beforeAll(() => {
  ['uftrace.data.old', 'monday.json', 'tuesday.json', 'friday.json'].forEach((name, day) => {
    const time = new Date(2020, 0, 1 + day);
    utimesSync(join(vscode.workspace, name), time, time);
  });
});
afterEach(() => vscode.closeAll());

test('two selected files are compared with the older as the base, and swap with a click that outlasts a reload', async () => {
  await vscode.rightClick(['tuesday.json', 'monday.json'], 'Compare Performance');
  let panel = await vscode.panel();
  expect(await sideLabels(panel)).toEqual(['monday.json', 'tuesday.json']);
  expect(await cellText(panel, 'parse', 'p50 change')).toBe('3.0×');
  await panel.getByRole('button', { name: 'Swap base and new' }).click();
  await expect.poll(() => cellText(panel, 'parse', 'p50 change')).toBe('−67%');

  await vscode.reloadWindow();
  panel = await vscode.panel();
  expect(await sideLabels(panel)).toEqual(['tuesday.json', 'monday.json']);
  expect(await vscode.activeTab.textContent()).toBe('monday.json ↔ tuesday.json');
});

test('three selected files stand against the oldest', async () => {
  await vscode.rightClick(['friday.json', 'tuesday.json', 'monday.json'], 'Compare Performance');
  expect(await sideLabels(await vscode.panel())).toEqual(['monday.json', 'tuesday.json', 'friday.json']);
});

test('“Compare Performance with…” offers uftrace.data.old first', async () => {
  await vscode.rightClick('uftrace.data', 'Compare Performance with…');
  await expect
    .poll(() => vscode.quickInput.locator('.monaco-list-row').first().textContent())
    .toContain('uftrace.data.old');
  await vscode.screenshot('compare-with');
  await vscode.pick('uftrace.data.old');
  const panel = await vscode.panel();
  expect(await sideLabels(panel)).toEqual(['uftrace.data.old', 'uftrace.data']);
  // numpy gives medians of 3,186 and 1,592 ns.
  expect(await cellText(panel, 'render', 'p50 change')).toBe('−50%');
});

test('a summary compares with a neighbour, and “Add runs…” grows a side in place', async () => {
  await (await vscode.summarize('friday.json')).getByRole('button', { name: 'Compare with…' }).click();
  await vscode.pick('monday.json');
  const comparison = await vscode.panel('.side.compared');
  await comparison.getByRole('button', { name: 'Swap base and new' }).click();
  await expect.poll(() => sideLabels(comparison)).toEqual(['friday.json', 'monday.json']);

  await comparison.getByRole('button', { name: 'Add runs…' }).click();
  await vscode.pick('friday.json');
  await vscode.pick('tuesday.json');
  await vscode.quickInput.getByRole('button', { name: 'OK' }).click();
  const grown = await vscode.panel('.side-label:has-text("1 more")');
  expect(await sideLabels(grown)).toEqual(['friday.json and 1 more', 'monday.json']);
  await expect.poll(() => vscode.page.locator('.tabs-container .tab').count()).toBe(2);
});

test('a file is compared with its content in a commit, not with the working copy', async () => {
  const git = (...words: string[]) =>
    execFileSync(
      'git',
      ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...words],
      {
        cwd: join(vscode.workspace, 'repository'),
        encoding: 'utf8',
      },
    );
  git('init', '--quiet', '--initial-branch=main');
  git('add', '.');
  git('commit', '--quiet', '--message=First results');
  git('tag', '--annotate', '--message=Release', 'v1');
  const first = git('rev-parse', 'HEAD').slice(0, 7);
  vscode.write({ 'repository/bench.json': rampTrace('parse', 2) });
  git('commit', '--quiet', '--all', '--message=Second results');
  vscode.write({ 'repository/bench.json': rampTrace('parse', 6) });

  await vscode.rightClick('repository/bench.json', 'Compare Performance with Git Revision…');
  await vscode.pick('Second results');
  expect(await cellText(await vscode.panel(), 'parse', 'p50 change')).toBe('3.0×');
  await vscode.closeAll();

  await vscode.rightClick('repository/bench.json', 'Compare Performance with Git Revision…');
  await vscode.pick('A branch, tag or other revision');
  await vscode.answer('Compare bench.json with', 'v1');
  expect(await sideLabels(await vscode.panel())).toEqual([`bench.json (${first})`, 'bench.json']);
  await vscode.reloadWindow();
  expect(await cellText(await vscode.panel(), 'parse', 'p50 change')).toBe('6.0×');
});
