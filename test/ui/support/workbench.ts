import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { workbenchAddress } from '../../../scripts/codeServer.mjs';
import { DOWNLOADS } from '../../../scripts/programs.mjs';
import { logIn, PATIENCE_MS } from '../../browser.mjs';

/** By path in the workspace: the content, or a file or folder to copy, relative to the project's root. */
export type Files = Record<string, string | Uint8Array | { copy: string }>;

/** A window of VS Code, worked with the mouse and keyboard as a user would. */
export class Workbench {
  page!: Page;
  /** The folder that is open. */
  workspace!: string;

  async start(server: { origin: string; password: string; home: string; workspace: string }) {
    this.workspace = server.workspace;
    this.page = await logIn(server);
    await this.page.goto(workbenchAddress(server.origin, server.workspace));
    await this.explorer.waitFor();
  }

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.workspace, name);
      mkdirSync(dirname(path), { recursive: true });
      if (typeof content === 'string' || content instanceof Uint8Array) writeFileSync(path, content);
      else cpSync(content.copy, path, { recursive: true });
    }
  }

  /** Selects the paths in the Explorer, right-clicks the last, and chooses from the menu. */
  async rightClick(paths: string | string[], title: string) {
    const rows: Locator[] = [];
    for (const path of [paths].flat()) rows.push(await this.explorerRow(path));
    await this.explorer.press('Escape');
    // Without the modifier, a click would open the file.
    for (const row of rows) await row.click({ modifiers: ['ControlOrMeta'] });
    await this.chooseFromMenu(rows.at(-1)!, title);
  }

  async chooseFromMenu(target: Locator, title: string) {
    const item = this.page.locator('.monaco-menu').getByText(title, { exact: true });
    // Contributed items are missing until the extensions have been scanned.
    await this.retry(`the menu item "${title}"`, item, () => target.click({ button: 'right' }));
    // A menu ignores a button that is released just after it opens.
    await item.click({ delay: 200 });
    await item.waitFor({ state: 'hidden' });
  }

  /** Runs a command by its full title in the palette, such as "Tracestat: Open a Sample". */
  async command(title: string) {
    // The whole label: a longer title holds this one as a highlighted piece.
    const hasText = new RegExp(`^${title.replace(/[^\w ]/g, '\\$&')}$`);
    const entry = this.quickInput.locator('.quick-input-list .label-name').filter({ hasText }).first();
    await this.retry(`the command "${title}"`, entry, async () => {
      await this.page.keyboard.press('F1');
      await this.quickInput.locator('.quick-input-box input').fill(`>${title}`, { timeout: 5000 });
    });
    await entry.click();
  }

  /** Clicks the entry of the open quick pick that holds this text. */
  async pick(text: string | RegExp) {
    await this.quickInput.locator('.monaco-list-row').filter({ hasText: text }).first().click();
  }

  /** Types into the input box whose title or prompt holds `asked`, and presses Enter. */
  async answer(asked: string | RegExp, text: string) {
    const input = this.quickInput.filter({ hasText: asked }).locator('.quick-input-box input');
    await input.fill(text);
    await input.press('Enter');
  }

  /** Opens a file of the workspace as text, and gives its editor. */
  async openText(path: string) {
    await (await this.explorerRow(path)).dblclick();
    const editor = this.editorOf(path);
    await editor.waitFor();
    return editor;
  }

  editorOf(path: string) {
    return this.page.locator(`.monaco-editor[data-uri$=${JSON.stringify(`/${path}`)}]`);
  }

  /** Right-clicks, summarizes, and gives the panel once it holds `selector`. */
  async summarize(path: string, selector?: string) {
    await this.rightClick(path, 'Summarize Performance');
    await this.activeTab.filter({ hasText: path.split('/').at(-1) }).waitFor();
    return this.panel(selector);
  }

  /** The page of the visible webview that holds `selector`. Name something that an earlier panel lacks. */
  async panel(selector = '[role=gridcell]'): Promise<Frame> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(200)) {
      for (const outer of await this.page.locator('iframe.webview.ready:visible').elementHandles()) {
        try {
          const frame = await (await (await outer.contentFrame())?.$('#active-frame'))?.contentFrame();
          if (frame && (await frame.locator(selector).count()) > 0) return frame;
        } catch {
          // VS Code replaces frames while a webview loads.
        }
      }
    }
    throw new Error(`No panel came to hold ${selector}.`);
  }

  /** Closes every tab, dropping unsaved text. */
  async closeAll() {
    await this.page.keyboard.press('Escape');
    const tabs = this.page.locator('.tabs-container .tab');
    const dontSave = this.page.getByRole('button', { name: "Don't Save" });
    if ((await tabs.count()) === 0) return;
    await this.command('View: Close All Editors');
    for (const deadline = Date.now() + PATIENCE_MS; (await tabs.count()) > 0; await sleep(100)) {
      if (Date.now() > deadline) throw new Error('The tabs did not close.');
      if (await dontSave.isVisible()) await dontSave.click();
    }
  }

  async reloadWindow() {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.explorer.waitFor();
  }

  /** Asks the probe extension how the extension host is doing. */
  async probe(): Promise<{ threads: number; memoryMb: number; longestBlockMs: number }> {
    const file = join(this.workspace, '..', 'probe.json');
    rmSync(file, { force: true });
    await this.command('Probe: Report');
    await expect.poll(() => existsSync(file)).toBe(true);
    return JSON.parse(readFileSync(file, 'utf8'));
  }

  /** Replaces the workspace's settings. */
  configure(settings: Record<string, unknown>) {
    this.write({ '.vscode/settings.json': JSON.stringify(settings) });
  }

  /** Saves .vscode-test/screenshots/<name>.png. */
  async screenshot(name: string) {
    await this.page.screenshot({ path: join(DOWNLOADS, 'screenshots', `${name.replace(/[^\w.-]+/g, '-')}.png`) });
  }

  get activeTab() {
    return this.page.locator('.editor-group-container.active .tab.active');
  }

  get notifications() {
    return this.page.locator('.notification-toast .notification-list-item-message');
  }

  get quickInput() {
    return this.page.locator('.quick-input-widget');
  }

  private get explorer() {
    return this.page.locator('.explorer-folders-view .monaco-list');
  }

  /** The Explorer draws only the rows that fit, so a workspace should hold fewer than 30. */
  private async explorerRow(path: string) {
    const parts = path.split('/');
    let row!: Locator;
    for (let depth = 1; depth <= parts.length; depth++) {
      if (depth > 1 && (await row.getAttribute('aria-expanded')) === 'false') await row.click();
      // A label is the whole path, and then any decoration after a bullet.
      const end = `/${parts.slice(0, depth).join('/')}`;
      const has = this.page.locator(
        `[aria-label$=${JSON.stringify(end)}], [aria-label*=${JSON.stringify(`${end} • `)}]`,
      );
      row = this.explorer.locator(`[aria-level="${depth}"]`).filter({ has });
      if (!(await row.isVisible())) {
        await this.retry(`${path} in the Explorer`, row, () => this.command('Refresh Explorer'));
      }
    }
    return row;
  }

  private async retry(what: string, wanted: Locator, attempt: () => Promise<void>) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
      try {
        await attempt();
        return await wanted.waitFor({ timeout: 3000 });
      } catch {
        await this.page.keyboard.press('Escape');
      }
    }
    throw new Error(`Gave up waiting for ${what}.`);
  }
}
