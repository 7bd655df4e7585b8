import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { closeAll, eventually, extension, writeFile } from './support';

const GO = [
  'pkg: example.com/text',
  'BenchmarkSteady-4  100  100 ns/op',
  'BenchmarkSteady-4  100  101 ns/op',
  'BenchmarkSteady-4  100  102 ns/op',
  'BenchmarkJumpy-4   100  100 ns/op',
  'BenchmarkJumpy-4   100  200 ns/op',
  'BenchmarkJumpy-4   100  300 ns/op',
  '--- FAIL: BenchmarkBroken',
  '',
].join('\n');

const ask = <T>(what: string, ...parameters: unknown[]) =>
  vscode.commands
    .executeCommand<T[] | undefined>(`vscode.execute${what}Provider`, ...parameters)
    .then((all) => all ?? []);
const lenses = async (uri: vscode.Uri) =>
  (await ask<vscode.CodeLens>('CodeLens', uri)).filter(({ command }) => command?.command.startsWith('tracestat.'));
const marks = (uri: vscode.Uri) =>
  vscode.languages
    .getDiagnostics(uri)
    .filter(({ source }) => source === 'Tracestat')
    .map(({ code, range }) => `${code}@${range.start.line + 1}`)
    .sort()
    .join();
const marked = (uri: vscode.Uri, expected: string) =>
  eventually(`the marks "${expected}"`, () => marks(uri) === expected);

async function open(path: string, text: string) {
  const editor = await vscode.window.showTextDocument(writeFile(`language/${path}`, text), { preview: false });
  return { editor, uri: editor.document.uri };
}

describe('the language server', () => {
  before(() => extension.activate());
  afterEach(closeAll);

  it('marks failed and noisy benchmarks on their lines, and follows unsaved edits', async () => {
    const { editor, uri } = await open('edited.txt', GO);
    await marked(uri, 'benchmark-failed@8,noisy@5');
    await editor.edit((edit) => edit.replace(new vscode.Range(4, 0, 8, 0), 'BenchmarkCut-4 100\n'));
    await marked(uri, 'result-unreadable@5');
  });

  it('marks uncounted and multiplexed counters, and explains a counter', async () => {
    const rows = [
      '1.0,5000,,cycles,1000,100.00,,',
      '1.0,<not counted>,,branches,0,0.00,,',
      '1.0,700,,instructions,100,10.00,,',
    ];
    const { uri } = await open('counters.csv', `${rows.join('\n')}\n`);
    await marked(uri, 'multiplexed@3,not-counted@2');
    const [hover] = await ask<vscode.Hover>('Hover', uri, new vscode.Position(0, 12));
    assert.match((hover.contents[0] as vscode.MarkdownString).value, /^\*\*cycles\*\*\n\n[A-Z][^]*5,000/);
  });

  it('gives statistics, an outline and a lens that opens the summary', async () => {
    const { uri } = await open('bench.txt', GO);
    const lens = await eventually('the lens', async () => (await lenses(uri))[0]);
    const [hover] = await ask<vscode.Hover>('Hover', uri, new vscode.Position(5, 3));
    const text = hover.contents[0] as vscode.MarkdownString;
    assert.match(text.value, /BenchmarkJumpy-4[^]*\| 3 \| 100 ns \| 200 ns \| 200 ns \| 100 ns \| 300 ns \|/);
    assert.ok(!text.isTrusted && !text.supportHtml);
    const symbols = await ask<vscode.DocumentSymbol>('DocumentSymbol', uri);
    assert.deepEqual(
      symbols.map(({ name, detail }) => `${name} ${detail}`),
      ['BenchmarkSteady-4 p50 101 ns', 'BenchmarkJumpy-4 p50 200 ns'],
    );

    assert.equal(lens.command!.title, 'Summarize Performance');
    await vscode.commands.executeCommand(lens.command!.command, ...lens.command!.arguments!);
    await eventually(
      'the summary',
      () => vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputCustom,
    );
  });

  it('says nothing in files that are not results', async () => {
    const ordinary = [
      await open(
        'package.json',
        JSON.stringify(
          { name: 'a', version: '1.0.0', scripts: { bench: 'node b' }, config: { port: 80, retries: 3 } },
          null,
          2,
        ),
      ),
      await open('names.csv', 'first,last\nAda,Lovelace\nAlan,Turing\n'),
      await open('ages.csv', 'name,age\nAda,36\nAda,90\nAda,2\nAlan,unknown\n'),
      await open('notes.txt', 'Benchmark the 3 parsers by 5 May.\n'),
    ];
    // Documents are answered in the order of their opening, so these marks show that the others have had their turn.
    await marked((await open('later.txt', GO)).uri, 'benchmark-failed@8,noisy@5');
    for (const { uri } of ordinary) assert.deepEqual([uri.path, marks(uri), await lenses(uri)], [uri.path, '', []]);
  });

  it('leaves a text alone while it is over the size limit', async () => {
    const { editor, uri } = await open('growing.txt', GO);
    await marked(uri, 'benchmark-failed@8,noisy@5');
    await editor.edit((edit) => edit.insert(new vscode.Position(8, 0), 'some log text\n'.repeat(160_000)));
    await marked(uri, '');
    await editor.edit((edit) => edit.delete(new vscode.Range(7, 0, editor.document.lineCount, 0)));
    await marked(uri, 'noisy@5');
  });

  it('stops and starts with its setting', async () => {
    const { uri } = await open('setting.txt', GO);
    const enable = (value?: boolean) =>
      vscode.workspace.getConfiguration('tracestat').update('languageServer.enabled', value, true);
    await marked(uri, 'benchmark-failed@8,noisy@5');
    await enable(false);
    try {
      await marked(uri, '');
      assert.deepEqual(await lenses(uri), []);
    } finally {
      await enable(undefined);
    }
    await marked(uri, 'benchmark-failed@8,noisy@5');
  });
});
