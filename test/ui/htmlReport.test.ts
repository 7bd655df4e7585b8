// The offline report, opened from a file in a plain browser.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { getChromium, IS_ROOT } from '../../scripts/programs.mjs';
import type { Block, Document } from '../../src/protocol';
import { renderHtml } from '../../src/report/html';
import { rampTrace } from '../traces';
import {
  documentOf,
  HOSTILE_DOCUMENT,
  HOSTILE_NAMES,
  MIXED_TABLE,
  MIXED_TEXTS,
  ns,
  tableOf,
} from '../unit/report/documents';
import { inkOn } from './support';

const folder = mkdtempSync(join(tmpdir(), 'tracestat-report-'));
let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: await getChromium(), chromiumSandbox: !IS_ROOT });
});
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** The test fails if the page asks for anything but itself, or raises an error. */
async function open(content: string | Document) {
  const path = join(folder, 'report.html');
  const address = pathToFileURL(path).href;
  writeFileSync(
    path,
    typeof content === 'string' ? content : renderHtml(content, 'auto', (asset) => readFileSync(asset, 'utf8')),
  );
  const page = await browser.newPage({ offline: true });
  const faults: string[] = [];
  page.on('request', (request) => request.url() === address || faults.push(request.url()));
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => faults.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  return page;
}

test('the command line writes a report with its table, its charts and its scope', async () => {
  const flags = ['summary', '-', '--format', 'html', '--to', '1s'];
  const page = await open(
    execFileSync(process.execPath, ['dist/cli.js', ...flags], { input: rampTrace('parse') }).toString(),
  );
  expect(await page.locator('main [data-key=parse] [data-column=p99]').textContent()).toBe('100 µs');
  expect(await page.locator('.chips').textContent()).toBe('From the start to 1.00 s');
  for (const chart of ['histogram', 'percentiles', 'overTime'])
    await expect.poll(() => inkOn(page.locator(`[data-block=${chart}] canvas`))).toBeGreaterThan(500);
});

test('a chart is read by keyboard, past its gaps and across its plots', async () => {
  const axis = { unit: 'count', scale: 'linear' } as const;
  const line = (label: string, ys: (number | null)[]) => ({
    label,
    style: 'line' as const,
    points: ys.map((y, x) => ({ x, y })),
  });
  const plots = [line('a', [10, null, 12, 13]), line('empty', [null]), line('b', [20, 21, 22])];
  const page = await open(documentOf([{ kind: 'chart', id: 'chart', title: 'Sizes', x: axis, y: axis, plots }]));
  const readings = [];
  for (const key of [
    'ArrowRight',
    'ArrowRight',
    'ArrowDown',
    'ArrowLeft',
    'ArrowDown',
    'End',
    'ArrowRight',
    'Escape',
  ]) {
    await page.locator('canvas').press(key);
    readings.push(await page.getByRole('status').textContent());
  }
  expect(readings).toEqual(['0: a: 10', '2: a: 12', '2: b: 22', '1: b: 21', '0: a: 10', '3: a: 13', '3: a: 13', '']);
});

test('it shows the cells that the other renderers show', async () => {
  const page = await open(documentOf([MIXED_TABLE]));
  await page.getByText('parse').waitFor();
  expect(await page.locator('[role=row] > *').allTextContents()).toEqual(MIXED_TEXTS.flat());
});

test('sides stand beside each other only where there is room for their figures', async () => {
  const sides = ['base', 'new'].map((id) => ({ ...tableOf(['Name', 'Time'], [['parse', ns(5)]]), id }));
  const page = await open(documentOf(sides, { sideBySide: true }));
  const areLevel = async () => {
    const [base, other] = await Promise.all(sides.map(({ id }) => page.locator(`[data-block=${id}]`).boundingBox()));
    return base!.y === other!.y;
  };
  expect(await areLevel()).toBe(true);
  await page.setViewportSize({ width: 600, height: 800 });
  await expect.poll(areLevel).toBe(false);
});

test('its rows can be sorted and found', async () => {
  const page = await open(
    documentOf([
      tableOf(
        ['Name', 'Time'],
        [
          ['slow', ns(2e6)],
          ['none', { missing: 'no values' }],
          ['fast', ns(900)],
        ],
      ),
    ]),
  );
  const names = () => page.locator('[role=gridcell].name').allTextContents();
  await page.getByRole('columnheader', { name: 'Time' }).dblclick({ delay: 50 });
  await expect.poll(names).toEqual(['fast', 'slow', 'none']);
  await page.getByRole('searchbox').fill('S');
  await expect.poll(names).toEqual(['fast', 'slow']);
});

test('names stay text in every kind of block', async () => {
  const axis = { unit: '', scale: 'linear', labels: HOSTILE_NAMES } as const;
  const title = HOSTILE_NAMES[0];
  const plots = HOSTILE_NAMES.map((label, x) => ({ label, style: 'bars' as const, points: [{ x, y: x }] }));
  const frames = HOSTILE_NAMES.map((name, depth) => ({ name, key: name, depth, start: 0, value: 1, self: 0 }));
  const graphics: Block[] = [
    { kind: 'chart', id: 'chart', title, x: axis, y: axis, plots },
    {
      kind: 'heatMap',
      id: 'heat',
      title,
      unit: '',
      rowLabels: HOSTILE_NAMES,
      columns: [0],
      columnUnit: 'ns',
      values: HOSTILE_NAMES.map((_, i) => [i]),
    },
    { kind: 'flame', id: 'flame', unit: 'ns', extent: 1, total: 1, panes: [{ title: [title], frames }] },
  ];
  const { report } = HOSTILE_DOCUMENT;
  const page = await open({ report: { ...report, blocks: [...report.blocks, ...graphics] } });
  await page.getByRole('treeitem').first().hover();
  expect(await page.getByRole('tooltip').locator('code').textContent()).toBe(title);
  for (const place of ['[role=gridcell].name', '.findings code', '.legend button', '.row-labels > *'])
    expect(await page.locator(place).allTextContents()).toEqual(HOSTILE_NAMES);
  expect(await page.locator('#root :is(img, script, a, strong)').count()).toBe(0);
  expect(await page.title()).toBe(`${report.sides[0].label} · Tracestat`);
});

test('the last of 500,000 rows can be reached', async () => {
  const rows = Array.from({ length: 500_000 }, (_, i) => [`f${i}`, ns(i)]);
  const page = await open(documentOf([tableOf(['Name', 'Time'], rows)]));
  await page.getByRole('grid').press('End');
  const last = (await page.getByText('f499999').boundingBox())!;
  const grid = (await page.getByRole('grid').boundingBox())!;
  expect(last.y).toBeGreaterThan(grid.y);
  expect(last.y + last.height).toBeLessThanOrEqual(grid.y + grid.height);
});
