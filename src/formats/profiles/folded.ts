// Folded stacks: `root;...;leaf COUNT`. A differential file has two counts, before and after.
import { SAMPLES } from '../../model';
import type { Position } from '../../protocol';
import { forEachByteLine } from '../shared/byteLines';
import type { FileFormat } from '../shared/format';
import type { Head } from '../shared/head';
import { Interner } from '../shared/interner';
import { parseNumber } from '../shared/localeNumber';
import { ROOT, SampleBuilder } from './sampleBuilder';

const SEMICOLON = 59;
const HASH = 35;
const COUNT = /\s\d+([.,]\d+)?$/;

const contentOf = (head: Head): string[] =>
  head.lines.map((line) => line.trim()).filter((line) => line && line[0] !== '#');

export const foldedStacks: FileFormat = {
  id: 'folded',
  title: 'Folded stacks',

  sniff(head) {
    const isNamedSo = /\.(folded|collapsed)(\.\w+)?$/i.test(head.name);
    if (!isNamedSo && !head.text.includes(';')) return 0;
    const lines = contentOf(head).slice(0, 200);
    const stacks = lines.filter(isStack);
    const nested = lines.filter((line) => line.includes(';'));
    const nestedStacks = stacks.filter((line) => line.includes(';'));
    if (isNamedSo) return stacks.length > 0 || !head.complete ? 2 : 0;
    const isOneLongStack =
      !head.complete && lines.length === 1 && /^[^\s;{[]+(;[^\s;]+){20}/.test(lines[0].slice(0, 5000));
    if (isOneLongStack) return 1;
    // A table's header has semicolons and no count. Only a last line may lack it, where the file was cut.
    return nestedStacks.length > 0 &&
      nestedStacks[0] === nested[0] &&
      nestedStacks.length + 1 >= 0.9 * nested.length &&
      stacks.length >= lines.length / 3
      ? 2
      : 0;
  },

  async read(input, out) {
    const counted = contentOf(input.head).filter((line) => /\d$/.test(line));
    const isDifferential = counted.length > 1 && counted.every((line) => / \d+ \d+$/.test(line.slice(-50)));
    const samples = new SampleBuilder(out, isDifferential ? 2 : 1);
    const names = new Interner();
    const subjects: number[] = [];
    const counts = [0, 0];

    await forEachByteLine(input, ({ bytes, view }, start, end, line) => {
      while (start < end && bytes[start] <= 32) start++;
      if (start === end || bytes[start] === HASH) return;
      for (let i = 0; i < samples.weights.length; i++) {
        const countEnd = end;
        while (end > start && bytes[end - 1] > 32) end--;
        counts[i] = parseNumber(bytes.toString('latin1', end, countEnd));
        while (end > start && bytes[end - 1] <= 32) end--;
        if (end === start || !(counts[i] >= 0 && counts[i] < Infinity)) {
          return out.problem(
            'line-unreadable',
            'loss',
            '{n} {line is|lines are} not a stack with a count, and left out.',
            line,
          );
        }
      }
      let node = ROOT;
      for (let from = start, to = start; from < end; from = ++to) {
        while (to < end && bytes[to] !== SEMICOLON) to++;
        const id = names.id(view, from, to);
        if (id === subjects.length) {
          const name = names.text(id);
          subjects.push(out.subject(name || '(unnamed)', '', { code: positionIn(name) }));
        }
        node = samples.node(node, subjects[id]);
      }
      const row = samples.add(node);
      for (let i = 0; i < samples.weights.length; i++) samples.weights[i][row] = counts[i];
    });
    samples.finish(isDifferential ? [SAMPLES, { ...SAMPLES, metric: 'samples before' }] : [SAMPLES]);
  },
};

/** Unlike a sentence or a row of a table, it has no space after a semicolon and ends in a name and a count. */
function isStack(line: string): boolean {
  const count = COUNT.exec(line.slice(-40))?.[0];
  if (!count || line.includes('; ')) return false;
  const leaf = line.slice(line.lastIndexOf(';') + 1, -count.length);
  return /[^\s\d.,:+-]/.test(leaf) && !leaf.endsWith(',');
}

/** py-spy writes "name (file.py:12)". */
function positionIn(name: string): Position | undefined {
  const [, file, line] = /^\(([^()]+\.\w+):(\d+)\)$/.exec(name.slice(name.lastIndexOf(' (') + 1)) ?? [];
  return file ? { file, line: Number(line) } : undefined;
}
