import { Selection } from '../analysis/select/selection';
import type { Series } from '../analysis/select/series';
import { readFile } from '../formats';
import { candidatesFor } from '../formats/detect';
import { Input } from '../formats/shared/input';
import { MAX_EDITOR_CHARS } from '../formats/shared/json';
import { memorySource } from '../formats/shared/source';
import type { Subject } from '../model';
import { type Options, type Problem, rowKey, UserError } from '../protocol';
import { Lines } from './lines';

/** A benchmark, counter or function of the text. One that was never measured has no series. */
export interface Entry {
  subject: Subject;
  /** From 0, in rising order. */
  lines: number[];
  /** The leading metric comes first. */
  series: Series[];
}

export interface ResultText {
  lines: Lines;
  entries: Entry[];
  problems: Problem[];
  options: Options;
}

/** A few kilobytes of text can stand for millions of values. */
const MEMORY_BUDGET_BYTES = 256 * 2 ** 20;

/** Undefined for text that is no result, or is too long to read on every edit. */
export async function readResultText(name: string, text: string, options: Options): Promise<ResultText | undefined> {
  if (text.length > MAX_EDITOR_CHARS) return undefined;
  const source = memorySource(name, [Buffer.from(text)]);
  const { formats, score } = candidatesFor((await Input.open(source)).head);
  // Any table of numbers can be summarized on request, but that does not make it a result.
  if (formats.length !== 1 || score < 2) return undefined;

  try {
    const run = await readFile(source, { format: formats[0].id, memoryBudget: MEMORY_BUDGET_BYTES });
    const side = new Selection(name, [run], {}, options);
    return { lines: new Lines(text), entries: entriesOf(side), problems: run.problems, options };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (score < 3 || error.remedy) return undefined;
    return { lines: new Lines(text), entries: [], problems: [refusal(error.message.slice(name.length + 2))], options };
  }
}

function entriesOf(side: Selection): Entry[] {
  const entries = new Map<string, Entry>();
  for (const subject of side.runs[0].subjects) {
    const entry = entries.get(rowKey(subject)) ?? { subject, lines: [], series: [] };
    entries.set(rowKey(subject), entry);
    for (const line of subject.lines ?? []) entry.lines.push(line - 1);
  }
  for (const series of side.series()) {
    const siblings = entries.get(rowKey(series.subject))?.series;
    if (series.metric === series.subject.leadingMetric) siblings?.unshift(series);
    else siblings?.push(series);
  }
  for (const { lines } of entries.values()) lines.sort((a, b) => a - b);
  return [...entries.values()];
}

function refusal(message: string): Problem {
  return {
    code: 'unreadable',
    severity: 'error',
    message,
    count: 1,
    lines: [Number(/\bLine (\d+)/.exec(message)?.[1] ?? 1)],
  };
}
