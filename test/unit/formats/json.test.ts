import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Input } from '../../../src/formats/shared/input';
import { Json, MAX_EDITOR_CHARS, readJson } from '../../../src/formats/shared/json';
import { RunBuilder } from '../../../src/formats/shared/runBuilder';
import { memorySource } from '../../../src/formats/shared/source';

async function read(text: string) {
  const out = new RunBuilder('input', { id: 'json', title: 'JSON' }, Infinity);
  const documents = await readJson(await Input.open(memorySource('input', [Buffer.from(text)])), out);
  const problems = out.finish().problems.map(({ code, lines }) => `${code}@${lines}`);
  return { documents, values: documents.map(({ value }) => value), problems };
}

describe('readJson', () => {
  it('agrees with JSON.parse on valid JSON', () =>
    fc.assert(
      fc.asyncProperty(fc.jsonValue(), fc.nat(2), async (value, indent) => {
        const text = JSON.stringify({ value }, null, indent);
        const { values, problems } = await read(text);
        expect([JSON.stringify(values[0], null, indent), problems]).toEqual([text, []]);
      }),
      { seed: 1 },
    ));

  it('drops bare NaN and Infinity, and keeps them in strings', async () => {
    const { values, problems } = await read('{"a": [NaN, -Infinity,\n-nan, 2], "b": "NaN"}');
    expect(values).toEqual([{ a: [null, null, null, 2], b: 'NaN' }]);
    expect(problems).toEqual(['json-not-finite@1,1,2']);
  });

  it('finds the documents amid log text, with their lines', async () => {
    const { documents, values, problems } = await read('[INFO] go\n[\n{"a": 1},\n{"a": 2}\n]\n{"b": 3}\ndone\n');
    expect(values).toEqual([[{ a: 1 }, { a: 2 }], { b: 3 }]);
    expect(documents[0].items().map(({ line }) => line)).toEqual([3, 4]);
    expect(problems).toEqual(['json-other-text@1,7']);
  });

  it('reads on after a log line between entries', async () => {
    const { values, problems } = await read('{"r": [\n {"a": 1}\nhello\n,\n {"a": 2},\n12:00 hi\n {"a": 3}]}');
    expect(values).toEqual([{ r: [{ a: 1 }, { a: 2 }, { a: 3 }] }]);
    expect(problems).toEqual(['json-invalid@3,6']);
  });

  it('gives only whole entries and whole numbers, wherever the file is cut', async () => {
    const text = '{"r": [{"t": [125, 250]}, {"t": [375]}]}';
    for (let end = 2; end < text.length; end++) {
      const { documents, problems } = await read(text.slice(0, end));
      const entries = documents[0].get('r');
      expect(entries.items()).toHaveLength(Math.min(2, text.slice(0, end).split('}').length - 1));
      for (const value of entries.itemsEvenIfCut().flatMap((entry) => entry.get('t').numbers()))
        expect([125, 250, 375]).toContain(value);
      expect(problems).toEqual(['json-cut-off@1']);
    }
  });

  it('reads JSON Lines past a broken line, in small and big files', async () => {
    for (const padding of ['', ' '.repeat(MAX_EDITOR_CHARS)]) {
      const { values, problems } = await read(`{"a":1}\n{"a":2,"b":"x\n{"a":3}\n${padding}`);
      expect(values).toEqual([{ a: 1 }, { a: 2 }, { a: 3 }]);
      expect(problems).toEqual(['json-cut-off@2']);
    }
  });

  it('survives deep nesting', async () => {
    expect((await read('{"a":'.repeat(200_000))).documents[0].cut).toBe(true);
  });
});

it('answers for any shape, and knows no inherited member', () => {
  const json = new Json(JSON.parse('{"a": [1, "2", null, "", "x"], "__proto__": 5}'));
  expect(json.get('a').numbers()).toEqual([1, 2, NaN, NaN, NaN]);
  expect(json.get('a', 2, 'b').exists).toBe(false);
  expect(json.get('constructor').exists).toBe(false);
  expect(json.get('__proto__').number).toBe(5);
  expect([json.items(), json.get('a').entries(), json.string]).toEqual([[], [], undefined]);
});
