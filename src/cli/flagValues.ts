// Parsers of flag values. Each refuses with what it expected.
import { InvalidArgumentError } from 'commander';
import { type Direction, type GroupBy, isStatId, parseTime, type RatioDefinition, type StatId } from '../protocol';

const STAT_ALIASES: Record<string, StatId> = { median: 'p50', avg: 'mean', calls: 'count' };

export function statList(text: string): StatId[] {
  const stats = text.split(',').map((word) => {
    const id = word.trim().toLowerCase();
    if (isStatId(id)) return id;
    if (Object.hasOwn(STAT_ALIASES, id)) return STAT_ALIASES[id];
    throw new InvalidArgumentError(
      `"${word}" is not one of count, sum, total, min, max, mean, stddev, geomean, or p0 to p100.`,
    );
  });
  return [...new Set(stats)];
}

/** A number from `least` up to, but not including, `limit`. */
export function numberIn(least: number, limit = Infinity): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text.replace(/%$/, ''));
    if (value >= least && value < limit) return value;
    throw new InvalidArgumentError(
      `Expected a number from ${least}${limit < Infinity ? ` to below ${limit}` : ' up'}.`,
    );
  };
}

export function regularExpression(text: string): string {
  try {
    new RegExp(text);
    return text;
  } catch (error) {
    throw new InvalidArgumentError(`${(error as Error).message}.`);
  }
}

export function groupBy(text: string): GroupBy {
  if (/^(name|category|thread|arg:.+)$/.test(text)) return text as GroupBy;
  throw new InvalidArgumentError('Expected name, category, thread or arg:KEY.');
}

export function oneMore(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** `name|numerator|denominator|scale`, as the Graviton runbook's `--custom_ctr`. The scale may be left out. */
export function oneMoreRatio(text: string, earlier: RatioDefinition[] = []): RatioDefinition[] {
  const [name, numerator, denominator, scale = '1', ...extra] = text.split('|').map((part) => part.trim());
  if (
    !name ||
    !numerator ||
    !denominator ||
    extra.length > 0 ||
    !Number.isFinite(Number(scale)) ||
    Number(scale) === 0
  ) {
    throw new InvalidArgumentError("Expected 'name|numerator|denominator' or 'name|numerator|denominator|scale'.");
  }
  return [...earlier, { name, numerator, denominator, scale: Number(scale) }];
}

export function oneMoreDirection(text: string, earlier: Record<string, Direction> = {}): Record<string, Direction> {
  const [, name, direction] = /^(.+)=(higher|lower)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Expected NAME=higher or NAME=lower.');
  return { ...earlier, [name]: direction as Direction };
}

export function time(text: string): number {
  const ns = parseTime(text);
  if (ns === undefined) throw new InvalidArgumentError('Expected a time with its unit, such as 250us, 10ms or 2s.');
  return ns;
}
