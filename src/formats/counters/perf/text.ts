// perf stat's usual output. It goes to standard error, so the measured program's own output may surround it.
import { eventMeaning } from '../../../model/counters/eventMeanings';
import { UserError } from '../../../protocol';
import type { FileFormat } from '../../shared/format';
import type { RunBuilder } from '../../shared/runBuilder';
import { METRIC_ONLY, unreadableRow } from './caveats';
import { Counts } from './counts';
import { type PerfRow, STARTED_ON } from './row';
import type { LineReader } from './scanner';
import { TextRowParser } from './textRow';
import { TextScanner } from './textScanner';

const TITLE = 'Performance counter stats for ';
const INTERVAL_HEADER = /^# +time +(?:\w+ +){0,2}counts +(?:unit +)?events/m;
const METRICS_HEADER = /^# {2,}time .*\r?\n +\d+\.\d{9} /m;
const STAMP = /(?<![\d.])\d{1,9}\.\d{9}[ \t]/;
const STARTS_AS_ROW = /^\s*(\d[\d,.]*\s|<not |CPU\d|S\d)/;
/** A row of the metric alone, or one of `--table`, which lists what the footer sums up. */
const HOLDS_NO_COUNT = /^\s*(\d+\.\d{9}\s+)?((CPU|S|N)\d\S*\s+(\d+\s+)?)?(#|$)|^\s*[\d.,]+ \([+-][\d.,]+\)/;
const WORTH_PARSING = /\d\.\d{9} |<not |cycles|instructions|-clock|-misses|-faults/;

export const perfStatText: FileFormat = {
  id: 'perf-stat',
  title: 'perf stat output',

  sniff({ text, lines }) {
    if (/^[^"\n]{0,80}Performance counter stats for /m.test(text) || INTERVAL_HEADER.test(text)) return 3;
    if (METRICS_HEADER.test(text)) return 2;
    if (!WORTH_PARSING.test(text)) return 0;
    const parser = new TextRowParser();
    const isRow = (line: string): boolean => {
      const row = parser.parse(line);
      return row !== undefined && (isKnown(row) || (row.time !== undefined && /^ +\S+ {3}/.test(line)));
    };
    return lines.slice(0, 200).filter(isRow).length >= 2 ? 2 : 0;
  },

  async read(input, out) {
    const counts = new Counts(out, input.source.size);
    const hasTitles = input.head.text.includes(TITLE);
    await new TextScanner(counts, new TextLines(counts, out, hasTitles)).read(input);
    if (counts.isEmpty) throw new UserError(METRIC_ONLY);
    counts.finish();
  },
};

class TextLines implements LineReader {
  readonly separator = ' ';
  private readonly parser = new TextRowParser();
  /** The part of a titled run that is being read. */
  private part: 'none' | 'counts' | 'footer' = 'none';
  /** What a logger puts before each line of that run, such as a time. */
  private prefixLength = 0;

  constructor(
    private readonly counts: Counts,
    private readonly out: RunBuilder,
    /** Without titles the text is an excerpt, whose rows must be told by their looks. */
    private hasTitles: boolean,
  ) {}

  read(whole: string, number: number, ended: boolean): ReturnType<LineReader['read']> {
    const { counts, parser, part } = this;
    const line = whole[0] === ' ' ? whole : whole.slice(this.prefixLength);
    const row = parser.parse(line) ?? rowAfterOutput(parser, whole);
    if (!row) return void this.readOther(whole, line, number, ended);
    const isFooter = row.label.unit === 's' && line.includes('seconds');
    const isPerfs =
      row.time !== undefined ||
      part === 'counts' ||
      (part === 'footer' && isFooter) ||
      (!this.hasTitles && (isKnown(row) || /^\s.* {2}#/.test(line)));
    if (!isPerfs) return undefined;
    const mayBeCut = !ended && line.endsWith(row.label.event) && !isKnown(row) && !counts.hasSeen(row.label);
    if (mayBeCut) return void unreadableRow(this.out, number, ended);
    if (isFooter && part === 'counts') this.part = 'footer';
    const added = counts.add(row, number);
    return added && { ...added, row };
  }

  private readOther(whole: string, line: string, number: number, ended: boolean): void {
    const title = whole.indexOf(TITLE);
    if (title >= 0) {
      const { command, repeated } = parseTitle(whole.slice(title + TITLE.length));
      this.counts.startRun(command, repeated);
      this.part = 'counts';
      this.hasTitles = true;
      this.prefixLength = whole.slice(0, title).trim() ? title - 1 : 0;
    } else if (line.includes(STARTED_ON)) this.counts.startInvocation();
    else if (this.part === 'counts' ? STARTS_AS_ROW.test(line) : /^ +\d+\.\d{9}(\s|$)/.test(line)) {
      if (!HOLDS_NO_COUNT.test(line) || !ended) unreadableRow(this.out, number, ended);
    }
  }
}

function isKnown({ label, value }: PerfRow): boolean {
  return typeof value === 'string' || eventMeaning(label.event) !== undefined;
}

/** An interval's row may follow a logger's prefix, or program output that had no line end. */
function rowAfterOutput(parser: TextRowParser, line: string): PerfRow | undefined {
  const start = line.search(STAMP);
  const row = start > 0 ? parser.parse(line.slice(start)) : undefined;
  return row?.time === undefined ? undefined : row;
}

/** Reads `'./a.out' (5 runs):`. Process ids change from run to run, and so tell no commands apart. */
function parseTitle(text: string): { command: string; repeated: boolean } {
  const title = text.trimEnd();
  const command = /^(process|thread) id /.exec(title)?.[1] ?? /^'(.*)'/.exec(title)?.[1] ?? title.replace(/^'/, '');
  return { command, repeated: /\(\d+ runs\):$/.test(title) };
}
