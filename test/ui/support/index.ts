// Click-through tests share one window of a real VS Code, with the packaged extension installed.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame, Locator } from 'playwright-core';
import { afterEach, beforeAll, inject } from 'vitest';
import { type Files, Workbench } from './workbench';

// Vitest may evaluate this module again for each file.
const shared = globalThis as { workbench?: Workbench };

/** Call at the top of a test file: its tests start with no tab open, in a workspace that holds just `files`. */
export function useVsCode(files: Files = {}): Workbench {
  const vscode = (shared.workbench ??= new Workbench());
  beforeAll(async () => {
    const server = inject('server');
    if (vscode.page) await vscode.closeAll();
    for (const name of readdirSync(server.workspace)) rmSync(join(server.workspace, name), { recursive: true });
    vscode.workspace = server.workspace;
    vscode.write(files);
    if (!vscode.page) return vscode.start(server);
    await vscode.command('Notifications: Clear All Notifications');
    await vscode.command('Refresh Explorer');
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') await vscode.screenshot(`failed-${task.name}`);
  });
  return vscode;
}

/** The row of a table that has a cell with exactly this text. */
export function rowNamed(panel: Frame, name: string): Locator {
  return panel
    .getByRole('row')
    .filter({ has: panel.getByText(name, { exact: true }) })
    .first();
}

/** The text in the row `name` under the column `title`, without any spaces: "70.7µs". */
export async function cellText(panel: Frame, name: string, title: string): Promise<string | undefined> {
  const titles = await panel.getByRole('columnheader').allTextContents();
  const cells = await rowNamed(panel, name).getByRole('gridcell').allTextContents();
  return cells[titles.findIndex((text) => text.replace(/[^\w%)]+$/, '').trim() === title)]?.replace(/\s/g, '');
}

/** The labels of the sides, the base first. */
export function sideLabels(panel: Frame): Promise<string[]> {
  return panel.locator('.side-label').allTextContents();
}

/** How many pixels of a canvas have been drawn on. */
export function inkOn(canvas: Locator): Promise<number> {
  return canvas.evaluate((element: HTMLCanvasElement) => {
    const { data } = element.getContext('2d')!.getImageData(0, 0, element.width || 1, element.height || 1);
    return data.filter((alpha, index) => index % 4 === 3 && alpha > 0).length;
  });
}
