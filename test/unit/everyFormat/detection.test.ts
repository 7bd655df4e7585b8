import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { FORMATS } from '../../../src/formats/registry';
import { loadContent, loadFixture, summaryOf } from '../support';
import { contentOf, FILE_FIXTURES, FIXTURES } from './fixtures';

it.each(FORMATS)('$id has fixtures', ({ id }) => {
  expect(FIXTURES.map((fixture) => fixture.id)).toContain(id);
});

it.each(FIXTURES)('$name is claimed by its own format and no other', async ({ id, name }) => {
  expect((await loadFixture(name))[0].format.id).toBe(id);
});

it.each(FILE_FIXTURES)('$name reads the same renamed, gzipped and in tiny chunks', async ({ name }) => {
  const expected = summaryOf(await loadFixture(name)).series;
  const content = contentOf(name);
  expect(summaryOf(await loadContent(content, {}, 7)).series).toEqual(expected);
  expect(summaryOf(await loadContent(gzipSync(content), {}, 61)).series).toEqual(expected);
});
