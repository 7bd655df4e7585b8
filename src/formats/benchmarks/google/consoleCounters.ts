// The counters that follow the iteration count in a console row. A free label comes after them.
import type { Direction } from '../../../protocol';
import { parseNumber } from '../../shared/localeNumber';

export interface Counter {
  name: string;
  /** As the JSON would give it. */
  value: number;
  better?: Direction;
}

/** "56.2Gi/s", "420u", "60.6ns". */
const VALUE = /^(-?(?:\d[\d.,]*(?:e[+-]?\d+)?|inf|nan))(?:([kKMGTPEZY])(i?)|([munpfazy]))?(\/s|s|%)?$/;
/** Before 1.5 the two standard rates had no names: "4.5GB/s 1.2M items/s". */
const UNNAMED_RATE = /^(\d[\d.]*[kMGTP]?)(B| items)\/s(?!\S)/;
/** A name may hold spaces, but then it is told from a label only by the value after it. */
const NAMED = /^([^\s=]+(?: [^\s=]+){0,5})=(\S+)/;

/** Undefined for a word of the label. */
function counterOf(name: string, text: string, isBinary = name === 'bytes_per_second'): Counter | undefined {
  const [, digits, large, binaryMark, small, kind] = VALUE.exec(text) ?? [];
  if (!digits) return undefined;
  // Before 1.8.3, multiples of 1024 had no "i".
  const base = binaryMark || isBinary ? 1024 : 1000;
  const scale = large ? base ** ('KMGTPEZY'.indexOf(large.toUpperCase()) + 1) : 1;
  const divisor = small ? 1000 ** ('munpfazy'.indexOf(small) + 1) : 1;
  const better = kind === '/s' ? 'higher' : kind === 's' ? 'lower' : undefined;
  return { name, value: (parseNumber(digits, 'either') * scale) / divisor, better };
}

/** Counters written as `name=value`. */
export function countersIn(text: string): Counter[] {
  const counters: Counter[] = [];
  for (let rest = text.trim(); ;) {
    const rate = UNNAMED_RATE.exec(rest);
    const match = rate ?? NAMED.exec(rest);
    if (!match) return counters;
    const counter = rate
      ? counterOf(rate[2] === 'B' ? 'bytes_per_second' : 'items_per_second', `${rate[1]}/s`, true)
      : counterOf(match[1], match[2]);
    if (!counter) return counters;
    counters.push(counter);
    rest = rest.slice(match[0].length).trimStart();
  }
}

/** Counters in columns under `titles`, which may hold spaces. Both texts start where the iterations' column ends. */
export function countersUnder(titles: string, text: string): Counter[] {
  const words = text.trim().split(/\s+/);
  const count = [...words, ''].findIndex((word) => !VALUE.test(word));
  if (count === 0) return countersIn(text);
  const titleWords = titles.trim().split(/\s+/);
  const names = titleWords.length <= count ? titleWords : alignedNames(titles, text, count);
  return names.flatMap((name, i) => counterOf(name, words[i]) ?? []);
}

/** Titles and values are right-aligned, though a value wider than its column pushes the later ones along. */
function alignedNames(titles: string, text: string, count: number): string[] {
  const names: string[] = [];
  let start = 0;
  let pushed = 0;
  for (const { 0: cell, index } of [...text.matchAll(/\s+\S+/g)].slice(0, count)) {
    const end = index + cell.length - pushed;
    const name = titles.slice(start, `${titles} `.lastIndexOf(' ', end)).trimEnd();
    if (!name) break;
    names.push(name.trim());
    start += name.length;
    pushed += end - start;
  }
  return names;
}
