import { posix } from 'node:path';
import type * as vscode from 'vscode';
import type { HintRequest } from '../../engine/client';
import type { SourceHint } from '../../protocol';
import { ownName, pathParts } from '../../protocol/functionName';
import type { ResultTab } from '../resultTab';
import { withSettings } from '../settings';
import { definitionFinder } from './definitionLines';
import { couldBe, functionsIn } from './symbols';

export interface PlacedHint {
  hint: SourceHint;
  /** From 0. */
  line: number;
}

/** The tab's functions that this document defines. Where there is doubt which function a line is, it gets no hint. */
export async function placeHints(document: vscode.TextDocument, tab: ResultTab): Promise<PlacedHint[]> {
  const recorded = await byRecordedPlace(document, tab);
  return recorded.length > 0 ? recorded : byName(document, tab);
}

async function byRecordedPlace(document: vscode.TextDocument, tab: ResultTab): Promise<PlacedHint[]> {
  const { sourceFiles, lineShifts } = tab.services;
  const fileName = posix.basename(document.uri.path);
  const hints = await hintsOf(tab, { fileName });
  const pathsHere = new Set<string>();
  for (const path of new Set(hints.flatMap(({ code }) => code?.file ?? []))) {
    if (pathParts(path).at(-1)?.toLowerCase() !== fileName.toLowerCase()) continue;
    const files = await sourceFiles.candidates(path, tab.sides.flat());
    if (files.length === 1 && String(files[0]) === String(document.uri)) pathsHere.add(path);
  }
  const findDefinition = definitionFinder(document);
  return hints.flatMap((hint) => {
    if (!hint.code || !pathsHere.has(hint.code.file)) return [];
    const expected = lineShifts.follow(document.uri, hint.code.line - 1, tab.shown?.loadedAt ?? 0);
    const line = findDefinition(hint.name, expected);
    return line === undefined ? [] : { hint, line };
  });
}

async function byName(document: vscode.TextDocument, tab: ResultTab): Promise<PlacedHint[]> {
  const symbols = groupBy(await functionsIn(document.uri), ({ parts }) => parts.at(-1));
  if (symbols.size === 0) return [];
  const hints = (await hintsOf(tab, { ownNames: [...symbols.keys()] })).filter(({ code }) => !code);
  return hints.flatMap((hint) => {
    const matches = symbols.get(ownName(hint.name) ?? '')?.filter((symbol) => couldBe(symbol, hint.name)) ?? [];
    return matches.length === 1 ? { hint, line: matches[0].location.range.start.line } : [];
  });
}

async function hintsOf(tab: ResultTab, request: HintRequest): Promise<SourceHint[]> {
  const { shown } = tab;
  const outcome = shown && (await tab.ask((session) => session.hints(withSettings(shown.query), request)));
  return outcome?.status === 'ready' ? outcome.value : [];
}

/** Items without a key are left out. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key | undefined): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
