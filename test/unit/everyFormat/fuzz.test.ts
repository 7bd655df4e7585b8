// Damaged copies of every fixture: each gives a report or a message for the user, and never a crash.
// FUZZ_RUNS and FUZZ_SEED make it longer and different.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readFolder } from '../../../src/formats';
import { type Folder, memorySource } from '../../../src/formats/shared/source';
import type { Run } from '../../../src/model';
import { UserError } from '../../../src/protocol';
import { analystOf, fixturePath, loadContent, queryWith } from '../support';
import { contentOf, FILE_FIXTURES, FOLDER_FIXTURES } from './fixtures';

const RUNS = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 40),
  endOnFailure: true,
};
const TOKENS = [
  '"',
  '\\',
  '{',
  '}',
  '[',
  ']',
  ',',
  ';',
  ':',
  '\n',
  ' ',
  '-',
  '0',
  '.',
  'null',
  '1e999',
  '99999999999999999999',
  '\xff\xff\xff\xff',
  '\0',
];

const edit = fc.record({
  kind: fc.constantFrom('cut', 'drop', 'insert', 'overwrite', 'repeat', 'flip', 'number'),
  place: fc.noBias(fc.nat(9999)),
  length: fc.integer({ min: 1, max: 200 }),
  token: fc.constantFrom(...TOKENS),
});
const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
type Edit = typeof edit extends fc.Arbitrary<infer T> ? T : never;

function damaged(original: Buffer, list: Edit[]) {
  const text = list.reduce((text, { kind, place, length, token }) => {
    const at = Math.floor((place / 10_000) * text.length);
    const rest = text.slice(at);
    const tails = {
      cut: '',
      drop: rest.slice(length),
      insert: token + rest,
      overwrite: token + rest.slice(token.length),
      repeat: rest.slice(0, length) + rest,
      flip: String.fromCharCode(rest.charCodeAt(0) ^ (1 << (length % 8))) + rest.slice(1),
      number: rest.replace(/\d[\d.]*/, token),
    };
    return text.slice(0, at) + tails[kind];
  }, original.toString('latin1'));
  return Buffer.from(text, 'latin1');
}

async function expectReportOrMessage(loading: Promise<Run | Run[]>) {
  const runs = await loading.catch((error) => {
    if (!(error instanceof UserError)) throw error;
  });
  if (!runs) return;
  const analyst = analystOf(runs);
  const { tabs, focus } = analyst.report(queryWith());
  analyst.detail(queryWith({ focus }));
  for (const { id } of tabs) expect(analyst.report(queryWith({ view: id })).view).toBe(id);
}

function folderWith(path: string, change: (content: Buffer) => Buffer): Folder {
  const entries = readdirSync(path, { withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ name }) => memorySource(name, [change(readFileSync(join(path, name)))]));
  const folders = entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({ ...folderWith(join(path, name), change), name }));
  return { name: 'input', list: async () => ({ files, folders }) };
}

it.each(FILE_FIXTURES)('$name survives damage', { timeout: 0 }, async ({ id, name }) => {
  const content = contentOf(name);
  const check = (list: Edit[], chosen: boolean) =>
    expectReportOrMessage(loadContent(damaged(content, list), { format: chosen ? id : undefined }));
  await fc.assert(fc.asyncProperty(edits, fc.boolean(), check), RUNS);
});

it.each(FOLDER_FIXTURES)('$name survives damage to any of its files', { timeout: 0 }, async ({ name }) => {
  const fileCount = readdirSync(fixturePath(name), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  ).length;
  const check = (list: Edit[], victim: number) => {
    let index = 0;
    return expectReportOrMessage(
      readFolder(folderWith(fixturePath(name), (content) => (index++ === victim ? damaged(content, list) : content))),
    );
  };
  await fc.assert(fc.asyncProperty(edits, fc.noBias(fc.nat(fileCount - 1)), check), RUNS);
});
