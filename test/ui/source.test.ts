import type { Frame } from 'playwright-core';
import { afterEach, expect, test } from 'vitest';
import { rampTrace } from '../traces';
import { rowNamed, useVsCode } from './support';

const PARSER = '// A parser.\n\nvoid parse(void)\n{\n}\n';

const vscode = useVsCode({
  'plain-before.data': { copy: 'test/fixtures/uftrace/plain-before.data' },
  'plain-after.data': { copy: 'test/fixtures/uftrace/plain-after.data' },
  'code/plain.c': { copy: 'test/ui/files/plain.c' },
  'code/json/parser.c': PARSER,
  'code/xml/parser.c': PARSER,
  'code/shop.rb': '# A shop.\n\ndef checkout\nend\n',
  'elsewhere.json': rampTrace('parse', 1, 'C:\\build\\agent\\xml\\parser.c:3'),
  'ambiguous.json': rampTrace('parse', 1, '/build/yaml/parser.c:3'),
  'unplaced.json': rampTrace('checkout'),
  'lost.json': rampTrace(
    '[run](command:workbench.action.closeAllEditors)',
    1,
    'command:workbench.action.closeAllEditors:1',
  ),
});
afterEach(() => vscode.closeAll());

/** Each hint on screen, by the code on its line. */
function hintsIn(path: string) {
  return vscode
    .editorOf(path)
    .locator('.view-line')
    .evaluateAll((lines) =>
      Object.fromEntries(
        lines.flatMap((line) => {
          const texts = [...line.querySelectorAll('span')].map((span) => getComputedStyle(span, '::after').content);
          const hint = texts.find((text) => text.includes('—'));
          return hint
            ? [[line.textContent!.replace(/\s/g, ' ').split(')')[0], hint.slice(1, -1).replace(/\s/g, ' ')]]
            : [];
        }),
      ),
    );
}

const cursor = () => vscode.page.locator('[id="status.editor.selection"]').textContent();

async function goToSource(panel: Frame, name: string) {
  await rowNamed(panel, name).click({ button: 'right' });
  await panel.getByRole('menuitem', { name: 'Go to Source' }).click();
}

// From numpy over `uftrace dump`: 1,643 and 61,745.4 ns.
const LOOKUP = '400 calls · p50 1.64 µs · p99 61.7 µs — plain-before.data';

test('a recording’s timings stand in its source, follow edits, switch off, and go with the tab', async () => {
  const panel = await vscode.summarize('plain-before.data');
  await goToSource(panel, 'lookup');
  await expect.poll(cursor).toContain('Ln 8,');
  await expect.poll(() => hintsIn('code/plain.c')).toMatchObject({ 'void lookup(int i': LOOKUP });
  // audit() is never called in this run.
  expect(Object.keys(await hintsIn('code/plain.c'))).toHaveLength(6);
  await vscode.screenshot('hints');

  await vscode.page.keyboard.press('ControlOrMeta+Home');
  await vscode.page.keyboard.insertText('// One\n// Two\n// Three\n');
  await goToSource(panel, 'render');
  await expect.poll(cursor).toContain('Ln 12,');
  await vscode.command('Tracestat: Toggle Timings in Source');
  await expect.poll(() => hintsIn('code/plain.c')).toEqual({});
  await panel.getByRole('button', { name: 'Show source timings' }).click();
  await expect.poll(() => hintsIn('code/plain.c')).toMatchObject({ 'void lookup(int i': LOOKUP });

  await vscode.page.getByRole('tab', { name: 'plain-before.data' }).click({ button: 'middle' });
  await expect.poll(() => hintsIn('code/plain.c')).toEqual({});
});

test('a hint’s hover has the full figures, and leads back to its row in a hidden panel', async () => {
  await vscode.summarize('plain-before.data');
  const editor = await vscode.openText('code/plain.c');
  await expect.poll(() => hintsIn('code/plain.c')).toHaveProperty(['void render(int i']);
  await editor
    .locator('.view-line', { hasText: /void.render/ })
    .locator('span span')
    .last()
    .hover();
  const hover = editor.locator('.monaco-hover:visible');
  // The slowest call of render took 7,324 ns.
  await expect.poll(() => hover.textContent()).toMatch(/render in plain-before\.data.*max\s*7\.32.µs/s);
  await vscode.screenshot('hover');
  await hover.getByText('Show in Tracestat').click();
  expect(await (await vscode.panel('.detail h2')).locator('.detail h2').textContent()).toBe('render');
});

test('in a comparison, a hint gives the change and the verdict', async () => {
  await vscode.rightClick(['plain-before.data', 'plain-after.data'], 'Compare Performance');
  await vscode.panel();
  await vscode.openText('code/plain.c');
  await expect
    .poll(async () => (await hintsIn('code/plain.c'))['void render(int i'])
    .toMatch(/−50%.*faster.* — plain-before\.data → plain-after\.data$/);
  await vscode.screenshot('hints-compared');
});

test('a path from another machine resolves by its longest suffix', async () => {
  await goToSource(await vscode.summarize('elsewhere.json'), 'parse');
  await expect.poll(() => hintsIn('code/xml/parser.c')).toHaveProperty(['void parse(void']);
  expect(await cursor()).toContain('Ln 3,');
});

test('an ambiguous path asks, and the chosen file gets the hints', async () => {
  await goToSource(await vscode.summarize('ambiguous.json'), 'parse');
  await expect.poll(() => vscode.quickInput.locator('.monaco-list-row').count()).toBe(2);
  await vscode.pick('code/json/parser.c');
  await expect.poll(() => hintsIn('code/json/parser.c')).toHaveProperty(['void parse(void']);
});

test('with no recorded place, a language extension’s symbols find the function', async () => {
  await goToSource(await vscode.summarize('unplaced.json'), 'checkout');
  await expect.poll(async () => (await hintsIn('code/shop.rb'))['def checkout']).toMatch(/^101 calls · p50 51\.0 µs/);
  expect(await cursor()).toContain('Ln 3,');
});

test('a name or a place that looks like a command stays text', async () => {
  const name = '[run](command:workbench.action.closeAllEditors)';
  await goToSource(await vscode.summarize('lost.json'), name);
  const message = vscode.notifications.filter({ hasText: 'Cannot find [run]' });
  await message.waitFor();
  expect(await message.locator('a').count()).toBe(0);
  expect(await vscode.activeTab.textContent()).toBe('lost.json');
});
