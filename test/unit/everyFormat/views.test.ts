// Every view of every fixture, alone and against itself, in every output.
import { expect, it } from 'vitest';
import { exportAs } from '../../../src/engine/exporting';
import { analystOf, loadFixture, queryWith } from '../support';
import { FIXTURES } from './fixtures';

/** NaN and Infinity would reach the panel as null. */
function expectPlainJson(value: unknown, where: string) {
  const faults: string[] = [];
  JSON.stringify(value, (key, each) => {
    if (typeof each === 'number' && !Number.isFinite(each)) faults.push(`${where}: ${key} is ${each}`);
    return each;
  });
  expect(faults).toEqual([]);
}

it.each(FIXTURES)('$name gives a valid report in every view', async ({ name }) => {
  const runs = await loadFixture(name);
  for (const analyst of [analystOf(runs), analystOf(runs, runs)]) {
    for (const scope of [{}, { from: 1e15 }]) {
      for (const { id: view } of analyst.report(queryWith({ scope })).tabs) {
        const query = queryWith({ view, scope });
        const report = analyst.report(query);
        expectPlainJson(report, view);
        expectPlainJson(analyst.detail({ ...query, focus: report.focus }), `${view} detail`);
        expectPlainJson(analyst.json(query), `${view} JSON`);
        for (const block of report.blocks) {
          if (block.kind === 'table')
            for (const row of block.rows) expect(row.cells).toHaveLength(block.columns.length);
        }
        for (const format of ['text', 'csv', 'markdown'] as const) {
          expect((await exportAs(analyst, query, format)).text).not.toMatch(/\bundefined\b|\[object /);
        }
      }
    }
  }
});

it.each(FIXTURES)('$name shows no change against itself', async ({ name }) => {
  const runs = await loadFixture(name);
  const json = analystOf(runs, runs).json(queryWith({ view: 'changes' })) as unknown as { rows: { verdict: string }[] };
  expect(json.rows.length).toBeGreaterThan(0);
  expect(json.rows.filter(({ verdict }) => verdict !== 'same' && verdict !== 'unsure')).toEqual([]);
});
