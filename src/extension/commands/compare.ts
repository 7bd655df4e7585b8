import * as vscode from 'vscode';
import { type Query, UserError } from '../../protocol';
import { pickText } from '../messages';
import type { ResultTab } from '../resultTab';
import type { Services } from '../services';
import { PREVIOUS_SCHEME } from '../sideRequests';
import { openResult, sideLabels, type Sides } from '../tabAddress';
import { asSeen, chosenInputs, type Target } from './chosenInput';
import { oldestFirst } from './inputAge';
import { pickResults } from './pickResults';

export async function compareSelected(services: Services, _clicked?: Target, selected?: unknown): Promise<void> {
  if (!Array.isArray(selected) || selected.length < 2) {
    throw new UserError('Select two or more files or folders in the Explorer first.');
  }
  await openComparison(
    (selected as vscode.Uri[]).map((input) => [input]),
    services,
  );
}

export async function compareWith(services: Services, target?: Target): Promise<void> {
  const inputs = await chosenInputs(target);
  if (inputs.length > 0) await compareInputsWith(inputs, services);
}

export async function compareInputsWith(inputs: vscode.Uri[], services: Services): Promise<void> {
  const title = `Compare ${sideLabels([inputs])[0]} with`;
  const others = await pickResults({ title, near: inputs[0], taken: inputs }, services);
  if (others.length > 0) await openComparison([others, inputs], services);
}

async function openComparison(sides: Sides, services: Services): Promise<void> {
  const seen = await Promise.all(sides.map((side) => Promise.all(side.map((input) => asSeen(input, services)))));
  await openResult(await oldestFirst(seen));
}

export async function compareWithPrevious({ id, reloads, sides: [inputs] }: ResultTab, query: Query): Promise<void> {
  const previous = inputs[0].with({ scheme: PREVIOUS_SCHEME, query: `${id}:${reloads}`, fragment: 'previous' });
  await openResult([[previous], inputs], { query: { ...query, view: undefined, sort: undefined, choices: undefined } });
}

/** A tab's address lists its inputs, so the larger comparison is a new tab, which takes the place of this one. */
export async function addRuns(tab: ResultTab, query: Query): Promise<void> {
  const { base = 0 } = query;
  const labels = sideLabels(tab.sides);
  const choices = tab.sides
    .map((side, index) => ({ label: pickText(labels[index]), description: index === base ? 'base' : 'new', side }))
    .filter(({ side }) => side[0].scheme !== PREVIOUS_SCHEME);
  const chosen =
    choices.length === 1
      ? choices[0]
      : await vscode.window.showQuickPick(choices, { title: 'Add Runs to Which Side?' });
  if (!chosen) return;
  const title = `Add Runs of the Same Code as ${chosen.label}`;
  const runs = await pickResults({ title, near: chosen.side[0], taken: tab.sides.flat(), many: true }, tab.services);
  if (runs.length === 0) return;
  const sides = tab.sides.map((side) => (side === chosen.side ? [...side, ...runs] : side));
  await openResult(sides, { viewColumn: tab.panel.viewColumn, query });
  tab.panel.dispose();
}
