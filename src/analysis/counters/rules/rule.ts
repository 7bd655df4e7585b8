// The built-in ratios are data, in this folder. What each means is in model/counters/ratioMeanings.ts.

/** A counter, by the name that files give it and, for those that name events by code, by its code. */
export interface Term {
  name: string;
  code?: string;
}

/** scale × the product of `above` / the product of `below`. */
export interface RatioRule {
  name: string;
  above: Term[];
  /** Empty for a rate, which divides by the seconds of the interval. */
  below: Term[];
  scale: number;
}

export interface Cpu {
  name: string;
  /** Other names that `--cpu` takes. */
  aliases: string[];
  /** The PMUs whose raw event codes its rules give. */
  pmus: RegExp;
  rules: RatioRule[];
}

/** A ratio's name, its numerator's name and code, and a factor on the family's scale. */
type Entry = [name: string, numerator: string, code?: string, factor?: number];

export function per(denominator: Term | 'second', scale: number, entries: Entry[]): RatioRule[] {
  return entries.map(([name, numerator, code, factor = 1]) => ({
    name,
    above: [{ name: numerator, code }],
    below: denominator === 'second' ? [] : [denominator],
    scale: scale * factor,
  }));
}

export const MIB = 2 ** 20;
