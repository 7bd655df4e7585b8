// The panel's part of the benchmark, in a real VS Code. It prints figures and judges none of them.
import { rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Frame } from 'playwright-core';
import { test } from 'vitest';
import { useVsCode } from '../ui/support';
import * as cases from './cases.mjs';
import { canMake } from './commandLine.mjs';
import { median, race, ROUNDS, table, time, times, tracestat, wanted } from './measure.mjs';

const QUIET_MS = 1500;
const NO_LIMIT = { timeout: 0 };
const vscode = useVsCode();

/** From the click on the menu item until the table shows. The tab stays open. */
async function open(...paths: string[]) {
  await vscode.closeAll();
  const names = paths.map((path) => basename(path));
  for (const [i, name] of names.entries()) {
    rmSync(join(vscode.workspace, name), { force: true });
    symlinkSync(paths[i], join(vscode.workspace, name));
  }
  await vscode.probe();
  await vscode.page.evaluate(() =>
    addEventListener('mouseup', () => (document.body.dataset.clicked = `${Date.now()}`), true),
  );
  await vscode.rightClick(names, names.length === 1 ? 'Summarize Performance' : 'Compare Performance');
  const panel = await vscode.panel('#root');
  await panel.waitForFunction(() => document.querySelector('[role=gridcell]'), undefined, NO_LIMIT);
  const shown = Date.now();
  const ms = shown - Number(await vscode.page.evaluate(() => document.body.dataset.clicked));
  for (const name of names) opened.add(name);
  return { panel, ms };
}

const opened = new Set<string>();
async function tidy() {
  await vscode.closeAll();
  for (const name of opened) rmSync(join(vscode.workspace, name));
  opened.clear();
}

async function medianOpen(...paths: string[]) {
  const all: number[] = [];
  for (let round = 0; round < ROUNDS; round++) all.push((await open(...paths)).ms);
  return median(all);
}

/** From the last mouse or key event of `act` until the page last changes. */
async function settle(panel: Frame, act: () => Promise<unknown>) {
  const watch = await panel.evaluateHandle(() => {
    const times = { acted: 0, changed: 0 };
    for (const kind of ['pointerup', 'keydown', 'input'])
      addEventListener(kind, () => (times.acted = performance.now()), true);
    const everything = { subtree: true, childList: true, characterData: true };
    new MutationObserver(() => (times.changed = performance.now())).observe(document.body, everything);
    return times;
  });
  await act();
  await panel.waitForFunction(
    ([{ acted, changed }, quiet]) =>
      performance.now() - Math.max(acted, changed) > quiet && !document.querySelector('[aria-busy=true]'),
    [watch, QUIET_MS] as const,
    { ...NO_LIMIT, polling: 250 },
  );
  return watch.evaluate(({ acted, changed }) => changed - acted);
}

test('right-click to table', NO_LIMIT, async () => {
  const row = table('Right-click to table', 'Input', 'Panel', '1/500 of it', 'Command line', 'Ratio', 'Longest block');
  await open(cases.chromePairs(cases.SMALL));
  const names = cases.SHAPES.find(({ name }) => name.includes('names'))!;
  const jobs = [...cases.READERS, names]
    .filter(({ input }) => canMake(input))
    .map(({ name, input }) => ({ name, inputs: [input] }));
  jobs.push({ name: 'Two Chrome traces', inputs: [cases.chromePairs, cases.otherChromePairs] });
  for (const { name, inputs } of jobs.filter(wanted)) {
    const [small, large] = [cases.SMALL, 1].map((scale) => inputs.map((input) => input(scale)));
    const [overhead, ms] = [await medianOpen(...small), await medianOpen(...large)];
    const { longestBlockMs } = await vscode.probe();
    await tidy();
    const [commandLine] = race([tracestat(large.length === 1 ? 'summary' : 'compare', ...large)]);
    row(
      name,
      time(ms),
      time(overhead),
      time(commandLine.ms),
      times((ms - overhead) / commandLine.ms),
      time(longestBlockMs),
    );
  }
});

test.runIf(canMake(cases.uftrace) && wanted({ name: 'actions' }))('actions', NO_LIMIT, async () => {
  const row = table('In the panel', 'Action', '10 million calls', '20,000 calls');
  const click = (selector: string) => (panel: Frame) => panel.locator(selector).first().click();
  const tab = (name: string) => (panel: Frame) => panel.getByRole('tab', { name }).click();
  const actions: Record<string, (panel: Frame) => Promise<unknown>> = {
    'Select a row (3 million calls)': click('main [role=row][data-key=copy_value] [data-column=count]'),
    'Select a row and explain its tail': click('main [role=row][data-key=lookup] [data-column=count]'),
    'Sort by p99': click('main [role=columnheader][data-column=p99]'),
    Filter: (panel) => panel.getByRole('searchbox').fill('o'),
    'Flame graph': tab('Flame graph'),
    'Back to the table': tab('Functions'),
    async 'Drag a time range'(panel) {
      const { x, y, width } = (await panel.locator('.strip').boundingBox())!;
      await vscode.page.mouse.move(x + width * 0.2, y + 10);
      await vscode.page.mouse.down();
      await vscode.page.mouse.move(x + width * 0.9, y + 10, { steps: 2 });
      await vscode.page.mouse.up();
    },
  };
  const results = new Map<string, number[]>();
  for (const scale of [1, cases.SMALL]) {
    for (let round = 0; round < ROUNDS; round++) {
      const { panel } = await open(cases.uftrace(scale));
      await settle(panel, () => click('.side-label')(panel));
      for (const [name, act] of Object.entries(actions)) {
        results.set(name + scale, [...(results.get(name + scale) ?? []), await settle(panel, () => act(panel))]);
      }
    }
  }
  for (const name of Object.keys(actions))
    row(name, ...[1, cases.SMALL].map((scale) => time(median(results.get(name + scale)))));
  await tidy();
});
