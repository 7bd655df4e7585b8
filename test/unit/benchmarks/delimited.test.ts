import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { findTable, splitRow } from '../../../src/formats/shared/delimited';
import { Input } from '../../../src/formats/shared/input';
import { parseNumber } from '../../../src/formats/shared/localeNumber';
import { memorySource } from '../../../src/formats/shared/source';

async function rowsOf(text: string) {
  const input = await Input.open(memorySource('input', [Buffer.from(text)], 7));
  const table = findTable(input.head, (keys) => keys.includes('realtime'))!;
  const rows: [number, string, number][] = [];
  await table.forEachRow(input, (cells, line) => {
    rows.push([line, cells[table.column('name')], table.number(cells, table.column('real_time'), line)]);
  });
  return rows;
}
const valuesOf = async (separator: string, ...cells: string[]) =>
  (await rowsOf([`name${separator}real_time`, ...cells.map((cell) => `a${separator}${cell}`)].join('\n'))).map(
    (row) => row[2],
  );

describe('delimited text', () => {
  it('finds the table under a title and skips empty rows and repeated headers', async () => {
    const text =
      'sep=;\r\nA report, "draft;\r\n;\r\nName;Real Time\r\n"a;""b""";1,5\r\n;\r\n\r\nName;Real Time\r\n c ; "2"';
    expect(await rowsOf(text)).toEqual([
      [5, 'a;"b"', 1.5],
      [9, 'c', 2],
    ]);
  });

  it('joins a cell of several lines, and loses one row to a quote that never closes', async () => {
    expect(await rowsOf('name,real_time\n"a\nb",1\n"c,2\nd,3\n"e",4\n')).toEqual([
      [2, 'a\nb', 1],
      [4, 'c,2', NaN],
      [5, 'd', 3],
      [6, 'e', 4],
    ]);
  });

  it('splits any line that the library writes', () => {
    const cell = fc.string({ unit: fc.constantFrom('a', ',', ';', '"', ' '), maxLength: 5 });
    const property = fc.property(fc.array(cell, { minLength: 2 }), fc.boolean(), (cells, quotes) => {
      expect(splitRow(Papa.unparse([cells], { quotes }), ',')).toEqual(cells.map((each) => each.trim()));
    });
    fc.assert(property, { seed: 2, numRuns: 1000 });
  });

  it('settles a number with two readings by the others, then by the separator', async () => {
    expect(await valuesOf(';', '1.234', '2,5')).toEqual([1234, 2.5]);
    expect(await valuesOf(';', '1.234', '2.5')).toEqual([1.234, 2.5]);
    expect(await valuesOf(';', '1,234')).toEqual([1.234]);
    expect(await valuesOf(',', '1.234')).toEqual([1.234]);
    expect(await valuesOf(',', '"1,234"', '"1,234,567"')).toEqual([1234, 1234567]);
    expect((await valuesOf('\t', '959', ...Array(10).fill('12.372')))[1]).toBe(12372);
  });

  it('refuses one that nothing settles', async () => {
    await expect(valuesOf(',', '"1,234"')).rejects.toThrow(/Line 2: "1,234" could be the decimal 1.234 or .* 1234/);
    await expect(valuesOf(';', '1.234')).rejects.toThrow(/could be/);
  });
});

describe('numbers', () => {
  it.each([
    ['1,234.5', 1234.5],
    ['1.234,5', 1234.5],
    ['1\u202f234,5', 1234.5],
    ["1'234.5", 1234.5],
    ['12,34,567', 1234567],
    ['0,396', 0.396],
    ['\u22121,5E+03', -1500],
    ['１２', 12],
    ['', NaN],
    ['0x10', NaN],
    ['1.2.3', NaN],
    ['4 8', NaN],
    ['Infinity', NaN],
  ])('reads %j in any style', (text, value) => {
    for (const style of ['.', ',', 'either', 'unknown'] as const) expect(parseNumber(text, style)).toBe(value);
  });

  it('rounds as Number does', () => {
    const texts = fc.tuple(fc.double({ min: 0, max: 1e12, noNaN: true }), fc.nat(12)).map(([x, n]) => x.toFixed(n));
    fc.assert(
      fc.property(
        texts,
        (text) => parseNumber(text) === Number(text) && parseNumber(text.replace('.', ','), ',') === Number(text),
      ),
      { seed: 1, numRuns: 2000 },
    );
  });
});
