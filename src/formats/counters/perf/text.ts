// perf stat's usual output. It goes to standard error, so the measured program's own output may surround it.
import { eventMeaning } from '../../../model/counters/eventMeanings';
import { UserError } from '../../../protocol';
import type { FileFormat } from '../../shared/format';
import { METRIC_ONLY, unreadableRow } from './caveats';
import { Counts } from './counts';
import { type PerfRow, STARTED_ON } from './row';
import { TextRowParser } from './textRow';

const TITLE = ' Performance counter stats for ';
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
    const parser = new TextRowParser();
    /** `lost`: no title has come yet, as in a pasted excerpt. */
    let state: 'lost' | 'counts' | 'footer' = 'lost';
    /** What a logger puts before each line of the current run, such as a time. */
    let prefixLength = 0;

    await input.forEachLine((whole, number, ended) => {
      const line = prefixLength > 0 && state !== 'lost' ? whole.slice(prefixLength) : whole;
      const row = parser.parse(line) ?? rowAfterOutput(parser, whole);
      if (row) {
        const isFooter = row.label.unit === 's' && line.includes('seconds');
        const inRun = state === 'counts' || (state === 'footer' && isFooter);
        const standsAlone = row.time !== undefined || isKnown(row) || (state === 'lost' && /^\s.* {2}#/.test(line));
        if (!inRun && !standsAlone) return;
        const mayBeCut = !ended && line.endsWith(row.label.event) && !isKnown(row) && !counts.hasSeen(row.label);
        if (mayBeCut) return unreadableRow(out, number, ended);
        counts.add(row, number);
        if (isFooter && state === 'counts') state = 'footer';
        return;
      }
      const title = whole.indexOf(TITLE.trimStart());
      if (title >= 0) {
        const { command, repeated } = parseTitle(whole.slice(title + TITLE.length - 1));
        counts.startRun(command, repeated);
        state = 'counts';
        prefixLength = whole.slice(0, title).trim() ? title - 1 : 0;
      } else if (line.includes(STARTED_ON)) counts.startInvocation();
      else if (state === 'counts' ? STARTS_AS_ROW.test(line) : /^ +\d+\.\d{9}(\s|$)/.test(line)) {
        if (!HOLDS_NO_COUNT.test(line) || !ended) unreadableRow(out, number, ended);
      }
    });
    if (counts.isEmpty) throw new UserError(METRIC_ONLY);
    counts.finish();
  },
};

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
