// The function that a typed name stands for.
import { parseRowKey, UserError } from '../../../protocol';
import type { Selection } from '../../select/selection';
import type { Series } from '../../select/series';

const NAMES_LISTED = 8;

/** The durations of the function of that name, or else of the only one that it is the short or caseless form of. */
export function findFunction(side: Selection, key: string): Series {
  const exact = side.find(key, 'duration');
  if (exact?.grain === 'call') return exact;
  const { name } = parseRowKey(key);
  const wanted = name.toLowerCase();
  const functions = side.series().filter(({ grain, metric }) => grain === 'call' && metric === 'duration');
  const labelled = functions.filter((series) => labelOf(series) === name);
  const named = labelled.length > 0 ? labelled : functions.filter((series) => isNamed(series, wanted));
  const isOutOfScope = side.subjects.some((subject) => subject.name === name && !subject.param);
  if (isOutOfScope)
    throw new UserError(
      `${side.label}: "${name}" has no call that ended and is in scope, so there is no tail to explain.`,
    );
  if (named.length === 1) return named[0];
  if (named.length > 1) throw new UserError(`${side.label}: "${name}" could be several functions: ${listed(named)}.`);
  if (functions.length === 0) throw new UserError(`${side.label}: No calls are in this scope.`);
  const similar = functions.filter((series) => resembles(series.name.toLowerCase(), wanted));
  const hint = similar.length > 0 ? `Did you mean ${listed(similar)}?` : `The most called are ${listed(functions)}.`;
  throw new UserError(`${side.label}: There is no function "${name}". ${hint}`);
}

function labelOf({ name, param }: Series): string {
  return param ? `${name} [${param}]` : name;
}

/** `parse` names `Parse`, `json::parse(char const*)` and `parse (reader.py:12)`. */
function isNamed({ name }: Series, wanted: string): boolean {
  const text = name.toLowerCase();
  const start = text.indexOf(wanted);
  if (start < 0 || wanted === '') return false;
  const bare = text.replace('(anonymous namespace)', '').split('(')[0].trim();
  return text === wanted || bare === wanted || [`::${wanted}`, `.${wanted}`].some((ending) => bare.endsWith(ending));
}

/** It holds the wanted text, or differs from it in one stretch of up to two characters. */
function resembles(name: string, wanted: string): boolean {
  if (name.includes(wanted)) return true;
  const shorter = Math.min(name.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < shorter && name[head] === wanted[head]) head++;
  while (head + tail < shorter && name[name.length - 1 - tail] === wanted[wanted.length - 1 - tail]) tail++;
  return head + tail >= Math.max(3, name.length - 2, wanted.length - 2);
}

function listed(functions: Series[]): string {
  const calls = (series: Series): number => series.stat('count') ?? 0;
  const names = [...functions].sort((a, b) => calls(b) - calls(a)).slice(0, NAMES_LISTED);
  const more = functions.length - names.length;
  return names.map((series) => `"${labelOf(series)}"`).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
