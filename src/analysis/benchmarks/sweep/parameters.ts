// The numbers in a result's name and param that a sweep could run over: "BM_copy/4096/threads:2", "size=64", "4kB".
import type { Subject } from '../../../model';

export interface Parameter {
  /** Its label, or else its place among the unlabelled numbers. */
  name: string;
  value: number;
  inBytes: boolean;
  /** The name and param without it: what the points of one line share. */
  line: string;
}

const NUMBER =
  /(?<![\w.#])(?:([A-Za-z_]\w{0,40})(?:=|: ?))?\+?(\d{1,18}(?:\.\d{1,9})?)(?:([kKMG])i?)?(By(?:tes)?|bytes|B|items)?(?:(?![\w.])|(?<=[a-zB])(?=x\d))/g;
/** These number things that are alike, and so have no order to draw a line along. */
const NOT_A_SWEEP = /^(rank|group|seed|id|repeats|iterations|min_time|min_warmup_time)$/i;
const LONGEST_NAME = 1000;

export function parametersOf({ name, param }: Pick<Subject, 'name' | 'param'>): Parameter[] {
  const text = param ? `${name} ${param}` : name;
  if (text.length > LONGEST_NAME) return [];
  const parameters: Parameter[] = [];
  let unlabelled = 0;
  for (const { 0: whole, 1: label, 2: digits, 3: prefix, 4: unit = '', index } of text.matchAll(NUMBER)) {
    const [before, after] = [text.slice(0, index), text.slice(index + whole.length)];
    if (NOT_A_SWEEP.test(label ?? '') || /\b(rank|fork) $/.test(before)) continue;
    const inBytes = /^b/i.test(unit);
    const base = inBytes || prefix === 'K' ? 1024 : 1000;
    // Go ends each name with the number of CPUs that it ran on.
    const isCpuCount =
      !label && before.endsWith('-') && index + whole.length === name.length && name.startsWith('Benchmark');
    if (!label && !isCpuCount) unlabelled++;
    parameters.push({
      name: label ?? (isCpuCount ? 'CPUs' : unlabelled === 1 ? 'size' : `argument ${unlabelled}`),
      value: Number(digits) * base ** (prefix ? 'KMG'.indexOf(prefix.toUpperCase()) + 1 : 0),
      inBytes,
      line:
        /(^|[\s/-])$/.test(before) && /^($|[\s/])/.test(after) && before
          ? before.slice(0, -1) + after
          : `${before}*${after}`,
    });
  }
  return parameters;
}
