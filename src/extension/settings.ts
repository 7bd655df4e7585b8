import { isAbsolute, join } from 'node:path';
import * as vscode from 'vscode';
import type { SessionSettings } from '../engine/client';
import { type Direction, DISPLAY_UNITS, type DisplayUnit, type Query, type RatioDefinition } from '../protocol';

const POLL_SECONDS = { least: 0.1, usual: 1, most: 3600 };

/** settings.json can hold anything, so a value that the manifest does not allow gives way to the default. */
function setting<T>(name: string, isValid: (value: unknown) => value is T): T | undefined {
  const value = vscode.workspace.getConfiguration('tracestat').get(name);
  return isValid(value) ? value : undefined;
}

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';
const isAmount = (value: unknown): value is number => typeof value === 'number' && value >= 0;
const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isDirection = oneOf<Direction>(['lower', 'higher']);

function oneOf<T>(choices: readonly T[]): (value: unknown) => value is T {
  return (value): value is T => choices.includes(value as T);
}

function isRatio(value: unknown): value is RatioDefinition {
  if (!isObject(value)) return false;
  const { name, numerator, denominator, scale = 1, better = 'lower' } = value as RatioDefinition;
  return [name, numerator, denominator].every(isText) && Number.isFinite(scale) && isDirection(better);
}

export function displayUnit(): DisplayUnit {
  return setting('unit', oneOf(DISPLAY_UNITS)) ?? 'auto';
}

/** The unit is part of the page's own state, since the page formats the numbers. */
export function startingQuery(): Query {
  return { scope: {}, options: { unit: displayUnit() } };
}

/** Fills in the options that the page leaves open. They are not saved with it, so a changed setting reaches old tabs. */
export function withSettings(query: Query): Query {
  const directions = Object.entries(setting('better', isObject) ?? {}).filter(([, value]) => isDirection(value));
  return {
    ...query,
    options: {
      percentileMethod: setting('percentileMethod', oneOf(['linear', 'weibull'] as const)),
      threshold: setting('compare.threshold', isAmount),
      ratios: setting('counters.ratios', Array.isArray)?.filter(isRatio),
      cpu: setting('counters.cpu', isText),
      kernelMarker: setting('ranking.kernelMarker', isText),
      ...query.options,
      better: { ...Object.fromEntries(directions), ...query.options.better },
    },
  };
}

export function sessionSettings(): SessionSettings {
  const folder = setting('ranking.productionFolder', isText);
  const roots = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
  return {
    memoryMb: setting('memoryBudget', isAmount) || undefined,
    productionFolders: !folder ? [] : isAbsolute(folder) ? [folder] : roots.map(({ uri }) => join(uri.fsPath, folder)),
  };
}

export function pollSeconds(): number {
  const { least, usual, most } = POLL_SECONDS;
  return Math.min(Math.max(setting('live.intervalSeconds', isAmount) ?? usual, least), most);
}

export function isEnabled(name: 'reloadOnChange' | 'sourceHints.enabled'): boolean {
  return vscode.workspace.getConfiguration('tracestat').get(name) !== false;
}
