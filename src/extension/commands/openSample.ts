import * as vscode from 'vscode';
import type { Services } from '../services';
import { addressOfTab, openResult } from '../tabAddress';

const SAMPLES = [
  {
    id: 'trace',
    label: 'A trace',
    detail: 'A shop prices 2,000 orders. Why is the p99 of handle_order so far above its median?',
    files: ['before.json.gz'],
  },
  {
    id: 'traces',
    label: 'Two traces compared',
    detail: 'After a change, the typical order is faster and the slowest ones are much slower.',
    files: ['before.json.gz', 'after.json.gz'],
  },
  {
    id: 'counters',
    label: 'CPU counters',
    detail: 'Made-up perf stat counts for eight CPUs, one of them waiting for memory.',
    files: ['counters.csv'],
  },
  {
    id: 'benchmarks',
    label: 'Two benchmark runs compared',
    detail: 'Google Benchmark output: one family got faster, one slower, and one did not change.',
    files: ['benchmarks-before.txt', 'benchmarks-after.txt'],
  },
];

/** The walkthrough names its sample; the palette asks. */
export async function openSample({ extensionUri }: Services, id?: string): Promise<void> {
  const sample =
    SAMPLES.find((each) => each.id === id) ?? (await vscode.window.showQuickPick(SAMPLES, { title: 'Open a Sample' }));
  if (sample) await openResult(sample.files.map((name) => [vscode.Uri.joinPath(extensionUri, 'media/samples', name)]));
}

/** `npm start` and F5 open the folder of samples, which this file marks. */
export async function greetInSamplesFolder(): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  if (!folder?.path.endsWith('/samples') || vscode.window.tabGroups.all.some(({ tabs }) => tabs.some(addressOfTab)))
    return;
  const marker = await vscode.workspace.fs
    .stat(vscode.Uri.joinPath(folder, '.tracestat-samples'))
    .then(undefined, () => undefined);
  if (marker) await openResult([[vscode.Uri.joinPath(folder, SAMPLES[0].files[0])]]);
}
