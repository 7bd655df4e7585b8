// Documents written by hand, for the tests of every renderer.
import type { Block, Cell, Document, Report, TableBlock } from '../../../src/protocol';

export const HOSTILE_NAMES = [
  '<img src="missing.png" onerror="document.title=`ran`">',
  '</script><script>document.title="ran"</script><!--',
  '[click](command:workbench.action.quit)',
  '**bold** `code` | cell',
  '=SUM(1,2)',
  '@someone #12',
  '\u001b[31mred\u001b]0;title\u0007',
  'two\nlines',
  '__proto__',
  "$& $' $1",
];

export function tableOf(titles: string[], rows: Cell[][], more: Partial<TableBlock> = {}): TableBlock {
  return {
    kind: 'table',
    id: 'table',
    columns: titles.map((title, i) => ({ id: `c${i}`, title, role: i === 0 ? 'name' : 'number' })),
    rows: rows.map((cells, i) => ({ key: `row ${i}`, cells })),
    firstRow: 0,
    totalRows: rows.length,
    ...more,
  };
}

export function documentOf(blocks: Block[], more: Partial<Report> = {}): Document {
  return {
    report: {
      sides: [{ label: 'run.json', facts: [['Chrome trace']] }],
      problems: [],
      findings: [],
      notes: [],
      buttons: [],
      exports: [],
      view: 'functions',
      tabs: [{ id: 'functions', title: 'Functions' }],
      filterLabel: 'Filter',
      controls: [],
      scopeChoices: { laneNoun: 'thread', lanes: [] },
      blocks,
      ...more,
    },
  };
}

export const ns = (value: number) => ({ value, unit: 'ns' });

/** A cell of every kind that has a text form, and what each must read as. */
export const MIXED_TABLE = tableOf(
  ['Name', 'Calls', 'p99', 'Change'],
  [
    ['parse', { value: 3000, unit: 'count' }, ns(161_200), { value: 2, unit: 'change', tone: 'worse' }],
    [
      { text: 'copy', detail: '4096' },
      { value: 1, unit: 'count' },
      { missing: 'no values' },
      { value: -0.24, unit: 'change' },
    ],
  ],
);
export const MIXED_TEXTS = [
  ['Name', 'Calls', 'p99', 'Change'],
  ['parse', '3,000', '161 µs', '3.0×'],
  ['copy [4096]', '1', '–', '−24%'],
];

/** Every place where an input's text can stand holds a name that means something to some renderer. */
export const HOSTILE_DOCUMENT = documentOf(
  [
    tableOf(
      ['Name', HOSTILE_NAMES[4]],
      HOSTILE_NAMES.map((name) => [{ text: name }, { value: 1, unit: 'count' }]),
      { title: HOSTILE_NAMES[0] },
    ),
    { kind: 'list', id: 'list', items: HOSTILE_NAMES.map((name) => ({ text: [name] })) },
  ],
  {
    sides: [{ label: `</title>${HOSTILE_NAMES[1]}`, facts: [] }],
    problems: HOSTILE_NAMES.map((file) => ({ code: 'x', severity: 'loss', message: file, count: 1, file, lines: [] })),
    findings: HOSTILE_NAMES.map((text) => [{ text, code: true }, ' is slow.']),
  },
);
