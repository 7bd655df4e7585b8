import * as vscode from 'vscode';
import type { ResultTab } from './resultTab';

/** The result tabs that are open, the one looked at last first. */
export class OpenTabs {
  all: readonly ResultTab[] = [];
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when a tab opens, closes, comes to the front or shows other figures. */
  readonly onDidChange = this.changed.event;

  bringToFront(tab: ResultTab): void {
    if (this.all[0] !== tab) this.set([tab, ...this.all.filter((other) => other !== tab)]);
  }

  remove(tab: ResultTab): void {
    this.set(this.all.filter((other) => other !== tab));
  }

  withId(id: string): ResultTab | undefined {
    return this.all.find((tab) => tab.id === id);
  }

  figuresChanged(): void {
    this.changed.fire();
  }

  private set(tabs: ResultTab[]): void {
    this.all = tabs;
    this.changed.fire();
  }
}
