import type { Frame } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { cellText, inkOn, useVsCode } from './support';

const MARKUP = '<img src=x onerror=alert(1)>';
const call = (name: string, ts: number, dur: number, tid = 1) => ({ name, ph: 'X', pid: 1, tid, ts, dur });

/** A request starts every ms for 100 ms. It takes 500 µs, and parses for 10 µs in the first half and 30 in the second. */
const requests = Array.from({ length: 100 }, (_, i) => [
  call('request', i * 1000, 500),
  call('parse', i * 1000 + 1, i < 50 ? 10 : 30),
  call(MARKUP, i * 1000, 2, 2),
]).flat();

/** Function `f<i>` runs once, for i + 1 µs. */
const MANY = 100_000;
const many = Array.from({ length: MANY }, (_, i) => call(`f${i}`, i * 200_000, i + 1));

const vscode = useVsCode({
  'requests.json': JSON.stringify({ traceEvents: requests }),
  'many.json': JSON.stringify({ traceEvents: many }),
});

let panel: Frame;
const names = () => panel.locator('main [role=gridcell][data-column=name]').allTextContents();
const selected = () => panel.locator('main [role=row][aria-selected=true] [data-column=name]').allTextContents();
const detailTitle = () => panel.locator('.detail h2').allTextContents();
const button = (name: string | RegExp) => panel.getByRole('button', { name });
const clipboard = () => vscode.page.evaluate(() => navigator.clipboard.readText());
const press = async (...keys: string[]) => {
  for (const key of keys) await vscode.page.keyboard.press(key);
};

describe('a small trace', () => {
  beforeAll(async () => {
    panel = await vscode.summarize('requests.json');
  });

  test('sorts by a click on a title, and filters', async () => {
    expect(await names()).toEqual(['request', 'parse', MARKUP]);
    const title = panel.locator('main [role=columnheader][data-column=total]');
    await title.click();
    await expect.poll(names).toEqual([MARKUP, 'parse', 'request']);
    expect(await title.getAttribute('aria-sort')).toBe('ascending');
    await title.click();

    await press('ControlOrMeta+f');
    await vscode.page.keyboard.type('^par');
    await expect.poll(names).toEqual(['parse']);
    await vscode.page.keyboard.type('x');
    await panel.getByText('No function matches the filter.').waitFor();
    await press('Escape');
    await expect.poll(names).toEqual(['request', 'parse', MARKUP]);
    expect(await panel.locator('img').count()).toBe(0);
  });

  test('is worked by keyboard alone', async () => {
    await press('ArrowDown', 'Home', 'ArrowDown');
    await expect.poll(detailTitle).toEqual(['parse']);
    await press('ArrowUp', 'ArrowUp', 'Enter');
    await expect.poll(names).toEqual([MARKUP, 'parse', 'request']);

    await press('End', 'ArrowUp');
    await expect.poll(selected).toEqual(['parse']);
    await press('ControlOrMeta+c');
    await expect.poll(clipboard).toMatch(/^parse\t100\t2.00 ms\t/);
    await press('Shift+F10', 'ArrowDown', 'Enter');
    await expect.poll(names).toEqual(['parse']);
    await button('Remove: Only under parse').press('Enter');
    await expect.poll(names).toHaveLength(3);
  });

  test('lets the names and the detail be resized', async () => {
    const box = async (selector: string) => (await panel.locator(selector).first().boundingBox())!;
    const [names, detail] = [await box('main [data-column=name]'), await box('.detail')];
    await panel.locator('main [role=grid]').press('Shift+ArrowRight');
    await expect.poll(async () => (await box('main [data-column=name]')).width).toBeCloseTo(names.width + 60, 0);
    await panel.locator('.grip').dblclick();
    await expect.poll(async () => (await box('main [data-column=name]')).width).toBe(names.width);

    await panel.getByRole('separator').press('Enter');
    await expect.poll(async () => (await box('.detail')).height).toBeLessThan(60);
    await press('Enter');
    await expect.poll(async () => (await box('.detail')).height).toBe(detail.height);
  });

  test('narrows to a dragged or typed time range, and to a thread', async () => {
    const strip = (await panel.locator('.strip').boundingBox())!;
    const { mouse } = vscode.page;
    await mouse.move(strip.x + strip.width * 0.6, strip.y + 10);
    await mouse.down();
    await mouse.move(strip.x + strip.width * 0.9, strip.y + 10, { steps: 3 });
    await mouse.up();
    await expect.poll(() => cellText(panel, 'parse', 'p50')).toBe('30.0µs');

    await button('Time range').click();
    await panel.getByLabel('From', { exact: true }).fill('10');
    await press('Enter');
    await panel.getByText('Give a time with its unit').waitFor();
    await panel.getByLabel('From', { exact: true }).fill('10ms');
    await panel.getByLabel('To', { exact: true }).fill('35 ms');
    await press('Enter');
    await expect.poll(() => cellText(panel, 'parse', 'Total')).toBe('250µs');
    await button('Remove: From 10.0 ms to 35.0 ms').click();
    await expect.poll(() => cellText(panel, 'parse', 'Calls')).toBe('100');

    await button('All threads').click();
    await press('ArrowDown', 'End', 'Space', 'Escape');
    await expect.poll(names).toEqual([MARKUP]);
    await button(/^Remove: Only thread/).click();
    await expect.poll(names).toHaveLength(3);
  });

  test('adds any percentile, in a chosen unit, and copies what it shows', async () => {
    await button('Columns').click();
    await panel.getByLabel('Add a percentile').fill('37,5');
    await press('Enter', 'Escape');
    await panel.getByLabel('Time unit').selectOption('ns');
    await expect.poll(() => cellText(panel, 'parse', 'p37.5')).toBe('10,000ns');
    await button('Export').click();
    await panel.getByRole('menuitem', { name: 'Copy as CSV' }).click();
    await expect.poll(clipboard).toContain('p37.5 (ns)');
  });

  test('selects and zooms in the flame graph', async () => {
    await panel.getByRole('tab', { name: 'Flame graph' }).click();
    const frame = panel.locator('main [role=treeitem][data-key=parse]');
    const width = async () => (await frame.boundingBox())!.width;
    await panel.locator('main [role=treeitem][data-key=request]').click();
    await expect.poll(detailTitle).toEqual(['request']);
    const before = await width();
    await press('ArrowDown', 'Enter');
    await expect.poll(width).toBeGreaterThan(before * 20);
    await press('Escape');
    await expect.poll(width).toBe(before);
    await panel.getByRole('tab', { name: 'Functions' }).click();
  });

  test('draws its charts again in each theme', async () => {
    const canvas = panel.locator('[data-block=percentiles] canvas');
    const picture = () => canvas.evaluate((element: HTMLCanvasElement) => element.toDataURL());
    await expect.poll(() => inkOn(canvas)).toBeGreaterThan(500);
    const themes = [
      ['Light Modern', 'vscode-light'],
      ['Dark High Contrast', 'vscode-high-contrast'],
      ['Light High Contrast', 'vscode-high-contrast-light'],
      ['Dark Modern', 'vscode-dark'],
    ] as const;
    for (const [theme, kind] of themes) {
      const before = await picture();
      await vscode.command('Preferences: Color Theme');
      await vscode.quickInput.getByText('Dark Modern').first().waitFor();
      await vscode.page.keyboard.type(theme);
      await vscode.pick(theme);
      await panel.locator(`body.${kind}`).waitFor();
      await expect.poll(async () => (await picture()) === before).toBe(false);
      await vscode.screenshot(`panel-${kind}`);
    }
  });

  test('broke no rule of its content security policy', async () => {
    const violations = await panel.evaluate(() => {
      const observer = new ReportingObserver(() => undefined, { types: ['csp-violation'], buffered: true });
      observer.observe();
      // One violation on purpose shows that they are seen.
      document.createElement('div').setAttribute('style', 'color: red');
      return observer.takeRecords().map(({ body }) => (body as { effectiveDirective?: string }).effectiveDirective);
    });
    expect(violations).toEqual(['style-src-attr']);
  });
});

describe('100,000 functions', () => {
  test('are reached by scrolling and by keys, with few rows in the page', async () => {
    panel = await vscode.summarize('many.json', '[data-key=f99999]');
    const grid = panel.locator('main [role=grid]');
    expect(await grid.getAttribute('aria-rowcount')).toBe(String(MANY + 1));
    await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
    await expect.poll(() => cellText(panel, 'f49990', 'Max')).toBe('50.0ms');
    expect((await names()).length).toBeLessThan(100);

    await grid.press('End');
    await expect.poll(detailTitle).toEqual(['f0']);
    await press('ArrowUp', 'ArrowUp');
    await expect.poll(detailTitle).toEqual(['f2']);
  });

  test('keep their selection and place while the tab is hidden, and through a reload', async () => {
    await vscode.page.locator('.tab', { hasText: 'requests.json' }).click();
    await vscode.panel('[data-column="p37.5"]');
    await vscode.page.locator('.tab', { hasText: 'many.json' }).click();
    await vscode.panel('[data-key=f2][aria-selected=true]');
    await vscode.reloadWindow();
    panel = await vscode.panel('[data-key=f2][aria-selected=true]');
    await expect.poll(detailTitle).toEqual(['f2']);
  });
});
