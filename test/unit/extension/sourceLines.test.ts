import { describe, expect, test } from 'vitest';
import { definitionFinder } from '../../../src/extension/source/definitionLines';
import { LineShifts } from '../../../src/extension/source/lineShifts';
import { nameParts, ownName, pathParts } from '../../../src/protocol/functionName';

test.each([
  ['parse', 'parse'],
  ['int ns::Map<K, std::less<K> >::find(K const&) const', 'ns Map find'],
  ['(anonymous namespace)::Lexer::next()', 'Lexer next'],
  ['Vec::operator<<(int)', 'Vec operator'],
  ['lookup.isra.0', 'lookup'],
  ['store.(*Cache).Get', 'store Cache Get'],
  ['<shop::Cart as core::fmt::Debug>::fmt', 'fmt'],
  ['shop::price::h0123456789abcdef', 'shop price'],
  ['Cart.total (shop/cart.py:12)', 'Cart total'],
  ['größe', 'größe'],
])('the parts of %s', (name, parts) => {
  expect(nameParts(name).join(' ')).toBe(parts);
});

test.each([
  '(anonymous)',
  '<lambda>',
  'Cart.total.<locals>.<listcomp>',
  'shop::run::{{closure}}',
  'main.run.func1',
  '',
])('%s has no name of its own', (name) => expect(ownName(name)).toBeUndefined());

test.each([
  ['C:\\src\\shop\\cart.c', 'C: src shop cart.c'],
  ['../../src/./cart.c', 'src cart.c'],
  ['webpack://app/src/cart.js?v=2', 'webpack: app src cart.js'],
])('the parts of the path %s', (path, parts) => {
  expect(pathParts(path).join(' ')).toBe(parts);
});

describe('the line of a definition', () => {
  const find = (lines: string[], name: string, line: number) =>
    definitionFinder({ lineCount: lines.length, lineAt: (each) => ({ text: lines[each] }) })(name, line);

  test.each([
    'static const char *parse(int i)',
    'parse(int i)',
    'void parse(int i) { work(i); }',
    'template <class T> T Reader<T>::parse(T in) {',
    '    public static int parse(String text) {',
    '    async def parse(self):',
    'pub fn parse<T>(text: &str) -> T {',
    'func (r *Reader) parse(text string) error {',
    'export const parse = (text) => text.trim();',
    '  parse(text) {',
  ])('is found in “%s” after the file has changed', (definition) => {
    const lines = [
      'void parse(int i);',
      '// parse(i) is slow',
      '    parse(i);',
      '    parse(i)',
      '  if (parse(i)) {',
      '  x = parse(i)',
      definition,
    ];
    for (let recorded = 0; recorded < 9; recorded++) expect(find(lines, 'parse', recorded)).toBe(6);
  });

  test('is the nearest of several', () => {
    expect(find(['int f(int)', '', '', '', 'int f(char)'], 'f', 3)).toBe(4);
  });

  test('is absent from a file of the same name that lacks the function', () => {
    expect(find(['int other(void)', '{', '}'], 'parse', 0)).toBeUndefined();
  });

  test('of an anonymous function is the recorded one', () => {
    expect([1, 5].map((line) => find(['', 'run(() => {', '});'], '(anonymous)', line))).toEqual([1, undefined]);
  });
});

describe('a recorded line', () => {
  const document = { uri: 'file:///a.c' } as never;
  const edit = (shifts: LineShifts, from: [number, number], to: [number, number], text: string) => {
    const [start, end] = [from, to].map(([line, character]) => ({ line, character }));
    shifts.record({ document, contentChanges: [{ range: { start, end }, text }] } as never);
  };
  const follow = (shifts: LineShifts, since = 0) => shifts.follow('file:///a.c' as never, 10, since);

  test.each([
    ['two lines added above', [2, 0], [2, 0], 'a\nb\n', 12],
    ['Enter before its text', [10, 0], [10, 0], '\n', 11],
    ['Enter after its text', [10, 20], [10, 20], '\n', 10],
    ['three lines deleted just above', [7, 0], [10, 0], '', 7],
    ['lines added below', [11, 0], [11, 0], '\n\n', 10],
  ] as const)('follows %s', (_, from, to, text, expected) => {
    const shifts = new LineShifts();
    edit(shifts, [...from], [...to], text);
    expect(follow(shifts)).toBe(expected);
  });

  test('ignores edits from before the recording, and those that were thrown away', () => {
    const shifts = new LineShifts();
    edit(shifts, [0, 0], [0, 0], '\n');
    shifts.saved(document);
    edit(shifts, [0, 0], [0, 0], '\n\n');
    shifts.closed(document);
    expect([follow(shifts), follow(shifts, Date.now() + 1)]).toEqual([11, 10]);
  });
});
