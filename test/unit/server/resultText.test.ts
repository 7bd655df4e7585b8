import { readdirSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { MarkupContent } from 'vscode-languageserver';
import { diagnosticsOf } from '../../../src/server/diagnostics';
import { hoverAt } from '../../../src/server/hover';
import { outlineOf } from '../../../src/server/outline';
import { readResultText } from '../../../src/server/resultText';
import { fixturePath, fixtureText } from '../support';

const read = async (text: string, options = {}) => (await readResultText('input', text, options))!;
const marksOf = async (text: string) =>
  diagnosticsOf(await read(text)).map(({ code, range }) => `${code}@${range.start.line + 1}`);

/** The hover on the first occurrence of `word`. */
async function hoverOn(text: string, word: string, options = {}) {
  const before = text.slice(0, text.indexOf(word)).split('\n');
  const hover = hoverAt(await read(text, options), { line: before.length - 1, character: before.at(-1)!.length });
  return (hover?.contents as MarkupContent | undefined)?.value;
}

const commands = (...results: object[]) => ({ results: results.map((result) => ({ mean: 1, ...result })) });
const HYPERFINE = commands({ command: 'steady', times: [1, 1, 1] }, { command: 'jumpy', times: [1, 2, 3] });

describe('diagnostics', () => {
  it('point at the name of a noisy result in indented JSON', async () => {
    const text = JSON.stringify(HYPERFINE, null, 2);
    const [{ range, message }, ...others] = diagnosticsOf(await read(text));
    expect(text.split('\n')[range.start.line].slice(range.start.character)).toBe('"command": "jumpy",');
    // The deviation of 1, 2 and 3 is 1.
    expect([message, others]).toEqual([expect.stringContaining('50% of the mean'), []]);
  });

  it('point at the name in minified JSON', async () => {
    const text = JSON.stringify(HYPERFINE);
    const [{ range }] = diagnosticsOf(await read(text));
    expect(text.slice(range.start.character, range.end.character)).toBe('jumpy');
  });

  it('judge noise by the leading metric alone', async () => {
    expect(await marksOf([1, 5, 9].map((bytes) => `BenchmarkA 1 ${bytes} B/op 7 ns/op\n`).join(''))).toEqual([]);
  });

  it('say why a recognised result gives nothing', async () => {
    expect(await marksOf('\n\ntest a ... bench: ?? ns/iter\n')).toEqual(['unreadable@3']);
  });
});

describe('hovers', () => {
  it('cover the whole of an entry, and nothing outside it', async () => {
    const text = JSON.stringify(HYPERFINE, null, 2);
    expect(await hoverOn(text, '3\n')).toMatch(
      /^\*\*jumpy\*\*[^]*\| time \| 3 \| 1.00 s \| 2.00 s \| 2.00 s \| 1.00 s \| 3.00 s \|$/,
    );
    expect(await hoverOn(text, 'results')).toBeUndefined();
  });

  it('follow the name under the pointer where results share a line or have none', async () => {
    expect(await hoverOn(JSON.stringify(HYPERFINE), 'jumpy')).not.toContain('steady');
    expect(await hoverOn(fixtureText('folded/recursion.folded'), 'visit')).toMatch(
      /self_samples \| 10 \|\n\| total_samples \| 11 /,
    );
  });

  it('use the chosen unit', async () => {
    expect(await hoverOn('BenchmarkA 1 1500 ns/op\n', '1500', { unit: 'ns' })).toContain('| 1,500 ns |');
  });

  it('keep a name as text', async () => {
    const text = JSON.stringify(commands({ command: '[x](command:y) <b> **z', times: [1] }), null, 2);
    expect(await hoverOn(text, 'times')).toContain('**\\[x\\](command:y) \\<b\\> \\*\\*z**');
  });
});

it('outlines each benchmark over its repetitions', async () => {
  const symbols = outlineOf(await read(fixtureText('go-bench/text.txt')));
  expect(symbols.map(({ name, detail, range }) => [name, detail, range.start.line, range.end.line])).toEqual([
    ['BenchmarkSplit-4', 'p50 331 ns', 3, 5],
    ['BenchmarkJoin/n=8-4', '1.20 µs', 6, 6],
  ]);
});

it.each([
  '',
  '{"name": "a", "version": "1.0.0", "benchmarks": ["b"], "results": [{"command": "c"}]}',
  'first,last\nAda,Lovelace\n',
  'name,age\nAda,36\nAlan,unknown\n',
  'name,hours\nAda,36\nAlan,41\n',
  '1\n2\n3\n',
  'Benchmark the 3 parsers; then stop at 5\n',
])('takes %j for no result', async (text) => expect(await read(text)).toBeUndefined());

it('takes a plain table of times for a result', async () => {
  expect(outlineOf(await read('name,time_ms\nparse,2\nparse,4\n'))).toMatchObject([
    { name: 'parse', detail: 'p50 3.00 ms' },
  ]);
});

it('points only at places that exist, in every fixture', async () => {
  const names = readdirSync(fixturePath(''), { recursive: true, encoding: 'utf8' });
  for (const name of names.filter((each) => /\.(json|csv|txt)$/.test(each) && statSync(fixturePath(each)).isFile())) {
    const text = fixtureText(name);
    const result = await read(text);
    if (!result) continue;
    const lineCount = text.split(/\r\n?|\n/).length;
    for (const { range } of diagnosticsOf(result)) expect(range.end.line, name).toBeLessThan(lineCount);
    for (const { range, selectionRange } of outlineOf(result)) {
      expect(range.start.line <= selectionRange.start.line && selectionRange.end.line <= range.end.line, name).toBe(
        true,
      );
      expect(range.end.line, name).toBeLessThan(lineCount);
    }
  }
});
