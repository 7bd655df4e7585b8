import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test } from 'vitest';
import { rampTrace } from '../traces';
import { cellText, inkOn, rowNamed, useVsCode } from './support';

const vscode = useVsCode({
  'ramp.json': rampTrace('parse'),
  'uftrace.data': { copy: 'test/fixtures/uftrace/plain-before.data' },
  'notes.txt': 'Nothing here was measured.\n',
});
afterEach(() => vscode.closeAll());

const P99_OF_RAMP = /^100µs/;

test('a right-click on a trace shows its percentiles and a chart', async () => {
  const panel = await vscode.summarize('ramp.json');
  expect(await cellText(panel, 'parse', 'p99')).toMatch(P99_OF_RAMP);
  await expect.poll(() => inkOn(panel.locator('.detail canvas').first())).toBeGreaterThan(1000);
});

test('a right-click on a uftrace.data folder does too, and the tab outlasts hiding and a window reload', async () => {
  let panel = await vscode.summarize('uftrace.data');
  // numpy over `uftrace dump` gives 61,745.4 ns.
  expect(await cellText(panel, 'lookup', 'p99')).toMatch(/^61\.7µs/);
  await rowNamed(panel, 'lookup').click();
  await expect.poll(() => panel.locator('.detail h2').textContent()).toBe('lookup');
  await expect.poll(() => inkOn(panel.locator('.detail canvas').first())).toBeGreaterThan(1000);
  await vscode.screenshot('uftrace');

  await vscode.openText('notes.txt');
  await vscode.page.getByRole('tab', { name: 'uftrace.data' }).click();
  panel = await vscode.panel('.detail h2');
  expect(await panel.locator('.detail h2').textContent()).toBe('lookup');

  await vscode.reloadWindow();
  panel = await vscode.panel('.detail h2');
  expect(await panel.locator('.detail h2').textContent()).toBe('lookup');
  expect(await cellText(panel, 'lookup', 'p99')).toMatch(/^61\.7µs/);
});

test('an export goes to a file or the clipboard, and never over the input', async () => {
  const panel = await vscode.summarize('ramp.json');
  const choose = async (name: string) => {
    await panel.getByRole('button', { name: 'Export' }).click();
    await panel.getByRole('menuitem', { name }).click();
  };
  await choose('Copy as Markdown');
  await expect.poll(() => vscode.page.evaluate(() => navigator.clipboard.readText())).toMatch(/\| parse +\| +101 \|/);

  await choose('Save as JSON…');
  const suggested = join(vscode.workspace, 'ramp-summary.json');
  await expect.poll(() => vscode.quickInput.locator('.quick-input-box input').inputValue()).toBe(suggested);
  await vscode.quickInput.getByRole('button', { name: 'OK' }).click();
  await vscode.notifications.filter({ hasText: 'Saved ramp-summary.json' }).waitFor();
  expect(JSON.parse(readFileSync(suggested, 'utf8')).series[0]).toMatchObject({ name: 'parse', p99: 100_000 });

  await choose('Save as JSON…');
  await expect.poll(() => vscode.quickInput.locator('.quick-input-box input').inputValue()).toBe(suggested);
  // The dialog puts its suggestion back once it has listed the folder, which may be after the typing.
  const box = vscode.quickInput.locator('.quick-input-box input');
  const input = join(vscode.workspace, 'ramp.json');
  await vscode.quickInput.locator('.monaco-list-row').filter({ hasText: 'ramp.json' }).waitFor();
  const typeAndLook = () =>
    box
      .fill(input)
      .then(() => vscode.page.waitForTimeout(1000))
      .then(() => box.inputValue());
  await expect.poll(typeAndLook).toBe(input);
  await box.press('Enter');
  await vscode.quickInput.getByText(/ramp\.json already exists/).waitFor();
  await vscode.quickInput.getByRole('button', { name: 'OK' }).click();
  await vscode.notifications.filter({ hasText: 'never changes an input' }).waitFor();
  expect(readFileSync(join(vscode.workspace, 'ramp.json'), 'utf8')).toBe(rampTrace('parse'));
});

test('settings reach a tab that is already open', async () => {
  const panel = await vscode.summarize('ramp.json');
  vscode.configure({ 'tracestat.unit': 'ns', 'tracestat.percentileMethod': 'weibull' });
  // The (n + 1) method puts p99 at rank 102 × 0.99 = 100.98.
  await expect.poll(() => cellText(panel, 'parse', 'p99')).toMatch(/^100,980ns/);
  vscode.configure({});
  await expect.poll(() => cellText(panel, 'parse', 'p99')).toMatch(P99_OF_RAMP);
});

test('a file that is not recognised offers the list of formats', async () => {
  const panel = await vscode.summarize('notes.txt', '.failure');
  expect(await panel.locator('.failure').textContent()).toContain('notes.txt');
  await panel.getByRole('button', { name: 'Choose the format…' }).click();
  await vscode.answer('Read As', 'chrome-trace');
  await expect.poll(() => panel.locator('.failure').textContent()).toContain('trace events');
  await panel.getByRole('button', { name: 'Choose the format…' }).click();
  await vscode.pick('Detect from the content');
});

test('a trace past the memory budget offers to load a part', async () => {
  const calls = Array.from(
    { length: 200_000 },
    (_, i) => `{"name":"tick","ph":"X","pid":1,"tid":1,"ts":${i * 10},"dur":5}`,
  );
  vscode.write({ 'long.json': `[${calls.join(',\n')}]` });
  const open = await vscode.summarize('ramp.json');
  vscode.configure({ 'tracestat.memoryBudget': 4, 'tracestat.unit': 'ns' });
  await expect.poll(() => cellText(open, 'parse', 'p99')).toMatch(/ns/);

  const panel = await vscode.summarize('long.json', '.failure');
  await panel.getByRole('button', { name: 'Load part of it…' }).click();
  await vscode.answer('Load Part of the Trace', '10ms to 20ms');
  await expect.poll(() => cellText(panel, 'tick', 'Calls')).toBe('1,000');
  vscode.configure({});
  await expect.poll(() => cellText(panel, 'tick', 'p50')).toBe('5.00µs');
});

test('after the engine’s thread has crashed, the next question starts another', async () => {
  const panel = await vscode.summarize('ramp.json', '.detail canvas');
  const { threads } = await vscode.probe();
  await vscode.command('Probe: End the Newest Thread');
  await expect.poll(async () => (await vscode.probe()).threads).toBe(threads - 1);
  await panel.getByRole('searchbox').fill('nothing');
  await panel.getByText('No function matches the filter.').waitFor();
  await panel.getByRole('searchbox').fill('pars');
  await expect.poll(() => cellText(panel, 'parse', 'p99')).toMatch(P99_OF_RAMP);
});

/** Several gigabytes of events, in a few megabytes of gzip. */
function endlessTrace() {
  const events = Array.from(
    { length: 50_000 },
    (_, i) => `{"name":"mark","ph":"i","pid":1,"tid":1,"ts":${i}},${' '.repeat(100)}`,
  );
  const member = gzipSync(events.join('\n'));
  return Buffer.concat([gzipSync('['), ...Array.from({ length: 500 }, () => member)]);
}

test('a load can be cancelled, and a crash during one is reported; both leave other tabs working', async () => {
  vscode.write({ 'endless.json.gz': endlessTrace() });
  const panel = await vscode.summarize('endless.json.gz', '.waiting [aria-valuenow]');
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await panel.getByText('Cancelled.').waitFor();

  await panel.getByRole('button', { name: 'Try again' }).click();
  await panel.locator('.waiting [aria-valuenow]').waitFor({ state: 'attached' });
  await vscode.command('Probe: End the Newest Thread');
  await panel.getByText(/stopped unexpectedly/).waitFor();

  expect(await cellText(await vscode.summarize('ramp.json'), 'parse', 'p99')).toMatch(P99_OF_RAMP);
});

test('closing the last tab ends the engine’s thread, and with it all that was loaded', async () => {
  const before = (await vscode.probe()).threads;
  await vscode.summarize('ramp.json');
  expect((await vscode.probe()).threads).toBe(before + 1);
  await vscode.closeAll();
  await expect.poll(async () => (await vscode.probe()).threads).toBe(before);
});
