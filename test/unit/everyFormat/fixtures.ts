// Every entry of test/fixtures/<format id>/, so that a new format is guarded as soon as it has fixtures.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { FORMATS } from '../../../src/formats/registry';
import { fixturePath } from '../support';

export const FIXTURES = readdirSync(fixturePath(''))
  .filter((id) => FORMATS.some((format) => format.id === id))
  .flatMap((id) => readdirSync(fixturePath(id)).map((entry) => ({ id, name: `${id}/${entry}` })));

export const FILE_FIXTURES = FIXTURES.filter(({ name }) => statSync(fixturePath(name)).isFile());
export const FOLDER_FIXTURES = FIXTURES.filter((fixture) => !FILE_FIXTURES.includes(fixture));

/** The bytes of a fixture, without any gzip around them. */
export function contentOf(name: string) {
  const bytes = readFileSync(fixturePath(name));
  return bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes;
}
