import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import type { Block, Document } from '../../../src/protocol';
import { renderCsv } from '../../../src/report/csv';
import { renderHtml } from '../../../src/report/html';
import { renderMarkdown } from '../../../src/report/markdown';
import { renderText } from '../../../src/report/text';
import { documentOf, HOSTILE_DOCUMENT, HOSTILE_NAMES, MIXED_TABLE, MIXED_TEXTS, ns, tableOf } from './documents';

const html = (document: Document) => renderHtml(document, 'auto', () => '');
const htmlData = (document: Document): Document =>
  JSON.parse(/id="document">(.*?)<\/script>/s.exec(html(document))![1]);
const records = (csv: string) => Papa.parse<string[]>(csv.trim(), { delimiter: ',' }).data;

/** The cells of the Markdown tables as a reader sees them. */
const markdownRows = (markdown: string) =>
  markdown
    .split('\n')
    .filter((line) => line.startsWith('| ') && !line.includes('---'))
    .map((line) => line.slice(2, -2).split(' | '))
    .map((cells) => cells.map((cell) => cell.replace(/^\*\*|\*\*$|&#8203;/g, '').replace(/\\([^\w\s]|_)/g, '$1')));

describe('every renderer shows the same cells', () => {
  const document = documentOf([MIXED_TABLE]);

  test('text', () => {
    const lines = renderText(document).trim().split('\n').slice(2);
    expect(lines.map((line) => line.split(/ {2,}/))).toEqual(MIXED_TEXTS);
  });

  test('Markdown', () => expect(markdownRows(renderMarkdown(document))).toEqual(MIXED_TEXTS));

  test('CSV, with numbers in full and nothing for a missing one', () => {
    expect(records(renderCsv(document, 'us'))).toEqual([
      ['Name', 'Param', 'Calls', 'p99 (us)', 'Change'],
      ['parse', '', '3000', '161.2', '2'],
      ['copy', '4096', '1', '', '-0.24'],
    ]);
  });

  // The click-through tests read MIXED_TEXTS from the page that this data makes.
  test('HTML', () => expect(htmlData(document).report.blocks).toEqual([MIXED_TABLE]));
});

describe('names stay plain text', () => {
  const spelledOut = HOSTILE_NAMES.map((name) =>
    name.replaceAll('\u001b', '\\u001b').replace('\u0007', '\\u0007').replace('\n', '\\u000a'),
  );

  test('in a terminal', () => {
    const text = renderText(HOSTILE_DOCUMENT);
    expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    for (const name of spelledOut) expect(text).toContain(`\n${name} is slow.\n`);
  });

  test('in Markdown', () => {
    const markdown = renderMarkdown(HOSTILE_DOCUMENT);
    expect(markdownRows(markdown).slice(1)).toEqual(spelledOut.map((name) => [name, '1']));
    const active = markdown.replace(/\\.|(`+)(?!`).*?(?<!`)\1(?!`)|&#8203;/g, '·');
    expect(active).not.toMatch(/[<[\]*`]|@\w|#\d|__/);
  });

  test('in CSV', () => {
    const rows = records(renderCsv(HOSTILE_DOCUMENT));
    expect(rows.flat().filter((field) => /^\s*[=+\-@]/.test(field))).toEqual([]);
    expect(rows.slice(1).map(([name]) => name.replace(/^'/, ''))).toEqual(spelledOut);
  });

  test('in HTML', () => {
    const page = html(HOSTILE_DOCUMENT);
    expect(page.match(/<\/?script|<img|<!--|<\/title/g)).toEqual([
      '</title',
      '<script',
      '</script',
      '<script',
      '</script',
    ]);
    expect(htmlData(HOSTILE_DOCUMENT).report).toEqual(HOSTILE_DOCUMENT.report);
  });
});

test('a Markdown sentence cannot start a list, a heading or a code block', () => {
  const notes = [['1. first'], ['  # big'], ['    code'], ['- item']];
  const paragraphs = renderMarkdown(documentOf([], { notes })).trim().split('\n\n').slice(1);
  expect(paragraphs).toEqual(['1\\. first', '\\# big', 'code', '\\- item']);
});

test('weak figures and notes get footnotes', () => {
  const rows = [
    [
      { text: 'a', note: 'Failed once.' },
      { ...ns(5), weak: true, note: 'p99 needs 100.' },
    ],
    [
      { text: 'b', note: 'Estimated.' },
      { ...ns(7), weak: true, note: 'p90 needs 10.' },
    ],
  ];
  expect(
    renderText(documentOf([tableOf(['Name', 'p99'], rows)]))
      .split('\n')
      .slice(3, -1),
  ).toEqual([
    'a (1)     5 ns?',
    'b (2)     7 ns?',
    '(1) Failed once.',
    '? Rests on too few values to be trusted.',
    '(2) Estimated.',
  ]);
});

test('exports say how they are narrowed, and leave out words that are only for clicking', () => {
  const show = { text: 'Show', action: { kind: 'query', patch: {} } } as const;
  const document: Document = {
    ...documentOf([{ kind: 'list', id: 'more', title: 'More', items: [{ text: [show] }] }], {
      findings: [['It is slow. ', show]],
    }),
    query: {
      scope: { from: 1.0001e9, to: 1.0003e9, lanes: ['io'], under: 'f' },
      options: { production: ['private_name'] },
    },
  };
  expect(renderText(document)).toBe(
    'run.json · Chrome trace\nFrom 1.00010 s to 1.00030 s\nOnly thread io\nOnly under f\n\nIt is slow.\n',
  );
  expect(renderMarkdown(document)).toContain('Only under `f`\n\nIt is slow.\n');
  expect(html(document)).not.toMatch(/Show|private_name/);
});

test('CSV names the unit of each row where rows differ', () => {
  const rows = [
    ['time', ns(2000)],
    ['memory', { value: 512, unit: 'bytes' }],
  ];
  expect(renderCsv(documentOf([tableOf(['Name', 'p50'], rows)]))).toBe(
    'Name,p50,Unit\ntime,2000,ns\nmemory,512,bytes\n',
  );
});

test('charts, heat maps and flame graphs have a text form', () => {
  const axis = { unit: 'ns', scale: 'linear' } as const;
  const frame = { key: '', start: 0, self: 10 };
  const blocks: Block[] = [
    {
      kind: 'chart',
      id: 'a',
      title: 'A',
      x: axis,
      y: axis,
      plots: [{ label: 'f', style: 'line', points: [{ x: 1, y: null }] }],
    },
    {
      kind: 'heatMap',
      id: 'b',
      title: 'B',
      unit: '',
      rowLabels: ['CPU0'],
      columns: [5],
      columnUnit: 'ns',
      values: [[7]],
    },
    {
      kind: 'flame',
      id: 'c',
      unit: 'ns',
      extent: 20,
      total: 20,
      panes: [
        {
          frames: [
            { ...frame, name: 'f', depth: 0, value: 20 },
            { ...frame, name: 'g', depth: 1, value: 10 },
          ],
        },
      ],
    },
  ];
  expect(markdownRows(renderMarkdown(documentOf(blocks))).map((cells) => cells.join())).toEqual([
    'Series,x,y',
    'f,1 ns,–',
    'At,CPU0',
    '5 ns,7',
    'Call path,Total,Self,Share',
    'f,20 ns,10 ns,100%',
    '· g,10 ns,10 ns,50%',
  ]);
});

test('an empty table says why, and colour is only added on request', () => {
  const empty = documentOf([tableOf(['Name'], [], { empty: 'Nothing matches.' })]);
  for (const render of [renderText, renderMarkdown]) expect(render(empty)).toContain('Nothing matches.');
  expect(renderText(documentOf([MIXED_TABLE]), 'auto', true)).toContain('\u001b[31m3.0×\u001b[0m');
});

test('wide characters keep a terminal’s columns in line', () => {
  const table = tableOf(
    ['Name', 'Time'],
    [
      ['解析', ns(1)],
      ['read', ns(2)],
    ],
  );
  expect(renderText(documentOf([table]))).toContain('解析  1 ns\nread  2 ns\n');
});
