import * as vscode from 'vscode';

const KEY = 'recentResults';
const KEPT = 12;

/** The files and folders that loaded lately in this workspace, latest first. */
export class RecentResults {
  constructor(private readonly state: vscode.Memento) {}

  list(): vscode.Uri[] {
    return this.state.get<string[]>(KEY, []).map((input) => vscode.Uri.parse(input));
  }

  add(inputs: vscode.Uri[]): void {
    const files = inputs.filter(({ scheme }) => scheme === 'file');
    void this.state.update(KEY, [...new Set([...files, ...this.list()].map(String))].slice(0, KEPT));
  }
}
