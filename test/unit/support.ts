// Boundaries for tests: bytes in, figures out.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Analyst } from '../../src/analysis';
import { loadHere } from '../../src/engine/load';
import { type LoadOptions, readFile } from '../../src/formats';
import { memorySource } from '../../src/formats/shared/source';
import type { Run } from '../../src/model';
import { applyPatch, EMPTY_QUERY, type JsonEnvelope, type JsonSeries, type QueryPatch } from '../../src/protocol';

export const fixturePath = (name: string) => join(import.meta.dirname, '..', 'fixtures', name);
export const fixtureText = (name: string) => readFileSync(fixturePath(name), 'utf8');

/** The runs of a file or folder under test/fixtures. */
export const loadFixture = (name: string, options: LoadOptions = {}) =>
  loadHere({ name, path: fixturePath(name) }, options);

/** The run that some text or bytes hold, fed in chunks of `chunkBytes`. */
export const loadContent = (content: string | Uint8Array, options: LoadOptions = {}, chunkBytes?: number) =>
  readFile(memorySource('input', [Buffer.from(content)], chunkBytes), options);

export const queryWith = (patch: QueryPatch = {}) => applyPatch(EMPTY_QUERY, patch);

/** An analyst over sides that are each one run or several. */
export const analystOf = (...sides: (Run | Run[])[]) =>
  new Analyst(sides.map((runs, i) => ({ label: `side ${i + 1}`, runs: [runs].flat() })));

/** What `tracestat summary --format json` prints, with a way to look up one series. */
export function summaryOf(runs: Run | Run[], patch: QueryPatch = {}) {
  const json: JsonEnvelope & { series: JsonSeries[] } = JSON.parse(
    JSON.stringify(analystOf(runs).json(queryWith({ view: 'summary', ...patch }))),
  );
  const find = (name: string, metric?: string, param?: string) =>
    json.series.find(
      (each) =>
        each.name === name &&
        (!metric || each.metric === metric) &&
        (param === undefined || (each.param ?? '') === param),
    );
  return { ...json, find };
}
